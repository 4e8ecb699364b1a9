/* The types that HIP's libraries share. */
#pragma once

#include "../keel/api/hip_data_types.h"

typedef hipDataType_t hipDataType;
typedef enum hipLibraryPropertyType {
    HIP_LIBRARY_MAJOR_VERSION,
    HIP_LIBRARY_MINOR_VERSION,
    HIP_LIBRARY_PATCH_LEVEL
} hipLibraryPropertyType;
