# The files that every task passes through. They are optimised as one, so that each can stay small;
# doing that to the whole program gains no more, and is much slower to link.
set(task_path "/src/(base/table|platform/posix/(clock|pipe_guard)|loop/(task|timers|wait)")
string(APPEND task_path "|engine/(core/(callback|door|engine|jobs)|rejections)")
string(APPEND task_path "|api/(call|calling|handles|runtime|value)")
string(APPEND task_path "|node/(async/bind|loop/[a-z_0-9]+|timers/[a-z_0-9]+)")
string(APPEND task_path "|observe/(doctor/(delays|doctor|sampler|timing)|origins/origins))\\.c")
set(task_path_sources ${loop_sources} ${core_sources})
list(FILTER task_path_sources INCLUDE REGEX ${task_path})

if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT GYRE_SANITIZE)
  set(options -O3 -flto -finline-limit=1000 --param=inline-unit-growth=300
      -fno-tree-vectorize # GCC would use vectors for the two pointers of a link
      # clang-tidy reads these options too.
      -Wno-ignored-optimization-argument -Wno-unused-command-line-argument)
  set_source_files_properties(${task_path_sources} PROPERTIES COMPILE_OPTIONS "${options}")
  target_link_options(gyre_loop INTERFACE -flto-partition=one)
  set(partial_link_options -flto-partition=one -flinker-output=nolto-rel)
endif()

# The program without the tests for an observer on that path; see bench/suites/observer_off.mjs.
set(objects "$<TARGET_OBJECTS:gyre_core>;$<TARGET_OBJECTS:gyre_loop>")
add_executable(gyre_unobservable EXCLUDE_FROM_ALL ${cli_sources} ${task_path_sources}
  "$<FILTER:${objects},EXCLUDE,${task_path}>")
target_compile_definitions(gyre_unobservable PRIVATE LOOP_IS_OBSERVABLE=false)
target_include_directories(gyre_unobservable PRIVATE include src)
target_link_libraries(gyre_unobservable PRIVATE
  quickjs bundled_libraries Threads::Threads m ${CMAKE_DL_LIBS})
target_link_options(gyre_unobservable PRIVATE $<TARGET_PROPERTY:gyre_loop,INTERFACE_LINK_OPTIONS>)
set_target_properties(gyre_unobservable PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
