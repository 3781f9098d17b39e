# libgyre, shared and static. Neither shows a name that could clash with the embedder's own.

add_library(gyre_shared SHARED)
set(exports ${PROJECT_SOURCE_DIR}/packaging/exports.map)
target_link_libraries(gyre_shared PRIVATE gyre_core gyre_loop system_libraries)
# It is never unloaded, because libuv leaves fork handlers behind.
target_link_options(gyre_shared PRIVATE LINKER:--version-script=${exports},-z,nodelete)
set_target_properties(gyre_shared PROPERTIES
  OUTPUT_NAME gyre EXPORT_NAME gyre LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(gyre_shared INTERFACE $<INSTALL_INTERFACE:include>)

# The static library is one object that holds the bundled libraries too, so that every name but
# gyre's and QuickJS's can be made local.
get_target_property(archives bundled_libraries INTERFACE_LINK_LIBRARIES)
set(static_needs ${archives} -lm -ldl -pthread)
list(FILTER archives INCLUDE REGEX "\\.a$")
list(FILTER static_needs EXCLUDE REGEX "\\.a$")
set(objects $<TARGET_OBJECTS:gyre_core> $<TARGET_OBJECTS:gyre_loop>)

add_custom_command(
  OUTPUT gyre.o
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${partial_link_options} -o gyre.o
          ${objects} $<TARGET_FILE:quickjs> ${archives}
  COMMAND ${CMAKE_OBJCOPY} --strip-debug --wildcard -G gyre_* -G JS_* -G __JS_* -G js_*
          ${names_for_gumbo} gyre.o
  DEPENDS quickjs gyre_core gyre_loop ${objects}
  COMMAND_EXPAND_LISTS VERBATIM
  COMMENT "Joining the static library")
add_library(gyre_static STATIC ${PROJECT_BINARY_DIR}/gyre.o)
set_target_properties(gyre_static PROPERTIES OUTPUT_NAME gyre EXPORT_NAME static LINKER_LANGUAGE C)
target_link_libraries(gyre_static INTERFACE ${static_needs})
target_include_directories(gyre_static INTERFACE $<INSTALL_INTERFACE:include>)
target_include_directories(gyre_static SYSTEM INTERFACE $<INSTALL_INTERFACE:include/gyre>)
