# The viewer's page, as the two strings that the HTML writer puts around a trace.
file(GLOB_RECURSE viewer_inputs CONFIGURE_DEPENDS viewer/*.js viewer/*.css viewer/*.html)

add_custom_command(
  OUTPUT viewer_page.c
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/build/viewer.mjs viewer_page.c
  DEPENDS ${viewer_inputs} tools/build/viewer.mjs tools/build/inline_page.mjs package-lock.json
  COMMENT "Bundling the viewer")
target_sources(gyre_core PRIVATE viewer_page.c)
