# A project that finds an installed gyre.
cmake_minimum_required(VERSION 3.20)
project(gyre_client C)
find_package(gyre 0.1 REQUIRED)

add_executable(hello ${EXAMPLES}/hello.c)
target_link_libraries(hello PRIVATE gyre::gyre)
add_executable(with_quickjs with_quickjs.c)
target_link_libraries(with_quickjs PRIVATE gyre::static)
