# The worker loads this for its first drawing, so that nothing else waits for Cairo and Pango.
# It calls the worker's own geometry.
pkg_check_modules(DRAWING REQUIRED IMPORTED_TARGET pangocairo>=1.44 cairo-pdf>=1.16 cairo-svg)
add_library(planform-drawing MODULE
  arrange.c
  blocks.c
  bores.c
  callouts.c
  cluster.c
  cover.c
  dimensions.c
  drawing.c
  lines.c
  ordinates.c
  parameters.c
  plotter.c
  probe.c
  rounds.c
  strokes.c
  subject.c
  view.c
  views.c
)
set_target_properties(planform-drawing PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(planform-drawing PRIVATE PkgConfig::DRAWING PkgConfig::GIO m)
target_link_options(planform-drawing PRIVATE LINKER:-Bsymbolic-functions)
add_dependencies(planform-worker planform-drawing)
