#include "ecdsa.h"

#include "hardened.h"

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
    const zecc_status status = zecc_run_slots(dev, ZECC_HW_OPCODE_SIGN, key->curve, outputs,
                                              COUNT(outputs), inputs, COUNT(inputs), NULL);
    if (status == ZECC_OK)
        zecc_ecdsa_publish(signature, key->curve);
    return status;
}

zecc_status zecc_ecdsa_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                            const zecc_private_key *key, const uint8_t *nonce,
                            const uint8_t *digest)
{
    if (zecc_hardens(dev))
        return zecc_ecdsa_hardened_sign(dev, signature, key, nonce, digest);
    return key->curve->form == ZECC_FORM_BINARY
               ? zecc_binary_sign(dev, signature, key, nonce, digest)
               : prime_sign(dev, signature, key, nonce, digest);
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
    return zecc_run_slots(dev, ZECC_HW_OPCODE_VERIFY, curve, NULL, 0, inputs, COUNT(inputs), NULL);
}

zecc_status zecc_ecdsa_sign_begin(zecc_ecdsa_signing *work, const zecc_private_key *key,
                                  const uint8_t *digest, size_t digest_len,
                                  const zecc_signature_options *options)
{
    zecc_truncate(work->digest, key->curve, digest, digest_len);
    return zecc_nonces_first(&work->nonces, work->nonce, key, work->digest, options);
}

zecc_status zecc_ecdsa_sign_end(zecc_device *dev, zecc_ecdsa_signature *signature,
                                const zecc_private_key *key, zecc_ecdsa_signing *work)
{
    zecc_status status = ZECC_ERR_NONCE;
    for (int i = 0; i < MAX_NONCES && status == ZECC_ERR_NONCE; i++) {
        status = i == 0 ? ZECC_OK : zecc_nonces_next(&work->nonces, work->nonce);
        if (status == ZECC_OK)
            status = zecc_ecdsa_sign(dev, signature, key, work->nonce, work->digest);
    }
    return zecc_finish(status == ZECC_ERR_NONCE ? ZECC_ERR_RESULT_CHECK : status, signature,
                       sizeof *signature);
}

zecc_status zecc_ecdsa_verify_begin(zecc_ecdsa_verifying *work, const zecc_curve *curve,
                                    const uint8_t *digest, size_t digest_len)
{
    zecc_truncate(work->digest, curve, digest, digest_len);
    return curve->form == ZECC_FORM_BINARY ? zecc_binary_verify_begin(work, curve) : ZECC_OK;
}

zecc_status zecc_ecdsa_verify_end(zecc_device *dev, const zecc_public_key *pub,
                                  const zecc_ecdsa_verifying *work)
{
    return pub->curve->form == ZECC_FORM_BINARY
               ? zecc_binary_verify_end(dev, pub, work)
               : prime_verify(dev, pub, &work->signature, work->digest);
}
