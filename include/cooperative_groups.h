#pragma once

#include "cuda_runtime.h"
#include "hip/hip_cooperative_groups.h"

#define _COOPERATIVE_GROUPS_H_
