/* Gives a script a native object, keeps the script's callback, and calls it once a frame. */
#include <gyre.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char script[] = "const ship = game.spawn();\n"
                             "game.onFrame((frame) => {\n"
                             "  frame.report = `frame ${frame.number}: x is ${ship.move(2)}`;\n"
                             "});\n";

typedef struct Game {
    gyre_runtime *runtime;
    gyre_value on_frame;
} Game;

typedef struct Ship {
    double x;
} Ship;

static void move_ship(gyre_request *request, void *data) {
    Ship *ship = data;
    ship->x += gyre_argument(request, 0).number;
    gyre_answer(request, gyre_number(ship->x));
}

static const gyre_method ship_methods[] = {{"move", move_ship}, {NULL, NULL}};
static const gyre_class ship_class = {.name = "Ship", .methods = ship_methods, .finalize = free};

static void spawn(gyre_request *request, void *context) {
    const Game *game = context;
    Ship *ship = calloc(1, sizeof *ship);
    gyre_value object;
    bool made = ship && gyre_new_object(game->runtime, &ship_class, ship, &object) == GYRE_OK;
    gyre_answer(request, made ? object : gyre_failure("cannot make a ship"));
}

/* An argument is only lent, so the callback has to be kept. */
static void set_on_frame(gyre_request *request, void *context) {
    Game *game = context;
    gyre_value callback = gyre_argument(request, 0);
    if (callback.type != GYRE_TYPE_FUNCTION) {
        gyre_answer(request, gyre_failure("onFrame takes a function"));
        return;
    }
    if (game->on_frame.type == GYRE_TYPE_FUNCTION) gyre_release(game->runtime, game->on_frame);
    gyre_keep(game->runtime, callback);
    game->on_frame = callback;
}

static bool play_frame(const Game *game, int number) {
    gyre_runtime *runtime = game->runtime;
    gyre_value frame, report;
    return gyre_eval(runtime, "({})", &frame) == GYRE_OK &&
           gyre_set(runtime, frame, "number", gyre_number(number)) == GYRE_OK &&
           gyre_invoke(runtime, game->on_frame, NULL, &frame, 1, NULL) == GYRE_OK &&
           gyre_get(runtime, frame, "report", &report) == GYRE_OK && puts(report.data) >= 0 &&
           gyre_run_due(runtime, 2) >= 0; /* timers and I/O get 2 ms of the frame */
}

int main(void) {
    Game game = {0};
    if (gyre_new(NULL, &game.runtime) < 0) return 1;
    bool ok = gyre_use_handles(game.runtime) == GYRE_OK &&
              gyre_define(game.runtime, "game.spawn", spawn, &game) == GYRE_OK &&
              gyre_define(game.runtime, "game.onFrame", set_on_frame, &game) == GYRE_OK &&
              gyre_load_text(game.runtime, "game.js", script, strlen(script)) == GYRE_OK;
    for (int number = 1; ok && number <= 3; number++)
        ok = play_frame(&game, number);
    if (!ok) fprintf(stderr, "%s\n", gyre_error(game.runtime));
    gyre_free(game.runtime); /* releases the callback, and finalizes the ship */
    return ok ? 0 : 1;
}
