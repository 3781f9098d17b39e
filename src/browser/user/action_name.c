#include "browser/user/action_name.h"

#include <string.h>

static bool are_same(const gyre_action *a, const gyre_action *b) {
    return a->kind == b->kind && strcmp(a->text, b->text) == 0;
}

void action_name(const gyre_action *actions, const gyre_action *action, Bytes *name) {
    static const char *const phrases[] = {"click on", "typing of", "press of"};
    static const char *const ordinals[] = {"first", "second", "third", "fourth", "fifth"};
    size_t earlier = 0, all = 0;
    for (const gyre_action *other = actions; other->text; other++) {
        all += are_same(other, action);
        earlier += other < action && are_same(other, action);
    }
    bool has_ordinal = all > 1 && earlier < countof(ordinals);
    bytes_printf(name, "the %s%s%s `%s`", has_ordinal ? ordinals[earlier] : "",
                 has_ordinal ? " " : "", phrases[action->kind], action->text);
    if (all > 1 && !has_ordinal) bytes_printf(name, " (number %zu)", earlier + 1);
}
