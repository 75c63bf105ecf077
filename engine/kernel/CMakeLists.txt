# OpenCASCADE's own CMake package needs every one of its modules installed, so the few libraries
# in use are found directly. The STEP translator was renamed in 7.8.
find_path(OCCT_INCLUDE_DIR Standard_Version.hxx PATH_SUFFIXES opencascade REQUIRED)
find_library(OCCT_STEP NAMES TKDESTEP TKSTEP REQUIRED)
set(occt_libraries ${OCCT_STEP})
set(occt_names TKernel TKMath TKG2d TKG3d TKGeomBase TKGeomAlgo TKBRep TKTopAlgo TKPrim TKBO
    TKFillet TKOffset TKShHealing TKMesh TKXSBase)
if(NOT OCCT_STEP MATCHES TKDESTEP)
  list(APPEND occt_names TKSTEPBase)
endif()
foreach(name ${occt_names})
  find_library(OCCT_${name} ${name} REQUIRED)
  list(APPEND occt_libraries ${OCCT_${name}})
endforeach()

add_library(planform-kernel STATIC
  ../brep/chart.c
  ../brep/joints.c
  ../brep/measure.c
  ../brep/meet.c
  ../brep/query.c
  ../brep/region.c
  ../brep/sound.c
  ../brep/surface.c
  ../brep/sweep.c
  ../brep/topology.c
  ../brep/track.c
  ../brep/transform.c
  ../brep/tree.c
  ../direct/apart.c
  ../direct/boolean.c
  ../direct/classify.c
  ../direct/fuse.c
  ../direct/link.c
  ../direct/merge.c
  ../direct/offset.c
  ../direct/pieces.c
  ../direct/ray.c
  ../direct/section.c
  ../direct/slivers.c
  ../direct/split.c
  ../direct/stitch-ends.c
  ../direct/stitch.c
  ../direct/strips.c
  ../mesh/delaunay.c
  ../mesh/face.c
  ../mesh/mesher.c
  blend.c
  boolean.cpp
  census.c
  dress.cpp
  flats.c
  foreign.cpp
  from-occt.cpp
  heal.cpp
  kernel.c
  loft.cpp
  make.cpp
  mesh.cpp
  shape.cpp
  shell.c
  step.cpp
  taper.cpp
  to-occt.cpp
)
target_include_directories(planform-kernel SYSTEM PRIVATE ${OCCT_INCLUDE_DIR})
target_link_libraries(planform-kernel PUBLIC PkgConfig::GIO m PRIVATE ${occt_libraries})
