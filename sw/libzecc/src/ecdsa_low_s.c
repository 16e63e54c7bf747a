/* (r, s) and (r, n - s) are both valid, but libsecp256k1, and so most software on secp256k1, takes
 * only the one with the lower s. */
#include <string.h>

#include "ecdsa.h"

#define LOW_S_CURVE "secp256k1"

/* A user's own curve counts if it has that curve's order, whatever its name. */
static int wants_low_s(const zecc_curve *curve)
{
    if (curve->id != ZECC_CUSTOM_CURVE_ID)
        return strlen(curve->name) == strlen(LOW_S_CURVE) &&
               memcmp(curve->name, LOW_S_CURVE, strlen(LOW_S_CURVE)) == 0;
    const zecc_curve *named = zecc_curve_find(LOW_S_CURVE);
    return curve->order_bytes == named->order_bytes &&
           memcmp(curve->order, named->order, named->order_bytes) == 0;
}

void zecc_ecdsa_lower_s(zecc_ecdsa_signature *signature, const zecc_curve *curve)
{
    if (!wants_low_s(curve))
        return;
    zecc_int s, negative;
    zecc_int_read(&s, signature->s, curve->order_bytes);
    zecc_int_read(&negative, curve->order, curve->order_bytes);
    zecc_int_sub(&negative, &negative, &s);
    const uint32_t is_high = zecc_opaque(0u - (uint32_t)zecc_int_below(&negative, &s));
    for (size_t i = 0; i < COUNT(s.word); i++)
        s.word[i] ^= (s.word[i] ^ negative.word[i]) & is_high;
    zecc_int_write(signature->s, curve->order_bytes, &s);
    zecc_wipe(&s, sizeof s);
    zecc_wipe(&negative, sizeof negative);
}
