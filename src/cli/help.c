/* What --help prints. The man page and the Bash completion are made from it too. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"

#define ALL_BUT_TEST "run trace compare doctor explore"
#define ALL ALL_BUT_TEST " test"

#define HOST "  --host node|node10|browser   Whose order to follow (browser for .html, else node)\n"
#define JOBS "  --jobs N                     How many runs go on at once (one for each core)\n"
#define JSON "  --json                       Print the report as JSON\n"
#define REAL_FILES "  --real-files                 Let runs change the disk, not a private view\n"
#define REAL_NETWORK "  --real-network               Let runs connect to other machines\n"

typedef struct Paragraph {
    const char *commands; /* those whose help has it */
    const char *text;
} Paragraph;

static const Paragraph paragraphs[] = {
    {"run", "gyre runs JavaScript in the exact order of Node or a browser, shows that order, and\n"
            "explores the others.\n"
            "\n"
            "Usage: gyre [COMMAND] [OPTIONS] FILE [ARGS]\n"
            "       gyre --version\n"
            "\n"
            "FILE is a script, a page, or - for standard input. The options below are those of\n"
            "run. For those of another command, use gyre COMMAND --help.\n"
            "\n"
            "Commands:\n"
            "  run       Run a script or a page (the default)\n"
            "  trace     Record the stack and the queues, step by step\n"
            "  compare   Run on Node, Node 10 and the browser, and say why they differ\n"
            "  doctor    Find what blocks the loop, or keeps the program from ending\n"
            "  explore   Try the orders that the real host could give, to find one that fails\n"
            "  test      Run a test suite, and find the tests that are flaky\n"},

    {"trace",
     "Runs a program, and records its stack and its queues step by step.\n"
     "\n"
     "Usage: gyre trace [OPTIONS] FILE [ARGS]\n"
     "\n"
     "Options of trace:\n"
     "  -o FILE                      Write the trace there; .html and .json choose the format\n"
     "  --format text|html|json|chrome\n"
     "                               html is a viewer, and chrome is for ui.perfetto.dev\n"
     "  --max-events N               Stop the program after N events (1000000)\n"
     "  --time-limit S               Stop the program after S seconds\n"
     "  --no-values                  Leave out variables, and a page's document\n"
     "  --node-modules               Also trace the functions of installed packages\n"
     "  --race                       With --schedule, show a passing order beside that one\n"},

    {"compare",
     "Runs a program on Node, Node 10 and the browser, sets the outputs side by side, and names\n"
     "the rule behind the first difference.\n"
     "\n"
     "Usage: gyre compare [OPTIONS] FILE [ARGS]\n"
     "\n"
     "Options of compare:\n"
     "  --time-limit S               Stop each run after S seconds (2)\n" REAL_FILES REAL_NETWORK},

    {"doctor",
     "Runs a program once, and names the lines that block its loop, keep it from ending, or wait\n"
     "for ever. Exits 1 if it finds any.\n"
     "\n"
     "Usage: gyre doctor [OPTIONS] FILE [ARGS]\n"
     "\n"
     "Options of doctor:\n"
     "  --time-limit S               Stop after S seconds, and say what kept the program alive\n"
     "  --threshold MS               Report what holds the loop up for longer than this (50)\n"
     "  --hang-limit S               Stop if the loop is held up for S seconds (5)\n" JSON},

    {"explore",
     "Runs a program many times, each in another order that the real host could give. Exits 1 if\n"
     "one of them fails, and 3 if the search proves nothing.\n"
     "\n"
     "Usage: gyre explore [OPTIONS] FILE [ARGS]\n"
     "\n"
     "Options of explore:\n"
     "  --time-limit S               Stop searching after S seconds (10)\n"
     "  --runs N                     Try at most N orders\n"
     "  --bail                       Stop at the first failure\n"
     "  --strict                     Also fail if two orders print different things\n"
     "  --max-delay MS               The longest that anything may be late (500)\n"
     "  --max-steps N                Count a run as endless after N steps of work (1000000)\n"
     "  --seed N                     The seed of the orders that are picked at random (0)\n"
     "  --shard I/N                  Do only part I of N of the search\n" JOBS JSON HOST REAL_FILES
         REAL_NETWORK},

    {"test",
     "Runs a project's tests with its own test runner, and tries each in other orders of events.\n"
     "Exits 1 if a test fails in some orders (it is flaky) or in all.\n"
     "\n"
     "Usage: gyre test [OPTIONS] [FILE|FOLDER...]\n"
     "\n"
     "Options of test:\n"
     "  --runner NAME                node:test, jest, vitest, mocha, ava, tap or tape\n"
     "  --name REGEX                 Run only the tests whose name matches\n"
     "  --time-limit S               Search for S seconds in all (60)\n"
     "  --runs N                     Try at most N orders of each test; 1 is a plain run\n"
     "  --max-delay MS               The longest that anything may be late (100)\n"
     "  --shard I/N                  Run only part I of N of the files\n" JOBS JSON
     "  --junit FILE                 Also write the report as JUnit XML\n"
     "  --schedule TOKEN             Replay one test, in the order that a report gave\n"
     "  --trace FILE                 With --schedule, write that run as HTML\n" REAL_NETWORK},

    {"run trace doctor",
     "Options of run, trace and doctor:\n" HOST
     "  --virtual-time               Skip all waiting, and give the same order every time\n"
     "  --schedule TOKEN             Replay an order that explore found\n"
     "  --real-files                 With --schedule, change the disk and not a private view\n"
     "  --real-network               With --schedule, allow connections to other machines\n"},

    {ALL_BUT_TEST,
     "A page's user and server:\n"
     "  --click SELECTOR             Click the first element that matches\n"
     "  --type TEXT                  Type into the element that has the focus\n"
     "  --press KEY                  Press a key: Enter, Backspace, ArrowDown, Shift+Tab, ...\n"
     "                               These three can be repeated, and happen in the order given\n"
     "  --server FILE                A Node program that listens on process.env.PORT, and gets\n"
     "                               the requests that the page's folder has no file for\n"},

    {ALL_BUT_TEST, "In place of FILE:\n"
                   "  -e, --eval CODE              Run CODE\n"
                   "  -p, --print CODE             Run CODE and print its value\n"},

    {ALL,
     "As in Node:\n"
     "  -r, --require MODULE         Load this first; repeatable\n"
     "  --import MODULE              Load this ES module first; repeatable\n"
     "  -C, --conditions NAME        Also match this condition in packages' exports; repeatable\n"
     "  --env-file FILE              Set the variables that the environment lacks; repeatable\n"
     "  --env-file-if-exists FILE    The same, but the file may be missing\n"
     "  --input-type=module          Take CODE or standard input as an ES module\n"
     "  --unhandled-rejections=MODE  throw, strict, warn, warn-with-error-code or none\n"
     "  --enable-source-maps         Give the lines of the original files in error.stack\n"
     "  --no-warnings                Print no warnings\n"
     "  --trace-warnings             Print each warning with its stack\n"
     "  --no-deprecation             Emit no deprecation warnings\n"
     "  --throw-deprecation          Throw deprecation warnings as errors\n"
     "  --max-old-space-size MB      The same as --memory-limit\n"
     "  --expose-gc                  Define gc()\n"},

    {"run",
     "Running node:test files once, as Node does:\n"
     "  --test [PATTERN...]          Run the files that match, each in a process of its own\n"
     "  --test-name-pattern REGEX    Run only the tests whose name matches; repeatable\n"
     "  --test-skip-pattern REGEX    Leave out the tests whose name matches; repeatable\n"
     "  --test-only                  Run only the tests that are marked with only\n"
     "  --test-timeout MS            Fail a test that takes longer\n"
     "  --test-shard INDEX/TOTAL     Run only this share of the files\n"
     "  --test-isolation=none        Run all the files in one process\n"
     "  --test-global-setup MODULE   Run its globalSetup first and its globalTeardown last\n"
     "  --test-reporter NAME         spec, tap, dot, junit or a module; repeatable\n"},

    {ALL, "Options of every command:\n"
          "  --memory-limit MB            End a script whose heap grows past this\n"
          "  -h, --help                   Print the command's help\n"},
};

void print_help(const char *command) {
    const char *gap = "";
    for (size_t i = 0; i < sizeof paragraphs / sizeof *paragraphs; i++) {
        if (!strstr(paragraphs[i].commands, command)) continue;
        printf("%s%s", gap, paragraphs[i].text);
        gap = "\n";
    }
    flush_report();
    exit(EXIT_SUCCESS);
}
