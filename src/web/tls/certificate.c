/* A certificate's fields as plain values. */
#include "web/tls/certificate.h"

#include <openssl/core_names.h>

typedef struct Reader {
    JSContext *ctx;
    const Libssl *lib;
    X509 *certificate;
    BIO *scratch;
} Reader;

static JSValue take_text(const Reader *reader) {
    return bio_take_text(reader->ctx, reader->lib, reader->scratch);
}

static JSValue take_bytes(const Reader *reader) {
    return bio_take_bytes(reader->ctx, reader->lib, reader->scratch);
}

/* Consumes both. */
static JSValue pair_of(JSContext *ctx, JSValue first, JSValue second) {
    JSValue pair = JS_NewArray(ctx);
    array_put(ctx, &pair, 0, first);
    array_put(ctx, &pair, 1, second);
    return pair;
}

static JSValue identifier_text(const Reader *reader, const ASN1_OBJECT *identifier, bool numeric) {
    char text[128] = "";
    reader->lib->OBJ_obj2txt(text, sizeof text, identifier, numeric);
    return JS_NewString(reader->ctx, text);
}

static JSValue string_text(const Reader *reader, const ASN1_STRING *string) {
    reader->lib->ASN1_STRING_print_ex(reader->scratch, string, ASN1_STRFLGS_UTF8_CONVERT);
    return take_text(reader);
}

static JSValue name_parts(const Reader *reader, const X509_NAME *name) {
    const Libssl *lib = reader->lib;
    JSValue parts = JS_NewArray(reader->ctx);
    for (int i = 0; i < lib->X509_NAME_entry_count(name); i++) {
        const X509_NAME_ENTRY *entry = lib->X509_NAME_get_entry(name, i);
        const ASN1_OBJECT *identifier = lib->X509_NAME_ENTRY_get_object(entry);
        int number = lib->OBJ_obj2nid(identifier);
        JSValue key = number == NID_undef ? identifier_text(reader, identifier, true)
                                          : JS_NewString(reader->ctx, lib->OBJ_nid2sn(number));
        JSValue value = string_text(reader, lib->X509_NAME_ENTRY_get_data(entry));
        array_put(reader->ctx, &parts, i, pair_of(reader->ctx, key, value));
    }
    return parts;
}

/* "DNS:example.org". A text is given whole, since OpenSSL's printing might stop at a NUL. */
static JSValue general_name_text(const Reader *reader, GENERAL_NAME *name) {
    const Libssl *lib = reader->lib;
    const char *label = name->type == GEN_DNS     ? "DNS:"
                        : name->type == GEN_URI   ? "URI:"
                        : name->type == GEN_EMAIL ? "email:"
                                                  : NULL;
    if (label) {
        lib->BIO_puts(reader->scratch, label);
        return string_text(reader, name->d.ia5);
    }
    lib->GENERAL_NAME_print(reader->scratch, name);
    return take_text(reader);
}

/* An extension that is a list; each function describes one item, and frees it. */
typedef JSValue ItemTaker(const Reader *reader, void *item);

static JSValue take_alternative_name(const Reader *reader, void *name) {
    JSValue text = general_name_text(reader, name);
    reader->lib->GENERAL_NAME_free(name);
    return text;
}

static JSValue take_access(const Reader *reader, void *item) {
    ACCESS_DESCRIPTION *access = item;
    JSValue method = identifier_text(reader, access->method, false);
    JSValue pair = pair_of(reader->ctx, method, general_name_text(reader, access->location));
    reader->lib->ACCESS_DESCRIPTION_free(access);
    return pair;
}

static JSValue take_usage(const Reader *reader, void *usage) {
    JSValue text = identifier_text(reader, usage, true);
    reader->lib->ASN1_OBJECT_free(usage);
    return text;
}

static JSValue extension_items(const Reader *reader, int extension, ItemTaker *take) {
    const Libssl *lib = reader->lib;
    OPENSSL_STACK *items = lib->X509_get_ext_d2i(reader->certificate, extension, NULL, NULL);
    JSValue list = JS_NewArray(reader->ctx);
    for (int i = 0; i < lib->OPENSSL_sk_num(items); i++)
        array_put(reader->ctx, &list, i, take(reader, lib->OPENSSL_sk_value(items, i)));
    lib->OPENSSL_sk_free(items);
    return list;
}

static JSValue time_text(const Reader *reader, const ASN1_TIME *time) {
    reader->lib->ASN1_TIME_print(reader->scratch, time);
    return take_text(reader);
}

/* In hexadecimal, and undefined for NULL. Frees `number`. */
static JSValue number_text(const Reader *reader, BIGNUM *number) {
    if (!number) return JS_UNDEFINED;
    reader->lib->BN_print(reader->scratch, number);
    reader->lib->BN_free(number);
    return take_text(reader);
}

