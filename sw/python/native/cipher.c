/* The ciphers of encrypted key files, which Python's standard library lacks.
 *
 * Each function decrypts whole blocks in CBC mode, leaves the padding in place, and returns 0 or
 * an mbedTLS error. The IV is one block long. */
#include <string.h>

#include <mbedtls/aes.h>
#include <mbedtls/des.h>

int zecc_decrypt_aes(unsigned char *plain, const unsigned char *data, size_t length,
                     const unsigned char *key, size_t key_len, const unsigned char *iv)
{
    mbedtls_aes_context aes;
    unsigned char chain[16];

    memcpy(chain, iv, sizeof chain);
    mbedtls_aes_init(&aes);
    int error = mbedtls_aes_setkey_dec(&aes, key, (unsigned)(8 * key_len));
    if (!error)
        error = mbedtls_aes_crypt_cbc(&aes, MBEDTLS_AES_DECRYPT, length, chain, data, plain);
    mbedtls_aes_free(&aes);
    return error;
}

int zecc_decrypt_3des(unsigned char *plain, const unsigned char *data, size_t length,
                      const unsigned char *key, size_t key_len, const unsigned char *iv)
{
    mbedtls_des3_context des;
    unsigned char chain[8];

    if (key_len != 3 * MBEDTLS_DES_KEY_SIZE)
        return MBEDTLS_ERR_DES_INVALID_INPUT_LENGTH;
    memcpy(chain, iv, sizeof chain);
    mbedtls_des3_init(&des);
    int error = mbedtls_des3_set3key_dec(&des, key);
    if (!error)
        error = mbedtls_des3_crypt_cbc(&des, MBEDTLS_DES_DECRYPT, length, chain, data, plain);
    mbedtls_des3_free(&des);
    return error;
}
