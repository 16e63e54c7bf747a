/* An ECDSA signature as bytes: r then s, or a DER SEQUENCE of the two INTEGERs. */
#include <string.h>

#include "ecdsa.h"

/* No signature needs a length of more than one byte, which from 128 on follows LONG_LENGTH. */
enum { TAG_INTEGER = 0x02, TAG_SEQUENCE = 0x30, LONG_LENGTH = 0x81, HIGH_BIT = 0x80 };

static size_t write_element(uint8_t *out, uint8_t tag, const uint8_t *content, size_t length)
{
    size_t header = 0;
    out[header++] = tag;
    if (length >= HIGH_BIT)
        out[header++] = LONG_LENGTH;
    out[header++] = (uint8_t)length;
    memcpy(out + header, content, length);
    return header + length;
}

static int is_padded(const uint8_t *integer, size_t length)
{
    return length > 1 && integer[0] == 0 && integer[1] < HIGH_BIT;
}

static size_t write_integer(uint8_t *out, const uint8_t *value, size_t length)
{
    uint8_t with_sign[1 + ZECC_MAX_BYTES] = {0};
    const uint8_t *first = with_sign;
    memcpy(with_sign + 1, value, length);
    for (length++; is_padded(first, length); length--)
        first++;
    return write_element(out, TAG_INTEGER, first, length);
}

size_t zecc_ecdsa_encode_var(uint8_t *encoded, const zecc_curve *curve,
                             const zecc_ecdsa_signature *signature, zecc_signature_format format)
{
    const size_t length = curve->order_bytes;
    if (format == ZECC_RAW) {
        memcpy(encoded, signature->r, length);
        memcpy(encoded + length, signature->s, length);
        return 2 * length;
    }
    uint8_t content[ZECC_MAX_SIGNATURE_BYTES];
    size_t used = write_integer(content, signature->r, length);
    used += write_integer(content + used, signature->s, length);
    return write_element(encoded, TAG_SEQUENCE, content, used);
}

/* Takes one element off the front of `rest`. */
static int read_element(zecc_integer *content, zecc_integer *rest, uint8_t tag)
{
    if (rest->length < 2 || rest->data[0] != tag)
        return 0;
    const size_t header = rest->data[1] == LONG_LENGTH ? 3 : 2;
    if (rest->length < header)
        return 0;
    const size_t length = rest->data[header - 1];
    if ((length >= HIGH_BIT) != (header == 3) || length > rest->length - header)
        return 0;
    *content = (zecc_integer){rest->data + header, length};
    *rest = (zecc_integer){content->data + length, rest->length - header - length};
    return 1;
}

static int read_integer(uint8_t *value, size_t length, zecc_integer *rest)
{
    zecc_integer content;
    if (!read_element(&content, rest, TAG_INTEGER) || content.length == 0 ||
        content.data[0] >= HIGH_BIT || is_padded(content.data, content.length) ||
        !zecc_shorten(&content.data, &content.length, length))
        return 0;
    memset(value, 0, length - content.length);
    memcpy(value + length - content.length, content.data, content.length);
    return 1;
}

int zecc_ecdsa_decode_var(zecc_ecdsa_signature *signature, const zecc_curve *curve,
                          const uint8_t *encoded, size_t length, zecc_signature_format format)
{
    const size_t half = curve->order_bytes;
    if (format == ZECC_RAW) {
        if (length != 2 * half)
            return 0;
        memcpy(signature->r, encoded, half);
        memcpy(signature->s, encoded + half, half);
        return 1;
    }
    zecc_integer rest = {encoded, length}, content;
    return read_element(&content, &rest, TAG_SEQUENCE) && rest.length == 0 &&
           read_integer(signature->r, half, &content) &&
           read_integer(signature->s, half, &content) && content.length == 0;
}
