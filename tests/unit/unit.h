/* cmocka, after the headers that it expects to have been included. */
#ifndef GYRE_TESTS_UNIT_H
#define GYRE_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
