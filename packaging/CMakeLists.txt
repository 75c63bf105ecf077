# What `cmake --install` and `cpack -G DEB` put where. The links are relative, so any prefix works.
set(id app.planform.Planform)
set(home lib/planform)
set(workbench share/freecad/Mod/Planform)
set(root ${PROJECT_SOURCE_DIR})
set(here ${CMAKE_CURRENT_BINARY_DIR})

set(binaries planform planform-window planform-worker planform-occt planform-drawing planform-png)
install(TARGETS ${binaries} DESTINATION ${home})
if(TARGET planform-cuda)
  set_target_properties(planform-cuda PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS planform-cuda DESTINATION ${home})
endif()

file(MAKE_DIRECTORY ${here}/links)
file(CREATE_LINK ../${home}/planform ${here}/links/planform SYMBOLIC)
file(CREATE_LINK ../../share/planform ${here}/links/resources SYMBOLIC)
file(CREATE_LINK ../../${workbench} ${here}/links/plugin SYMBOLIC)
install(FILES ${here}/links/planform DESTINATION bin)
install(FILES ${here}/links/resources ${here}/links/plugin DESTINATION ${home})

install(DIRECTORY ${root}/resources/model ${root}/resources/dataset ${root}/resources/examples
        DESTINATION share/planform)
install(DIRECTORY ${root}/plugin/ DESTINATION ${workbench} PATTERN __pycache__ EXCLUDE)

install(FILES ${id}.desktop DESTINATION share/applications)
install(FILES ${id}.metainfo.xml DESTINATION share/metainfo)
install(FILES ${id}.mime.xml DESTINATION share/mime/packages RENAME ${id}.xml)
install(FILES ${root}/resources/icons/${id}.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME planform)
install(FILES ${root}/LICENSE DESTINATION share/doc/planform RENAME copyright)
install(FILES ${root}/README.md ${root}/CHANGELOG.md DESTINATION share/doc/planform)
install(DIRECTORY ${root}/docs DESTINATION share/doc/planform)

install(CODE "execute_process(
  COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/man-page\" \"$<TARGET_FILE:planform>\" COMMAND gzip -9n
  OUTPUT_FILE \"${here}/planform.1.gz\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${here}/planform.1.gz DESTINATION share/man/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Planform authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "CAD that turns a description into an editable, exact solid")
set(CPACK_PACKAGE_DESCRIPTION "A small model on your own computer plans a part and builds it step by step.
Edit the plan's dimensions, watch the solid follow, and export exact STEP.
The first prompt downloads the model.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, freecad")

list(TRANSFORM binaries REPLACE ".+" "$<TARGET_FILE:\\0>")
file(GENERATE OUTPUT ${here}/binaries.txt CONTENT "${binaries}")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/depends.cmake)
set(CPACK_PLANFORM_FOLDER ${here})
include(CPack)
