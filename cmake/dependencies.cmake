find_package(Threads REQUIRED)
find_program(NODE node REQUIRED)

# The program takes static libraries where there is a choice, since each shared one adds to start-up
# time and memory. The shared libgyre takes the system's own.
option(GYRE_STATIC "Link static libraries where the system has them" ON)
add_library(bundled_libraries INTERFACE)
add_library(system_libraries INTERFACE)

# find_library_forms(NAME [OTHER_ARCHIVE...]) sets NAME_bundled and NAME_system.
function(find_library_forms name)
  find_library(${name}_system NAMES ${name} REQUIRED)
  find_library(${name}_archive NAMES ${ARGN} lib${name}.a)
  if(GYRE_STATIC AND ${name}_archive)
    set(${name}_bundled ${${name}_archive} PARENT_SCOPE)
  else()
    set(${name}_bundled ${${name}_system} PARENT_SCOPE)
  endif()
endfunction()

# use_library(NAME [OTHER_ARCHIVE...])
function(use_library name)
  find_library_forms(${ARGV})
  target_link_libraries(bundled_libraries INTERFACE ${${name}_bundled})
  target_link_libraries(system_libraries INTERFACE ${${name}_system})
endfunction()

use_library(uv libuv_a.a)
use_library(z)

# Some markup fails an assertion of Gumbo's, so src/browser/dom/markup.c has an __assert_fail() of
# its own. A shared Gumbo finds that only if it is exported, so even libgyre prefers the archive.
find_library_forms(gumbo)
target_link_libraries(bundled_libraries INTERFACE ${gumbo_bundled})
target_link_libraries(system_libraries INTERFACE ${gumbo_bundled})
if(gumbo_bundled STREQUAL gumbo_system)
  set_source_files_properties(src/browser/dom/markup.c PROPERTIES COMPILE_DEFINITIONS GUMBO_SHARED)
  set(names_for_gumbo -G __assert_fail)
endif()
