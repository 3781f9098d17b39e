/* Supplies modules from memory, imports one, and waits for what its function promises. */
#include <gyre.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *text;
} modules[] = {
    {"shop/main.js", "import { prices } from './prices.cjs';\n"
                     "export async function priceOf(item) {\n"
                     "  await new Promise((resolve) => setTimeout(resolve, 10));\n"
                     "  if (item in prices) return prices[item];\n"
                     "  throw new RangeError(`there is no ${item}`);\n"
                     "}\n"},
    {"shop/prices.cjs", "exports.prices = { apple: 3 };\n"},
};

/* With no answer, there is no such module. */
static void find_module(gyre_request *request, void *context) {
    for (size_t i = 0; i < sizeof modules / sizeof *modules; i++)
        if (strcmp(modules[i].name, gyre_argument(request, 0).data) == 0)
            gyre_answer(request, gyre_string(modules[i].text));
}

static gyre_status print_price(gyre_runtime *runtime, gyre_value shop, const char *name) {
    gyre_value item = gyre_string(name), price;
    gyre_status status = gyre_invoke(runtime, shop, "priceOf", &item, 1, &price);
    if (status == GYRE_MORE) status = gyre_await(runtime, price, -1, &price);
    if (status == GYRE_OK)
        printf("%s: %g\n", name, price.number);
    else
        printf("%s: %s\n", name, gyre_error(runtime));
    return status;
}

int main(void) {
    gyre_runtime *runtime;
    if (gyre_new(NULL, &runtime) < 0) return 1;
    gyre_value shop;
    bool ok = gyre_use_handles(runtime) == GYRE_OK &&
              gyre_set_loader(runtime, find_module, NULL) == GYRE_OK &&
              gyre_import(runtime, "shop/main.js", &shop) == GYRE_OK &&
              gyre_keep(runtime, shop) == GYRE_OK &&
              print_price(runtime, shop, "pear") == GYRE_ERROR_SCRIPT &&
              print_price(runtime, shop, "apple") == GYRE_OK;
    if (!ok) fprintf(stderr, "%s\n", gyre_error(runtime));
    gyre_free(runtime);
    return ok ? 0 : 1;
}
