find_package(Threads REQUIRED)
find_program(NODE node REQUIRED)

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
use_library(z)

# Some markup fails an assertion of Gumbo's, which would end the process. So every build holds a
# copy of Gumbo whose assertions go to src/browser/dom/markup.c.
find_library(GUMBO_ARCHIVE libgumbo.a REQUIRED)
set(gumbo ${PROJECT_BINARY_DIR}/libgumbo.a)
execute_process(
  COMMAND ${CMAKE_OBJCOPY} --preserve-dates --redefine-sym __assert_fail=markup_assertion_failed
          ${GUMBO_ARCHIVE} ${gumbo}
  COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${GUMBO_ARCHIVE})
target_link_libraries(bundled_libraries INTERFACE ${gumbo})
target_link_libraries(system_libraries INTERFACE ${gumbo})
