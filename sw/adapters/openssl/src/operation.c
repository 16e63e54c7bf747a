#include "operation.h"

/* A function of the default provider that has one type for exchanges and signatures. */
#define SOFTWARE(self, ID, name)                                                                   \
    ((self)->exchanges ? ZP_KEYEXCH((self)->type, ID, name) : ZP_SIGNATURE((self)->type, ID, name))

zp_operation *zp_operation_new(const zp_type *type, const char *properties)
{
    zp_operation *self = OPENSSL_zalloc(sizeof *self);
    if (!self)
        return NULL;
    self->type = type;
    if (!properties || (self->properties = OPENSSL_strdup(properties)))
        return self;
    zp_operation_free(self);
    return NULL;
}

void zp_operation_free(zp_operation *self)
{
    if (!self)
        return;
    zp_drop_software(self);
    EVP_MD_CTX_free(self->hasher);
    EVP_MD_free(self->digest);
    zp_key_free(self->key);
    zp_key_free(self->peer);
    OPENSSL_free(self->properties);
    OPENSSL_free(self);
}

static bool copy_parts(zp_operation *copy, const zp_operation *self)
{
    zp_key_hold(&copy->key, self->key);
    zp_key_hold(&copy->peer, self->peer);
    copy->exchanges = self->exchanges;
    copy->signs = self->signs;
    copy->hashing = self->hashing;
    copy->variant = self->variant;
    if (self->digest && !EVP_MD_up_ref(self->digest))
        return false;
    copy->digest = self->digest;
    if (self->hasher &&
        (!(copy->hasher = EVP_MD_CTX_new()) || !EVP_MD_CTX_copy_ex(copy->hasher, self->hasher)))
        return false;
    return !self->software || (copy->software = SOFTWARE(self, DUPCTX, dupctx)(self->software));
}

zp_operation *zp_operation_dup(const zp_operation *self)
{
    zp_operation *copy = zp_operation_new(self->type, self->properties);
    if (copy && copy_parts(copy, self))
        return copy;
    zp_operation_free(copy);
    return NULL;
}

bool zp_signature_start(zp_operation *self, zp_key *key, bool signs)
{
    if (key || signs != self->signs) {
        zp_drop_software(self);
        self->variant = false;
    }
    if (key)
        zp_key_hold(&self->key, key);
    self->signs = signs;
    self->hashing = false;
    return self->key || ZP_ERROR(self->type->provider, ZP_BAD_REQUEST, "no key is set");
}

void *zp_open_software(zp_operation *self)
{
    zp_drop_software(self);
    void *twin = self->key ? zp_key_view(self->key, OSSL_KEYMGMT_SELECT_ALL) : NULL;
    const zp_type *type = self->type;
    if (twin && self->exchanges)
        self->software = ZP_KEYEXCH(type, NEWCTX, newctx)(type->context);
    else if (twin)
        self->software = ZP_SIGNATURE(type, NEWCTX, newctx)(type->context, self->properties);
    return self->software ? twin : NULL;
}

void zp_drop_software(zp_operation *self)
{
    if (self->software)
        SOFTWARE(self, FREECTX, freectx)(self->software);
    self->software = NULL;
}

const OSSL_PARAM *zp_signature_gettable(const zp_type *type)
{
    return ZP_SIGNATURE(type, GETTABLE_CTX_PARAMS, gettable_ctx_params)(NULL, type->context);
}

const OSSL_PARAM *zp_signature_settable(const zp_type *type)
{
    OSSL_FUNC_signature_settable_ctx_params_fn *settable =
        ZP_SIGNATURE(type, SETTABLE_CTX_PARAMS, settable_ctx_params);
    return settable ? settable(NULL, type->context) : NULL;
}

bool zp_signature_has_room(const zp_operation *self, size_t room, size_t needed)
{
    return room >= needed ||
           ZP_ERROR(self->type->provider, ZP_BAD_REQUEST,
                    "the signature needs %zu bytes, but the buffer has %zu", needed, room);
}
