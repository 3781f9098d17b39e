#ifndef GYRE_WEB_TLS_CERTIFICATE_H
#define GYRE_WEB_TLS_CERTIFICATE_H

#include "web/tls/libssl.h"

/* A `Certificate` of tls_binding.d.ts. */
JSValue certificate_describe(JSContext *ctx, const Libssl *lib, X509 *certificate);
/* Node's code for a result of verification, such as "CERT_HAS_EXPIRED". */
const char *certificate_fault_code(long result);

#endif
