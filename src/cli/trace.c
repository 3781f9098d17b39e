#include "cli/cli.h"

int command_trace(char **words) {
    usage_error("'trace' is not built yet");
}
