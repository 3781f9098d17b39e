find_package(Threads REQUIRED)
find_program(NODE node REQUIRED)

if(DEFINED ENV{QUICKJS_ROOT})
  set(QUICKJS_ROOT $ENV{QUICKJS_ROOT})
elseif(NOT QUICKJS_ROOT)
  set(QUICKJS_ROOT ${PROJECT_SOURCE_DIR}/.deps/quickjs)
endif()
find_program(QJSC qjsc HINTS ${QUICKJS_ROOT}/bin NO_DEFAULT_PATH REQUIRED)
add_library(quickjs STATIC IMPORTED)
set_target_properties(quickjs PROPERTIES
  IMPORTED_LOCATION ${QUICKJS_ROOT}/lib/quickjs/libquickjs.a
  INTERFACE_INCLUDE_DIRECTORIES ${QUICKJS_ROOT}/include/quickjs)

# The program takes static libraries where there is a choice, since each shared one adds to start-up
# time and memory. The shared libgyre takes the system's own.
add_library(bundled_libraries INTERFACE)
add_library(system_libraries INTERFACE)

# use_library(NAME [OTHER_ARCHIVE...])
function(use_library name)
  find_library(${name}_BUNDLED NAMES ${ARGN} lib${name}.a ${name} REQUIRED)
  find_library(${name}_SYSTEM NAMES ${name} REQUIRED)
  target_link_libraries(bundled_libraries INTERFACE ${${name}_BUNDLED})
  target_link_libraries(system_libraries INTERFACE ${${name}_SYSTEM})
endfunction()

use_library(uv libuv_a.a)
# Gumbo is always bundled: only then can src/browser/dom/markup.c catch its failed assertions.
find_library(gumbo_SYSTEM NAMES libgumbo.a gumbo)
use_library(gumbo)
use_library(z)
