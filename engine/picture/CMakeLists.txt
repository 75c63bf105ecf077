pkg_check_modules(PIXBUF REQUIRED IMPORTED_TARGET gdk-pixbuf-2.0)

add_library(planform-picture STATIC
  circles.c
  convert.c
  decoder.c
  estimate.c
  photo.c
  prisms.c
  reader.c
  reconstruct.c
  rows.c
  snap.c
  writer.c
  fit/bulk.c
  fit/changes.c
  fit/cholesky.c
  fit/complete.c
  fit/contact.c
  fit/doubts.c
  fit/faces.c
  fit/fit.c
  fit/match.c
  fit/overlay.c
  fit/propose.c
  fit/search.c
  fit/shading.c
  fit/slots.c
  fit/solve.c
  fit/wire.c
  invent/draft.c
  invent/features.c
  invent/invent.c
  invent/loops.c
  invent/outlines.c
  invent/patterns.c
  invent/round-outlines.c
  see/contours.c
  see/cutout.c
  see/evidence.c
  see/grey.c
  see/tracing.c
  studio/album.c
  studio/depths.c
  studio/outline.c
  studio/paint.c
  studio/shadows.c
  studio/shot.c
  studio/studio.c
  studio/tabletop.c
  studio/texture.c
  studio/viewport.c
)
target_link_libraries(planform-picture PUBLIC planform-engine PRIVATE PkgConfig::PIXBUF)
# With no fused products, fitting rounds alike whichever vector instructions a processor has.
target_compile_options(planform-picture PRIVATE -fno-math-errno -ffp-contract=off)
