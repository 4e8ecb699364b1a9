#pragma once

#include "../keel/runtime.h"
