/* hipRAND's host API. */
#pragma once

#include "../hip/hip_runtime_api.h"

#include "../keel/api/hiprand.h"

typedef hiprandStatus_t hiprandStatus;
typedef hiprandRngType_t hiprandRngType;
typedef hiprandOrdering_t hiprandOrdering;
typedef hiprandDirectionVectorSet_t hiprandDirectionVectorSet;
