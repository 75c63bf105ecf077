# Read by cpack, to find the .deb's dependencies. Its own search would take in the CUDA module,
# whose libraries are only wanted where there is a GPU.
file(READ ${CPACK_PLANFORM_FOLDER}/binaries.txt binaries)
file(WRITE ${CPACK_PLANFORM_FOLDER}/debian/control "")
execute_process(COMMAND dpkg-shlibdeps -O --warnings=0 ${binaries}
                WORKING_DIRECTORY ${CPACK_PLANFORM_FOLDER} RESULT_VARIABLE status
                OUTPUT_VARIABLE linked OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE complaint)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "dpkg-shlibdeps failed (${status}). Build first, with ./run --version.\n${complaint}")
endif()
string(REPLACE "shlibs:Depends=" "" linked "${linked}")
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/debian-runtime-packages.txt loaded REGEX "^[a-z]")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${linked}" ${loaded})
