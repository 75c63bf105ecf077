add_subdirectory(kernel)
add_subdirectory(nn)

file(GLOB engine_sources CONFIGURE_DEPENDS
  build/*.c dataset/*.c generate/*.c io/*.c plan/*.c sketch/*.c)
add_library(planform-engine STATIC ${engine_sources})
target_compile_definitions(planform-engine PUBLIC PF_RESOURCE_DIR="${PROJECT_SOURCE_DIR}/resources")
target_link_libraries(planform-engine PUBLIC planform-kernel planform-nn PkgConfig::CJSON)
