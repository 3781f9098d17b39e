/* Scripts see the numbers of errors, so they are Linux's and not WebAssembly's. */
#include <asm-generic/errno.h>

#define ENOTSUP EOPNOTSUPP
