# A project of its own, for a machine that has a GPU but none of Planform's other dependencies.
cmake_minimum_required(VERSION 3.18)
project(planform-gpu LANGUAGES C CXX CUDA)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
include_directories(../../..)
add_subdirectory(../../../engine/nn/cuda cuda)
include(check-gpu.cmake)
