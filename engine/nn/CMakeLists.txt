pkg_check_modules(SOUP REQUIRED IMPORTED_TARGET libsoup-3.0 gio-unix-2.0)

add_library(planform-nn STATIC
  adapter.c chat.c check.c checkpoint.c config.c context.c download.c gpu.c hub.c json.c llama.c
  network.c request.c safetensors.c seeded.c settings.c shards.c store.c tensor.c tokenizer.c words.c
  device.c dino.c dino-config.c layers.c loader.c
  cpu/attention.c cpu/backend.c cpu/kernels.c cpu/kernels_portable.c cpu/matrix.c cpu/pool.c)
target_link_libraries(planform-nn PUBLIC PkgConfig::GIO
                                  PRIVATE PkgConfig::CJSON PkgConfig::SOUP m ${CMAKE_DL_LIBS})
# Unoptimised vector code is too slow to debug anything else with.
target_compile_options(planform-nn PRIVATE -O3)

# Only these files may use newer instructions; cpu/kernels.c asks the processor before they run.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(planform-nn PRIVATE cpu/kernels_avx2.c cpu/kernels_avx512.c)
  set_source_files_properties(cpu/kernels_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set_source_files_properties(cpu/kernels_avx512.c PROPERTIES
    COMPILE_OPTIONS "-mavx512f;-mavx512bw;-mavx512vl;-mavx512vnni;-mfma")
endif()

if(PF_CUDA AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 11.8)
  add_subdirectory(cuda)
endif()
