# Debian 12 ships llhttp as C sources (node-llhttp); later systems have a library.
find_path(LLHTTP_INCLUDE llhttp.h PATHS /usr/share/include/llhttp REQUIRED)
find_library(LLHTTP_LIBRARY llhttp)
target_include_directories(gyre_core SYSTEM PRIVATE ${LLHTTP_INCLUDE})

if(LLHTTP_LIBRARY)
  use_library(llhttp)
else()
  find_path(LLHTTP_SOURCES llhttp.c PATHS /usr/share/llhttp REQUIRED)
  set(llhttp_sources ${LLHTTP_SOURCES}/api.c ${LLHTTP_SOURCES}/http.c ${LLHTTP_SOURCES}/llhttp.c)
  # Version 8 is only as strict as later ones if it is asked to be.
  set_source_files_properties(${llhttp_sources} PROPERTIES
    COMPILE_OPTIONS -w COMPILE_DEFINITIONS LLHTTP_STRICT_MODE=1)
  target_sources(gyre_core PRIVATE ${llhttp_sources})
endif()
