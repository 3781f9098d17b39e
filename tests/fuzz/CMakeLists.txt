# tests/fuzz/run configures a build for libFuzzer. In any other, a target replays its corpus.
option(GYRE_FUZZ "Link the fuzz targets with libFuzzer" OFF)

function(add_fuzz_target name source)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE gyre_core gyre_loop bundled_libraries)
  if(GYRE_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    return()
  endif()
  target_sources(fuzz_${name} PRIVATE replay.c)
  add_dependencies(unit_tests fuzz_${name})
  file(GLOB corpus CONFIGURE_DEPENDS corpus/${name}/*)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${corpus})
endfunction()

function(add_script_fuzz_target name host)
  add_fuzz_target(${name} script.c)
  target_compile_definitions(fuzz_${name} PRIVATE HOST=GYRE_HOST_${host}
                             DRIVER="${CMAKE_CURRENT_SOURCE_DIR}/${name}.mjs")
endfunction()

add_fuzz_target(clone clone.c)
add_fuzz_target(schedule schedule.c)
add_script_fuzz_target(encoding NODE)
add_script_fuzz_target(http NODE)
add_script_fuzz_target(markup BROWSER)
add_script_fuzz_target(selector BROWSER)
add_script_fuzz_target(url BROWSER)
