/* In place of libFuzzer: gives a target each file once, so that its corpus is a test. */
#include <sys/stat.h>

#include "fuzz.h"

int main(int argc, char **argv) {
    require(argc > 1);
    for (int i = 1; i < argc; i++) {
        puts(argv[i]);
        fflush(stdout);
        struct stat status;
        FILE *file = fopen(argv[i], "rb");
        require(file && fstat(fileno(file), &status) == 0);
        size_t size = (size_t)status.st_size;
        uint8_t *data = malloc(size);
        require(data && fread(data, 1, size, file) == size);
        fclose(file);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    return 0;
}
