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

add_library(planform-shim OBJECT
  boolean.cpp
  brep-file.cpp
  dress.cpp
  foreign.cpp
  from-occt.cpp
  geometry.cpp
  heal.cpp
  loft.cpp
  make.cpp
  mesh.cpp
  shape.cpp
  step.cpp
  taper.cpp
  to-occt.cpp
)
set_target_properties(planform-shim PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(planform-shim SYSTEM PRIVATE ${OCCT_INCLUDE_DIR})
target_link_libraries(planform-shim PRIVATE PkgConfig::GIO)

# The same as a module, for engine/worker/late.c to load. It calls the worker's C, but its own
# functions rather than their stand-ins there.
add_library(planform-occt MODULE $<TARGET_OBJECTS:planform-shim>)
set_target_properties(planform-occt PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(planform-occt PRIVATE PkgConfig::GIO ${occt_libraries})
target_link_options(planform-occt PRIVATE LINKER:-Bsymbolic-functions)

add_library(planform-kernel STATIC
  $<TARGET_OBJECTS:planform-shim>
  ../brep/blended.c
  ../brep/chart.c
  ../brep/contain.c
  ../brep/divide.c
  ../brep/joints.c
  ../brep/measure.c
  ../brep/meet.c
  ../brep/nearest.c
  ../brep/query.c
  ../brep/region.c
  ../brep/sound.c
  ../brep/spline.c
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
  ../direct/march.c
  ../direct/merge.c
  ../direct/offset.c
  ../direct/pieces.c
  ../direct/pierce.c
  ../direct/ray.c
  ../direct/resurface.c
  ../direct/section.c
  ../direct/slivers.c
  ../direct/special.c
  ../direct/split.c
  ../direct/stitch-ends.c
  ../direct/stitch.c
  ../direct/strips.c
  ../mesh/delaunay.c
  ../mesh/elements.c
  ../mesh/face.c
  ../mesh/mesher.c
  blend.c
  census.c
  combine.c
  flats.c
  kernel.c
  shell.c
  witness.c
)
target_link_libraries(planform-kernel PUBLIC PkgConfig::GIO m PRIVATE ${occt_libraries})
