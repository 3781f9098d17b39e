/* stopwatch FILE PROGRAM [ARGS]: runs the program, and writes its wall time in seconds and its peak
 * memory in kilobytes to FILE. time(1) is too coarse for a run of two milliseconds, and Node needs
 * longer than that to start a child. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc < 3) return EXIT_FAILURE;
    double began = now();
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL); /* a run that is given up leaves nothing behind */
        execvp(argv[2], argv + 2);
        _exit(EXIT_FAILURE);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) return EXIT_FAILURE;
    double seconds = now() - began;

    FILE *figures = fopen(argv[1], "w");
    if (!figures) return EXIT_FAILURE;
    fprintf(figures, "%f %ld\n", seconds, usage.ru_maxrss);
    return fclose(figures) == 0 && status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
