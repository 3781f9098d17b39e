cmake_minimum_required(VERSION 3.20)

file(STRINGS include/gyre.h version_line REGEX "define GYRE_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(gyre VERSION ${version} DESCRIPTION "The JavaScript event loop, in C" LANGUAGES C)

option(GYRE_WERROR "Treat warnings as errors" OFF)
option(GYRE_TESTS "Configure the tests in C, which need cmocka" OFF)
set(GYRE_SANITIZE "" CACHE STRING "Sanitizers: address,undefined or thread")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
# QuickJS fixes the signature of every binding, so unused parameters are the rule.
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wno-unused-parameter
                    -Wno-missing-field-initializers $<$<BOOL:${GYRE_WERROR}>:-Werror>)
if(GYRE_SANITIZE)
  add_compile_options(-fsanitize=${GYRE_SANITIZE} -fno-sanitize-recover=all -O1 -g1
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GYRE_SANITIZE})
  add_compile_definitions(GYRE_SANITIZE)
endif()

include(cmake/dependencies.cmake)
include(cmake/engine.cmake)

# The loop and the simulated platform, which need neither the engine nor libuv.
file(GLOB loop_sources CONFIGURE_DEPENDS src/base/*.c src/loop/*.c src/sim/*.c src/platform/*.c
     src/platform/posix/*.c src/platform/simulated/*.c src/platform/files/*.c
     src/platform/files/simulated/*.c)
add_library(gyre_loop OBJECT ${loop_sources})
target_include_directories(gyre_loop PUBLIC src)
target_link_libraries(gyre_loop PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(REMOVE_ITEM core_sources ${loop_sources} ${cli_sources})
add_library(gyre_core OBJECT ${core_sources})
target_include_directories(gyre_core PUBLIC include)
target_link_libraries(gyre_core PUBLIC gyre_loop quickjs m)

add_executable(gyre ${cli_sources})
target_link_libraries(gyre PRIVATE gyre_core gyre_loop bundled_libraries)

include(cmake/layers.cmake)
include(cmake/builtins.cmake)

# Each part adds its own libraries and generated files to the targets above.
file(GLOB parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
foreach(part ${parts})
  include(${part})
endforeach()

include(cmake/libraries.cmake)
include(cmake/install.cmake)

if(GYRE_TESTS)
  enable_testing()
  add_subdirectory(tests/unit EXCLUDE_FROM_ALL)
  add_subdirectory(tests/faults EXCLUDE_FROM_ALL)
  add_subdirectory(tests/fuzz EXCLUDE_FROM_ALL)
endif()

foreach(name calling embedding)
  add_executable(bench_${name} EXCLUDE_FROM_ALL bench/${name}.c)
  target_link_libraries(bench_${name} PRIVATE gyre_core gyre_loop bundled_libraries)
endforeach()

# Built by the install test from the installed files; listed here for clang-tidy.
file(GLOB clients CONFIGURE_DEPENDS examples/embed/*.c tests/install/*.c)
add_library(clients OBJECT EXCLUDE_FROM_ALL ${clients})
target_link_libraries(clients PRIVATE gyre_core)
