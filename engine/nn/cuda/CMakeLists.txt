# The CUDA module. It needs only the CUDA Toolkit, so tests/nn/gpu/ can build it on its own.
find_package(CUDAToolkit REQUIRED)

add_library(planform-cuda MODULE attention.cu backend.cpp matrix.cu memory.cpp rows.cu ../tensor.c)
# Code for 8.0 runs on the rest of Ampere and Ada, and the driver compiles 9.0's for later GPUs.
set_target_properties(planform-cuda PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}
  CUDA_STANDARD 17 CUDA_ARCHITECTURES "80-real;90"
  C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
target_link_libraries(planform-cuda PRIVATE CUDA::cudart_static CUDA::cublas)
target_link_options(planform-cuda PRIVATE LINKER:--no-undefined)
if(CMAKE_CXX_FLAGS MATCHES "-Werror")
  target_compile_options(planform-cuda PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>)
endif()
