# The package `hip`. The other packages of this toolkit include it.

get_filename_component(HIP_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(HIP_PLATFORM spirv)
set(HIP_HIPCC_EXECUTABLE "${HIP_ROOT_DIR}/bin/hipcc")
set(HIP_INCLUDE_DIRS "${HIP_ROOT_DIR}/include")
set(hip_INCLUDE_DIRS "${HIP_INCLUDE_DIRS}")
set(HIP_LIBRARIES hip::host)
set(hip_LIBRARIES hip::host)

if(NOT TARGET hip::amdhip64)
  add_library(hip::amdhip64 STATIC IMPORTED)
  set_target_properties(hip::amdhip64 PROPERTIES
    IMPORTED_LOCATION "${HIP_ROOT_DIR}/../cuda/lib64/libcudart_static.a"
    INTERFACE_INCLUDE_DIRECTORIES "${HIP_INCLUDE_DIRS}"
    INTERFACE_COMPILE_DEFINITIONS "__HIP_PLATFORM_KEEL__=1;__HIP_PLATFORM_SPIRV__=1"
    INTERFACE_LINK_LIBRARIES "${CMAKE_DL_LIBS}")
  foreach(target hip::host hip::device hip-lang::device hiprtc::hiprtc roc::hipblas roc::hipblaslt hip::hipfft
      hip::hiprand roc::hipsparse)
    add_library(${target} INTERFACE IMPORTED)
    set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES hip::amdhip64)
  endforeach()
endif()
