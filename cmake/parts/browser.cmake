find_library(GUMBO NAMES libgumbo.a gumbo REQUIRED)
target_link_libraries(gyre_core PUBLIC ${GUMBO})