static JSValue key_number(const Reader *reader, const EVP_PKEY *key, const char *name) {
    BIGNUM *number = NULL;
    reader->lib->EVP_PKEY_get_bn_param(key, name, &number);
    return number_text(reader, number);
}

static bool describe_key(const Reader *reader, JSValueConst result) {
    JSContext *ctx = reader->ctx;
    const Libssl *lib = reader->lib;
    const EVP_PKEY *key = lib->X509_get0_pubkey(reader->certificate);
    if (!key) return true;
    char curve[64];
    bool has_curve = lib->EVP_PKEY_get_group_name(key, curve, sizeof curve, NULL);
    lib->i2d_PUBKEY_bio(reader->scratch, key);
    return object_set(ctx, result, "publicKey", take_bytes(reader)) &&
           object_set(ctx, result, "bits", JS_NewInt32(ctx, lib->EVP_PKEY_get_bits(key))) &&
           object_set(ctx, result, "modulus", key_number(reader, key, OSSL_PKEY_PARAM_RSA_N)) &&
           object_set(ctx, result, "exponent", key_number(reader, key, OSSL_PKEY_PARAM_RSA_E)) &&
           (!has_curve || object_set(ctx, result, "curve", JS_NewString(ctx, curve)));
}

static bool describe(const Reader *reader, JSValueConst result) {
    JSContext *ctx = reader->ctx;
    const Libssl *lib = reader->lib;
    X509 *x = reader->certificate;
    lib->i2d_X509_bio(reader->scratch, x);
    return object_set(ctx, result, "raw", take_bytes(reader)) &&
           object_set(ctx, result, "subject", name_parts(reader, lib->X509_get_subject_name(x))) &&
           object_set(ctx, result, "issuer", name_parts(reader, lib->X509_get_issuer_name(x))) &&
           object_set(ctx, result, "alternativeNames",
                      extension_items(reader, NID_subject_alt_name, take_alternative_name)) &&
           object_set(ctx, result, "access",
                      extension_items(reader, NID_info_access, take_access)) &&
           object_set(ctx, result, "usages",
                      extension_items(reader, NID_ext_key_usage, take_usage)) &&
           object_set(ctx, result, "isAuthority", JS_NewBool(ctx, lib->X509_check_ca(x) == 1)) &&
           object_set(ctx, result, "isSelfIssued",
                      JS_NewBool(ctx, lib->X509_check_issued(x, x) == X509_V_OK)) &&
           object_set(ctx, result, "validFrom", time_text(reader, lib->X509_get0_notBefore(x))) &&
           object_set(ctx, result, "validTo", time_text(reader, lib->X509_get0_notAfter(x))) &&
           object_set(ctx, result, "serialNumber",
                      number_text(reader,
                                  lib->ASN1_INTEGER_to_BN(lib->X509_get0_serialNumber(x), NULL))) &&
           describe_key(reader, result);
}

JSValue certificate_describe(JSContext *ctx, const Libssl *lib, X509 *certificate) {
    Reader reader = {ctx, lib, certificate, lib->BIO_new(lib->BIO_s_mem())};
    JSValue result = reader.scratch ? JS_NewObject(ctx) : JS_ThrowOutOfMemory(ctx);
    if (!JS_IsException(result) && !describe(&reader, result))
        value_replace(ctx, &result, JS_EXCEPTION);
    lib->BIO_free(reader.scratch);
    lib->ERR_clear_error();
    return result;
}

const char *certificate_fault_code(long result) {
#define FAULT(name)                                                                                \
    { X509_V_ERR_##name, #name }
    static const struct {
        long result;
        const char *code;
    } faults[] = {
        FAULT(CERT_CHAIN_TOO_LONG),
        FAULT(CERT_HAS_EXPIRED),
        FAULT(CERT_NOT_YET_VALID),
        FAULT(CERT_REJECTED),
        FAULT(CERT_REVOKED),
        FAULT(CERT_SIGNATURE_FAILURE),
        FAULT(CERT_UNTRUSTED),
        FAULT(CRL_HAS_EXPIRED),
        FAULT(CRL_NOT_YET_VALID),
        FAULT(CRL_SIGNATURE_FAILURE),
        FAULT(DEPTH_ZERO_SELF_SIGNED_CERT),
        FAULT(INVALID_CA),
        FAULT(INVALID_PURPOSE),
        FAULT(PATH_LENGTH_EXCEEDED),
        FAULT(SELF_SIGNED_CERT_IN_CHAIN),
        FAULT(UNABLE_TO_GET_CRL),
        FAULT(UNABLE_TO_GET_ISSUER_CERT),
        FAULT(UNABLE_TO_GET_ISSUER_CERT_LOCALLY),
        FAULT(UNABLE_TO_VERIFY_LEAF_SIGNATURE),
    };
    for (size_t i = 0; i < countof(faults); i++)
        if (faults[i].result == result) return faults[i].code;
    return "UNSPECIFIED";
}
