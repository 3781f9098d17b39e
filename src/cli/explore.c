#include "cli/cli.h"

int command_explore(char **words) {
    usage_error("'explore' is not built yet");
}
