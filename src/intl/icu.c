#include "intl/icu.h"

#include "engine/bind/values.h"

/* ICU's headers add its version to each name, by a macro that has to be expanded first. */
#define VERSIONED_NAME(name) LIBRARY_NAME(name)
#define ICU_FILE "libicui18n.so." U_ICU_VERSION_SHORT

static bool load(JSContext *ctx, void *icu) {
    static const char *const names[] = {ICU_FUNCTIONS(VERSIONED_NAME) NULL};
    if (library_load(ICU_FILE, names, icu)) return true;
    throw_error(ctx, "ERR_NO_ICU", "Intl, the locale methods and legacy encodings need ICU: %s",
                library_failure());
    return false;
}

const Icu *icu_load(JSContext *ctx) {
    static const StateType type = {sizeof(Icu), load};
    return engine_state(ctx, &type);
}
