# Dependencies between the folders of src/ point one way, or the build fails.
file(GLOB_RECURSE layered_files CONFIGURE_DEPENDS src/*.c src/*.h src/*.js)

add_custom_command(
  OUTPUT layers.checked
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/build/layers.mjs ${PROJECT_SOURCE_DIR}/src
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${layered_files} tools/build/layers.mjs
  COMMENT "Checking the layers")
add_custom_target(layers DEPENDS layers.checked)
add_dependencies(gyre layers)

# Only src/platform may call the system.
add_custom_command(
  TARGET gyre PRE_LINK
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/build/symbols.mjs ${CMAKE_NM} $<TARGET_FILE:quickjs>
          $<TARGET_OBJECTS:gyre> $<TARGET_OBJECTS:gyre_core> $<TARGET_OBJECTS:gyre_loop>
  COMMAND_EXPAND_LISTS VERBATIM)
