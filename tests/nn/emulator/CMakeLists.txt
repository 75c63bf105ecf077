# The CUDA module's own source, compiled as plain C++ against the headers here.
set(cuda ${PROJECT_SOURCE_DIR}/engine/nn/cuda)
set(kernels ${cuda}/attention.cu ${cuda}/matrix.cu ${cuda}/rows.cu)
set_source_files_properties(${kernels} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -Wno-unknown-pragmas)

add_library(emulated-cuda SHARED blas.cpp runtime.cpp threads.cpp
  ${kernels} ${cuda}/backend.cpp ${cuda}/memory.cpp ${cuda}/../tensor.c)
target_include_directories(emulated-cuda PRIVATE .)
target_compile_options(emulated-cuda PRIVATE -O2 -fno-semantic-interposition)
# Its threads change stacks, which a sanitizer cannot follow.
target_compile_options(emulated-cuda PRIVATE -fno-sanitize=all)
