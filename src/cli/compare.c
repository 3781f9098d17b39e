#include "cli/cli.h"

int command_compare(char **words) {
    usage_error("'compare' is not built yet");
}
