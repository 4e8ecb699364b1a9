/* Compiling while the program runs. */
#pragma once

#include "../keel/api/hiprtc.h"
#include "hip_runtime_api.h"
