/* The context of an operation that agrees on a secret, signs or verifies. */
#ifndef ZP_OPERATION_H
#define ZP_OPERATION_H

#include <openssl/evp.h>

#include "key.h"

typedef struct zp_operation {
    const zp_type *type;
    zp_key *key;
    char *properties;
    bool exchanges, signs; /* with neither, it verifies */
    /* The default provider's context. It is made only to keep options, or to do the work. */
    void *software;

    zp_key *peer; /* of an exchange, or NULL */

    /* ECDSA */
    EVP_MD *digest;     /* or NULL */
    EVP_MD_CTX *hasher; /* or NULL */
    bool hashing;       /* from the start of a message to its end, the digest cannot change */

    /* EdDSA */
    bool variant; /* a context or a prehash was asked for, as OpenSSL allows from 3.2 on */
} zp_operation;

zp_operation *zp_operation_new(const zp_type *type, const char *properties);
zp_operation *zp_operation_dup(const zp_operation *self);
void zp_operation_free(zp_operation *self);

/* Starts to sign or verify, with the key of the last one if `key` is NULL. */
bool zp_signature_start(zp_operation *self, zp_key *key, bool signs);

/* Makes an empty self->software, and returns the key to start it with, or NULL. */
void *zp_open_software(zp_operation *self);
void zp_drop_software(zp_operation *self);

/* The default provider's lists of parameters. */
const OSSL_PARAM *zp_signature_gettable(const zp_type *type);
const OSSL_PARAM *zp_signature_settable(const zp_type *type);

/* Returns false, with an error, unless a signature of `needed` bytes fits. */
bool zp_signature_has_room(const zp_operation *self, size_t room, size_t needed);

#endif
