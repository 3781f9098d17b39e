#include "cli/cli.h"

int command_doctor(char **words) {
    usage_error("'doctor' is not built yet");
}
