include(embed.cmake)
pkg_check_modules(RENDER REQUIRED IMPORTED_TARGET epoxy graphene-1.0)

add_library(planform-render STATIC camera.c canvas.c program.c renderer.c)
pf_embed_resources(planform-render shaders)
target_link_libraries(planform-render PUBLIC PkgConfig::RENDER PkgConfig::GIO m)
