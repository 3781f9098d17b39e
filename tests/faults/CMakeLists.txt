add_executable(allocation_test allocation_test.c failing_allocator.c hosting.c scenario.c)
# The shared libraries keep the real allocator.
target_link_libraries(allocation_test PRIVATE gyre_core gyre_loop system_libraries)
foreach(name malloc calloc realloc strdup js_malloc js_mallocz js_malloc_rt js_mallocz_rt js_realloc
        js_strdup js_strndup JS_NewRuntime)
  target_link_options(allocation_test PRIVATE LINKER:--wrap=${name})
endforeach()

add_dependencies(unit_tests allocation_test)
add_test(NAME allocation_test COMMAND allocation_test
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/fixtures/faults)
