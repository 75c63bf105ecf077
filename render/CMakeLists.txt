include(embed.cmake)
pkg_check_modules(RENDER REQUIRED IMPORTED_TARGET epoxy graphene-1.0)

add_library(planform-render STATIC camera.c canvas.c passes.c pick.c program.c renderer.c)
pf_embed_resources(planform-render shaders)
target_link_libraries(planform-render PUBLIC PkgConfig::RENDER PkgConfig::GIO m)

# The worker loads this for its first PNG, so that nothing else needs OpenGL.
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
add_library(planform-png MODULE offscreen.c)
set_target_properties(planform-render PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_target_properties(planform-png PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(planform-png PRIVATE planform-render PkgConfig::PNG)
add_dependencies(planform-worker planform-png)
