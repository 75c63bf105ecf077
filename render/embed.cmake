# pf_embed_resources(TARGET NAME) compiles resources/NAME/NAME.gresource.xml into a target, whose
# sources then find pf_NAME_get_resource() in "planform-NAME.h".
find_program(GLIB_COMPILE_RESOURCES glib-compile-resources REQUIRED)

function(pf_embed_resources target name)
  set(folder ${PROJECT_SOURCE_DIR}/resources/${name})
  set(manifest ${folder}/${name}.gresource.xml)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/planform-${name})
  set(compile ${GLIB_COMPILE_RESOURCES} ${manifest} --sourcedir=${folder} --c-name=pf_${name})
  # A new file comes with a change to the manifest, which runs the glob again.
  file(GLOB files ${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifest})
  add_custom_command(
    OUTPUT ${stem}.c ${stem}.h
    COMMAND ${compile} --generate-source --target=${stem}.c
    COMMAND ${compile} --generate-header --target=${stem}.h
    DEPENDS ${files}
    VERBATIM)
  target_sources(${target} PRIVATE ${stem}.c ${stem}.h)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
