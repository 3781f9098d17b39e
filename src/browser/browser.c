#include "browser/browser.h"

const Host browser_host = {.kind = HOST_BROWSER, .name = "browser"};
