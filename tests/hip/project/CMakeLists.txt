cmake_minimum_required(VERSION 3.21)
project(example LANGUAGES CXX HIP CUDA)
find_package(hip REQUIRED)
find_package(CUDAToolkit REQUIRED)

add_library(doubling STATIC doubling.hip)
add_library(squaring SHARED squaring.cu)
set_property(TARGET squaring PROPERTY CUDA_ARCHITECTURES 80)
target_link_libraries(squaring PRIVATE CUDA::cudart)

add_executable(example main.cpp)
target_link_libraries(example doubling squaring hip::host)
