/* A C function that works on a thread, and gives the script a promise. */
#include <gyre.h>
#include <pthread.h>
#include <string.h>

static const char script[] = "countPrimes(100000).then((count) => console.log(count, 'primes'));\n"
                             "countPrimes('many').catch((error) => console.log(error.message));\n"
                             "console.log('the script goes on');\n";

static bool is_prime(long number) {
    for (long divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0) return false;
    return true;
}

/* The request and its arguments last until the answer, even if the runtime is freed first. */
static void *count_and_answer(void *request) {
    long limit = (long)gyre_argument(request, 0).number, count = 0;
    for (long number = 2; number < limit; number++)
        count += is_prime(number);
    gyre_answer(request, gyre_number((double)count));
    return NULL;
}

static void count_primes(gyre_request *request, void *context) {
    gyre_value limit = gyre_argument(request, 0);
    pthread_t thread;
    if (limit.type != GYRE_TYPE_NUMBER || !(limit.number >= 0 && limit.number <= 1e9))
        gyre_answer(request, gyre_failure("countPrimes takes a number from 0 to a billion"));
    else if (pthread_create(&thread, NULL, count_and_answer, request) == 0)
        pthread_detach(thread);
    else
        gyre_answer(request, gyre_failure("cannot start a thread"));
}

int main(void) {
    gyre_runtime *runtime;
    if (gyre_new(NULL, &runtime) < 0) return 1;
    gyre_define_async(runtime, "countPrimes", count_primes, NULL);
    gyre_load_text(runtime, "primes.js", script, strlen(script));
    gyre_run(runtime); /* waits for the answers */

    int exit_code = gyre_exit_code(runtime);
    gyre_free(runtime);
    return exit_code;
}
