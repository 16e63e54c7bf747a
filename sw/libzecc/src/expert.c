#include "zecc_expert.h"

#include "ecdsa.h"

static zecc_status check(const zecc_curve *curve, size_t signature_len, const uint8_t *nonce,
                         size_t nonce_len)
{
    if (curve->form != ZECC_FORM_WEIERSTRASS)
        return ZECC_ERR_OPERATION;
    if (signature_len < 2 * curve->order_bytes)
        return ZECC_ERR_BUFFER;
    return nonce_len == curve->order_bytes ? zecc_check_scalar(curve, nonce)
                                           : ZECC_ERR_SCALAR_LENGTH;
}

zecc_status zecc_sign_with_nonce(zecc_device *dev, uint8_t *signature, size_t signature_len,
                                 const zecc_private_key *key, const uint8_t *nonce,
                                 size_t nonce_len, const uint8_t *digest, size_t digest_len)
{
    zecc_status status = signature && key && key->curve && nonce && digest
                             ? check(key->curve, signature_len, nonce, nonce_len)
                             : ZECC_ERR_ARGUMENT;
    if (status == ZECC_OK) {
        uint8_t truncated[ZECC_MAX_BYTES];
        zecc_truncate(truncated, key->curve, digest, digest_len);
        zecc_ecdsa_signature parts;
        status = zecc_ecdsa_sign(dev, &parts, key, nonce, truncated);
        if (status == ZECC_OK)
            zecc_ecdsa_encode_var(signature, key->curve, &parts, ZECC_RAW);
    }
    return zecc_finish(status, signature, signature_len);
}
