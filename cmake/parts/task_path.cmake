# The files that every task passes through. They are optimised as one, so that each can stay small;
# doing that to the whole program gains no more, and takes twenty times as long to link.
set(task_path "/src/(base/table|loop/(clock|task|timers|wait)|engine/(callback|door|jobs|rejections)")
string(APPEND task_path "|node/(checkpoint|phases|timers/[a-z_]+))\\.c")
set(task_path_sources ${loop_sources} ${core_sources})
list(FILTER task_path_sources INCLUDE REGEX ${task_path})

if(CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT GYRE_SANITIZE)
  set_source_files_properties(${task_path_sources} PROPERTIES COMPILE_OPTIONS "-O3;-flto;-finline-limit=1000")
  target_link_options(gyre_loop INTERFACE -flto-partition=one)
  set(partial_link_options -flto-partition=one -flinker-output=nolto-rel)
endif()
