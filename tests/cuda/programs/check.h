#pragma once
#include "../../hip/programs/runtime.h"

// Also fails if a launch was refused.
#define FINISH() (OK(cudaGetLastError()), OK(cudaDeviceSynchronize()))
