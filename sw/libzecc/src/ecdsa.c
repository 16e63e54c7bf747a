#include "ecdsa.h"

#include "nonce.h"

/* r or s is zero for two nonces in n, so only a faulty core uses these up. */
#define MAX_NONCES 4

static zecc_status prime_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                              const zecc_private_key *key, const uint8_t *nonce,
                              const uint8_t *digest)
{
    const size_t length = key->curve->order_bytes;
    const zecc_input inputs[] = {
        {ZECC_SLOT_DIGEST, digest, length},
        {ZECC_SLOT_NONCE, nonce, length},
        {ZECC_SLOT_SCALAR, key->scalar, length},
    };
    const zecc_output outputs[] = {
        {ZECC_SLOT_RESULT_X, signature->r, length},
        {ZECC_SLOT_RESULT_Y, signature->s, length},
    };
    return zecc_run_slots(dev, ZECC_HW_OPCODE_SIGN, key->curve, outputs, COUNT(outputs), inputs,
                          COUNT(inputs));
}

static zecc_status prime_verify(zecc_device *dev, const zecc_public_key *pub,
                                const zecc_ecdsa_signature *signature, const uint8_t *digest)
{
    const zecc_curve *curve = pub->curve;
    const zecc_input inputs[] = {
        {ZECC_SLOT_POINT_X, pub->x, curve->field_bytes},
        {ZECC_SLOT_POINT_Y, pub->y, curve->field_bytes},
        {ZECC_SLOT_DIGEST, digest, curve->order_bytes},
        {ZECC_SLOT_SIGNATURE_R, signature->r, curve->order_bytes},
        {ZECC_SLOT_SIGNATURE_S, signature->s, curve->order_bytes},
    };
    return zecc_run_slots(dev, ZECC_HW_OPCODE_VERIFY, curve, NULL, 0, inputs, COUNT(inputs));
}

zecc_status zecc_ecdsa_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                            const zecc_private_key *key, const uint8_t *digest, size_t digest_len,
                            const zecc_signature_options *options)
{
    uint8_t truncated[ZECC_MAX_BYTES], nonce[ZECC_MAX_BYTES];
    zecc_nonces nonces;
    zecc_truncate(truncated, key->curve, digest, digest_len);
    zecc_nonces_start(&nonces, key, truncated, options);

    zecc_status status = ZECC_ERR_NONCE;
    for (int i = 0; i < MAX_NONCES && status == ZECC_ERR_NONCE; i++) {
        status = zecc_nonces_next(&nonces, nonce);
        if (status == ZECC_OK)
            status = key->curve->form == ZECC_FORM_BINARY
                         ? zecc_binary_sign(dev, signature, key, nonce, truncated)
                         : prime_sign(dev, signature, key, nonce, truncated);
    }
    zecc_wipe(&nonces, sizeof nonces);
    zecc_wipe(nonce, sizeof nonce);
    return zecc_finish(status == ZECC_ERR_NONCE ? ZECC_ERR_RESULT_CHECK : status, signature,
                       sizeof *signature);
}

zecc_status zecc_ecdsa_verify(zecc_device *dev, const zecc_public_key *pub,
                              const zecc_ecdsa_signature *signature, const uint8_t *digest,
                              size_t digest_len)
{
    uint8_t truncated[ZECC_MAX_BYTES];
    zecc_truncate(truncated, pub->curve, digest, digest_len);
    return pub->curve->form == ZECC_FORM_BINARY ? zecc_binary_verify(dev, pub, signature, truncated)
                                                : prime_verify(dev, pub, signature, truncated);
}
