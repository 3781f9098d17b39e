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

# Static where there is a choice: each shared library adds to start-up time and memory.
find_library(LIBUV NAMES libuv_a.a libuv.a uv REQUIRED)
add_library(libuv INTERFACE)
target_link_libraries(libuv INTERFACE ${LIBUV})
