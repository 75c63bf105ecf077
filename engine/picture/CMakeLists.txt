pkg_check_modules(PIXBUF REQUIRED IMPORTED_TARGET gdk-pixbuf-2.0)

add_library(planform-picture STATIC
  photo.c

  album.c
  depths.c
  outline.c
  paint.c
  shadows.c
  shot.c
  studio.c
  tabletop.c
  texture.c
  viewport.c

  convert.c
  invent.c
  invent/draft.c
  invent/features.c
  invent/loops.c
  invent/outlines.c
  invent/patterns.c
  invent/round-outlines.c
  prisms.c

  decoder.c
  reader.c
  rows.c
  writer.c

  bulk.c
  changes.c
  cholesky.c
  contact.c
  contours.c
  cutout.c
  doubts.c
  estimate.c
  evidence.c
  faces.c
  fit.c
  grey.c
  match.c
  overlay.c
  propose.c
  reconstruct.c
  search.c
  shading.c
  slots.c
  snap.c
  solve.c
  tracing.c
  wire.c
)
target_link_libraries(planform-picture PUBLIC planform-engine PRIVATE PkgConfig::PIXBUF)
target_compile_options(planform-picture PRIVATE -fno-math-errno)
