# What `make install` and `make package` deliver. The tree works wherever it is put.
include(CMakePackageConfigHelpers)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

add_custom_command(
  OUTPUT gyre.1.gz
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/build/man_page.mjs $<TARGET_FILE:gyre> gyre.1.gz
  DEPENDS gyre tools/build/man_page.mjs ${packaging}/gyre.1.in
  COMMENT "Writing the man page")
add_custom_command(
  OUTPUT NOTICES
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/build/notices.mjs ${engine_folder} NOTICES
  DEPENDS tools/build/notices.mjs package-lock.json
  COMMENT "Collecting the notices of bundled libraries")
add_custom_target(documents ALL DEPENDS gyre.1.gz NOTICES)

install(TARGETS gyre RUNTIME DESTINATION bin)
install(TARGETS gyre_shared gyre_static EXPORT gyre LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(FILES include/gyre.h include/gyre_quickjs.h DESTINATION include)
install(FILES ${engine_folder}/quickjs.h DESTINATION include/gyre)
install(FILES ${PROJECT_BINARY_DIR}/gyre.1.gz DESTINATION share/man/man1)
install(FILES ${packaging}/gyre.bash DESTINATION share/bash-completion/completions RENAME gyre)
install(FILES ${PROJECT_BINARY_DIR}/NOTICES DESTINATION share/doc/gyre)
install(DIRECTORY docs/ examples DESTINATION share/doc/gyre PATTERN node_modules EXCLUDE)

write_basic_package_version_file(gyre-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/gyre-config-version.cmake DESTINATION lib/cmake/gyre)
install(EXPORT gyre NAMESPACE gyre:: FILE gyre-config.cmake DESTINATION lib/cmake/gyre)

# Outside /usr the loader has to be told where the library is.
list(JOIN static_needs " " static_flags)
foreach(package gyre gyre-quickjs)
  set(run_path "")
  configure_file(${packaging}/${package}.pc.in pkgconfig/usr/${package}.pc @ONLY)
  set(run_path " -Wl,-rpath,\${libdir}")
  configure_file(${packaging}/${package}.pc.in pkgconfig/elsewhere/${package}.pc @ONLY)
endforeach()
install(CODE "
  set(variant elsewhere)
  if(CMAKE_INSTALL_PREFIX MATCHES \"^(.*/_CPack_Packages/.*)?/usr$\")
    set(variant usr)
  endif()
  file(INSTALL \"${PROJECT_BINARY_DIR}/pkgconfig/\${variant}/\"
       DESTINATION \"\${CMAKE_INSTALL_PREFIX}/lib/pkgconfig\")")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gyre project")
set(CPACK_PACKAGE_FILE_NAME gyre-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "gyre runs JavaScript in the order of Node or a browser, shows that
order, and explores the others. This package has the program, the library
and its headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# These are loaded on first use, so the linker knows nothing of them.
find_package(ICU REQUIRED uc)
string(REGEX MATCH "^[0-9]+" icu_major ${ICU_VERSION})
set(loaded_later ca-certificates libbrotli1 libicu${icu_major}
    "libssl3 | libssl3t64" libzstd1 tzdata)
list(JOIN loaded_later ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
include(CPack)
