# Compiles gyre to WebAssembly. Run from the project's root, after the native build, whose patched
# engine and built-in modules it takes. Of Emscripten it uses the compiler and the C library, but no
# JavaScript: the module's imports are the few in imports.txt.
BUILD ?= build
out := $(BUILD)/wasm
tools := .deps/emscripten/bin
emscripten := .deps/emscripten/lib/emscripten-4.0.9
sysroot := $(emscripten)/cache/sysroot
gumbo := playground/node_modules/gumbo-parser/deps/gumbo-parser/src

# What needs a real machine. The files beside this one stand in for it.
native := src/cli/compare_table.c src/platform/native/% src/platform/posix/% src/platform/process/% \
    src/platform/files/native/% src/platform/files/sharing/% src/web/compression/% \
    src/cli/test% src/test/%
own := $(filter-out $(native),$(shell find src -name '*.c')) $(wildcard playground/wasm/*.c) \
    src/platform/native/constants.c src/platform/native/errors.c
generated := $(out)/table.c
engine := $(addprefix $(BUILD)/quickjs/,quickjs.c dtoa.c libregexp.c libunicode.c)
llhttp := $(wildcard /usr/share/llhttp/*.c)
runtime := $(addprefix $(emscripten)/system/lib/,dlmalloc.c compiler-rt/emscripten_setjmp.c)

objects_of = $(patsubst %.c,$(out)/%.o,$(1))
objects := $(call objects_of,$(engine) $(own) $(generated) $(wildcard $(gumbo)/*.c) $(llhttp) $(runtime))

# The system's headers come last. They declare the libraries that gyre loads on first use.
flags := -target wasm32-unknown-emscripten --sysroot=$(sysroot) -std=gnu11 -Os -MMD -MP -D_GNU_SOURCE \
    -mllvm -wasm-enable-sjlj -mexception-handling -iwithsysroot/include/compat \
    -idirafter /usr/share/include/llhttp -idirafter /usr/include \
    -idirafter /usr/include/$(shell cc -print-multiarch)
extra := -w
$(call objects_of,$(own) $(generated)): extra := -Iinclude -Isrc -Iplayground/wasm/include \
    -isystem $(BUILD)/quickjs -isystem $(gumbo) -DACCESSPERMS=0777 -DALLPERMS=07777
$(call objects_of,$(engine)): extra += -O2 -DNDEBUG -funsigned-char -D__linux__
$(call objects_of,$(llhttp)): extra += -DLLHTTP_STRICT_MODE=1 -U__wasm__
$(call objects_of,$(runtime)): extra += -O2 -DNDEBUG -D__WASM_SJLJ__ -I$(emscripten)/system/lib/libc

exports := malloc __wasm_call_ctors playground_main emscripten_stack_get_current \
    _emscripten_stack_restore
wrapped := JS_SetInterruptHandler JS_SetMaxStackSize strerror local_zone_set obstacle_describe

# The stack comes first, so that an overflow traps.
$(out)/gyre.wasm: $(objects) playground/wasm/Makefile playground/wasm/imports.txt
	@$(tools)/wasm-ld -o $@ $(objects) -L$(sysroot)/lib/wasm32-emscripten -lc-debug -lcompiler_rt \
	    --no-entry --allow-undefined-file=playground/wasm/imports.txt \
	    --fatal-warnings --strip-all $(addprefix --export=,$(exports)) \
	    $(addprefix --wrap=,$(wrapped)) --export-table \
	    --stack-first -z stack-size=1048576 --max-memory=1073741824

# The built-in modules, less the adapters of `gyre test` and the packages that read TypeScript.
$(generated): $(BUILD)/builtins/table.c playground/wasm/Makefile
	@mkdir -p $(@D)
	@sed -E -e '1a JSValue refuse_typescript(JSContext *ctx);' -e '/^ *\{"test\//d' \
	    -e 's/^( *\{"npm\/(sucrase|get-tsconfig)",).*/\1 NULL, 0, refuse_typescript},/' $< >$@

$(out)/%.o: %.c
	@mkdir -p $(@D)
	@$(tools)/clang $(flags) $(extra) -c $< -o $@

-include $(objects:.o=.d)
