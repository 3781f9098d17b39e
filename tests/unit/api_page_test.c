/* A page's user and server, from C. */
#include "api_rig.h"

static const char page[] = "<input><script>onchange = async ({ target }) => console.log("
                           "await (await fetch('/echo', { method: 'POST', body: target.value }))"
                           ".text())</script>";

static void open_page(Rig *rig, bool virtual_time) {
    char text[] = "hi";
    gyre_options options = {
        .host = GYRE_HOST_BROWSER,
        .virtual_time = virtual_time,
        .clicks = (const char *[]){"input", NULL},
        .actions = (gyre_action[]){{GYRE_ACTION_TYPE, text}, {GYRE_ACTION_PRESS, "Enter"}, {0}},
        .server = "../fixtures/server/echo.js",
    };
    assert_non_null(rig_open(rig, options));
    text[0] = 'X'; /* the options have been copied */
    assert_int_equal(gyre_load_text(rig->runtime, "page.html", page, strlen(page)), GYRE_OK);
}

static void actions_follow_the_clicks_and_reach_the_server(void **state) {
    for (int virtual_time = 0; virtual_time <= 1; virtual_time++) {
        Rig rig;
        open_page(&rig, virtual_time);
        assert_int_equal(gyre_run(rig.runtime), GYRE_OK);
        assert_printed(&rig, "hi\n");
        assert_int_equal(gyre_exit_code(rig.runtime), 0);
        rig_close(&rig);
    }
}

static void freeing_is_safe_after_any_number_of_steps(void **state) {
    for (int steps = 0, status = GYRE_MORE; status == GYRE_MORE; steps++) {
        Rig rig;
        open_page(&rig, true);
        for (int i = 0; i < steps && status == GYRE_MORE; i++)
            status = gyre_step(rig.runtime);
        assert_true(status >= GYRE_OK);
        if (status == GYRE_OK) assert_printed(&rig, "hi\n");
        rig_close(&rig);
    }
}

static void only_a_page_has_a_user_and_a_server(void **state) {
    const gyre_options misuses[] = {
        {.actions = (gyre_action[]){{GYRE_ACTION_TYPE, "a"}, {0}}},
        {.server = "server.js"},
        {GYRE_HOST_BROWSER, .actions = (gyre_action[]){{GYRE_ACTION_PRESS + 1, "a"}, {0}}},
    };
    for (size_t i = 0; i < countof(misuses); i++) {
        gyre_runtime *runtime;
        assert_int_equal(gyre_new(&misuses[i], &runtime), GYRE_ERROR_MISUSE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(actions_follow_the_clicks_and_reach_the_server),
        cmocka_unit_test(freeing_is_safe_after_any_number_of_steps),
        cmocka_unit_test(only_a_page_has_a_user_and_a_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
