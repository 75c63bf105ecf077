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
  boolean.cpp dress.cpp loft.cpp make.cpp mesh.cpp query.cpp shape.cpp step.cpp taper.cpp)
target_sources(planform-kernel PRIVATE census.cpp flats.cpp heal.cpp)
target_include_directories(planform-kernel SYSTEM PRIVATE ${OCCT_INCLUDE_DIR})
target_compile_definitions(planform-kernel PRIVATE OCC_CONVERT_SIGNALS)
target_link_libraries(planform-kernel PUBLIC PkgConfig::GIO m PRIVATE ${occt_libraries})
