# A toolchain file: cmake --toolchain keel.cmake ...
# It gives a project Keel's toolkits for CUDA and for HIP, as `keel run --cuda --hip -- cmake ...` does. A file of C++
# that includes a header of HIP's is compiled as HIP.

find_program(KEEL keel REQUIRED HINTS "${CMAKE_CURRENT_LIST_DIR}/.." "${CMAKE_CURRENT_LIST_DIR}/../target/release")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES KEEL)
foreach(kind cuda hip)
  execute_process(COMMAND "${KEEL}" info --toolkit ${kind}
    OUTPUT_VARIABLE keel_${kind} OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  list(PREPEND CMAKE_PREFIX_PATH "${keel_${kind}}")
endforeach()

set(CMAKE_CXX_COMPILER "${keel_hip}/bin/keel-c++")

set(CMAKE_HIP_COMPILER "${keel_hip}/bin/keel-clang++")
set(CMAKE_HIP_COMPILER_ROCM_ROOT "${keel_hip}")
set(CMAKE_HIP_ARCHITECTURES OFF CACHE STRING "Keel's executables are portable")

set(CMAKE_CUDA_COMPILER "${keel_cuda}/bin/nvcc")
set(CUDAToolkit_ROOT "${keel_cuda}" CACHE PATH "For find_package(CUDAToolkit)")
set(CUDA_TOOLKIT_ROOT_DIR "${keel_cuda}" CACHE PATH "For find_package(CUDA)")
