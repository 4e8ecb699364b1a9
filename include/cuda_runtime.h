#pragma once

#include "cuda_runtime_api.h"
#include "keel/language.h"

#define __CUDA_RUNTIME_H__
