# A toolchain file: cmake --toolchain keel.cmake ...
# `keel hipcc` becomes the compiler of C++, HIP and CUDA, and stands in for the packages of ROCm and the CUDA toolkit.

find_program(KEEL keel REQUIRED HINTS "${CMAKE_CURRENT_LIST_DIR}/.." "${CMAKE_CURRENT_LIST_DIR}/../target/release")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES KEEL)

# CMake wants a toolkit's folder, and a compiler that is one word and is not called hipcc.
set(keel_root "${CMAKE_BINARY_DIR}/keel")
set(keel_compiler "${keel_root}/bin/keel-clang++")
string(REPLACE "'" "'\\''" keel_quoted "${KEEL}")
file(CONFIGURE OUTPUT "${keel_compiler}" CONTENT "#!/bin/sh\nexec '@keel_quoted@' hipcc \"$@\"\n" @ONLY)
file(CHMOD "${keel_compiler}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
file(CREATE_LINK "${CMAKE_CURRENT_LIST_DIR}/../include" "${keel_root}/include" SYMBOLIC)

# The compiler brings the headers and the runtime, so a package's targets are empty.
function(keel_package package)
  string(TOLOWER "${package}" name)
  file(CONFIGURE OUTPUT "${keel_root}/lib/cmake/${name}/${name}-config.cmake" @ONLY CONTENT [[
foreach(target @ARGN@)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
  endif()
endforeach()
]])
  set(${package}_DIR "${keel_root}/lib/cmake/${name}" PARENT_SCOPE)
endfunction()

keel_package(hip-lang)
keel_package(hip hip::host hip::device hip::amdhip64)
keel_package(hipblas roc::hipblas)
keel_package(hiprtc hiprtc::hiprtc)
keel_package(CUDAToolkit CUDA::cudart CUDA::cudart_static CUDA::cublas)
file(CONFIGURE OUTPUT "${keel_root}/modules/FindCUDAToolkit.cmake" CONTENT "find_package(CUDAToolkit CONFIG)\n")
list(PREPEND CMAKE_MODULE_PATH "${keel_root}/modules")

set(CMAKE_CXX_COMPILER "${keel_compiler}")

set(CMAKE_HIP_COMPILER "${keel_compiler}")
set(CMAKE_HIP_COMPILER_ROCM_ROOT "${keel_root}")
set(CMAKE_HIP_ARCHITECTURES OFF CACHE STRING "Keel's executables are portable")

# CMake's own way to identify a CUDA compiler runs nvcc.
set(CMAKE_CUDA_COMPILER "${keel_compiler}")
set(CMAKE_CUDA_COMPILER_ID_RUN TRUE)
set(CMAKE_CUDA_COMPILER_ID Clang)
set(CMAKE_CUDA_COMPILER_FRONTEND_VARIANT GNU)
set(CMAKE_CUDA_COMPILER_VERSION 22.1)
set(CMAKE_CUDA_STANDARD_COMPUTED_DEFAULT 17)
set(CMAKE_CUDA_EXTENSIONS_COMPUTED_DEFAULT ON)
set(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT "${keel_root}")
set(CMAKE_CUDA_COMPILER_LIBRARY_ROOT "${keel_root}")
set(CMAKE_CUDA_ARCHITECTURES OFF CACHE STRING "Keel's executables are portable")
