find_library(ZLIB NAMES libz.a z REQUIRED)
target_link_libraries(gyre_core PUBLIC ${ZLIB})
