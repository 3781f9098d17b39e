#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"

static const char help[] =
    "gyre runs JavaScript in the exact order of Node or a browser, shows that order, and\n"
    "explores the others.\n"
    "\n"
    "Usage: gyre [COMMAND] [OPTIONS] FILE [ARGS]     FILE may be - for standard input\n"
    "       gyre [COMMAND] [OPTIONS] -e CODE [ARGS]\n"
    "\n"
    "Commands:\n"
    "  run       Run a script or a page (the default)\n"
    "  trace     Record the stack and the queues, step by step\n"
    "  compare   Run on each host, and name the rule behind the first difference\n"
    "  doctor    Find what blocks the loop, starves it or keeps it alive\n"
    "  explore   Try the orders that the real host could give, to find one that fails\n"
    "\n"
    "Options of every command:\n"
    "  --host node|node10|browser   Default: browser for .html, else node\n"
    "  --virtual-time               No waiting; the same order every time\n"
    "  --click SELECTOR             A user's click once the page is quiet; repeatable\n"
    "  --schedule TOKEN             Replay an order that explore found\n"
    "  --memory-limit MB            End a script whose heap grows past this\n"
    "  -h, --help                   Print this\n"
    "  -v, --version                Print the version\n"
    "\n"
    "trace:\n"
    "  -o FILE                      Write there; .html and .json choose the format\n"
    "  --format text|html|json|chrome\n"
    "  --max-events N               Stop after N events (1000000)\n"
    "\n"
    "compare:\n"
    "  --time-limit S               For each host (2)\n"
    "\n"
    "doctor:\n"
    "  --time-limit S               Stop then, and say what keeps the process alive\n"
    "  --json                       Print the report as JSON\n"
    "\n"
    "explore:\n"
    "  --time-limit S               Search for this long (10)\n"
    "  --runs N                     Try at most N schedules\n"
    "  --max-delay MS               The longest that anything may be late (500)\n"
    "  --bail                       Stop at the first failure\n"
    "  --strict                     Fail also if the outputs differ\n"
    "  --seed N                     For the random part of the search\n"
    "  --jobs N                     Runs at once (one for each core)\n"
    "  --shard I/N                  Do part I of N of the search\n"
    "  --json                       Print the report as JSON\n";

void print_help(void) {
    exit(fputs(help, stdout) < 0);
}
