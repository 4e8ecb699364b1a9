#pragma once

#include "keel/api/nvml.h"
