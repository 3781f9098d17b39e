# gyre's own JavaScript and the npm packages that it uses, as bytecode in one C file.
file(GLOB_RECURSE builtin_inputs CONFIGURE_DEPENDS src/*.js tools/build/*.mjs patches/*.patch)
list(FILTER builtin_inputs EXCLUDE REGEX /patches/quickjs/)
file(GLOB_RECURSE bindings CONFIGURE_DEPENDS src/*_binding.c)
# Rewritten only when the list changes, so that adding or removing a file rebuilds the table.
file(CONFIGURE OUTPUT builtins.list CONTENT "${builtin_inputs};${bindings}")

add_custom_command(
  OUTPUT builtins/table.c
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/build/builtins.mjs $<TARGET_FILE:compile_scripts>
          builtins
  DEPENDS compile_scripts ${builtin_inputs} ${PROJECT_BINARY_DIR}/builtins.list package-lock.json
  COMMENT "Compiling the built-in modules")
target_sources(gyre_core PRIVATE builtins/table.c)
