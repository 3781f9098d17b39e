# The engine: its pinned source with gyre's patches, in the build folder. See docs/engine.md.
set(engine_folder ${PROJECT_BINARY_DIR}/quickjs)
file(GLOB engine_patches CONFIGURE_DEPENDS patches/quickjs/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${engine_patches} tools/engine)

if(DEFINED ENV{QUICKJS_SOURCE})
  set(QUICKJS_SOURCE $ENV{QUICKJS_SOURCE} CACHE PATH "A checkout of quickjs-ng" FORCE)
endif()
execute_process(
  COMMAND ${CMAKE_COMMAND} -E env QUICKJS_SOURCE=${QUICKJS_SOURCE}
          ${PROJECT_SOURCE_DIR}/tools/engine apply ${PROJECT_BINARY_DIR}
  COMMAND_ERROR_IS_FATAL ANY)

set(engine_sources quickjs.c dtoa.c libregexp.c libunicode.c)
list(TRANSFORM engine_sources PREPEND ${engine_folder}/)
add_library(quickjs STATIC ${engine_sources})
target_include_directories(quickjs SYSTEM INTERFACE ${engine_folder})
target_link_libraries(quickjs INTERFACE m Threads::Threads)
set_target_properties(quickjs PROPERTIES C_EXTENSIONS ON EXPORT_COMPILE_COMMANDS OFF)
# Its own project's choices. Its assertions find leaked values, and cost too much for a release.
target_compile_options(quickjs PRIVATE -funsigned-char -Wno-shadow -Wno-implicit-fallthrough
  -Wno-sign-compare -Wno-unused-but-set-variable -Wno-unused-result -Wno-array-bounds
  -Wno-strict-prototypes $<$<C_COMPILER_ID:GNU>:-Wno-stringop-truncation -Wno-maybe-uninitialized>)
target_compile_options(quickjs PRIVATE -fno-tree-slp-vectorize) # see 98-values-by-words.patch
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT GYRE_SANITIZE)
  target_compile_definitions(quickjs PRIVATE NDEBUG)
endif()

add_executable(compile_scripts tools/build/compile_scripts.c)
target_link_libraries(compile_scripts PRIVATE quickjs)
