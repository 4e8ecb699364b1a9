/* The types that CUDA's libraries share. */
#pragma once

#include "keel/api/cuda_data_types.h"

typedef cudaDataType_t cudaDataType;
typedef enum libraryPropertyType_t { MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL } libraryPropertyType;
