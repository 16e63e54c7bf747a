/* Prints what mbedTLS's classic API makes of good and bad input on the curve named. With the
 * adapter and without it, the text must be the same. */
#define MBEDTLS_ALLOW_PRIVATE_ACCESS

#include <mbedtls/ecdh.h>
#include <mbedtls/ecdsa.h>

#include "../../../../drivers/tests/check.h"

#define MUST(call) ((call) == 0 ? (void)0 : abort())
/* Each call has a new source, since only mbedTLS's own arithmetic draws for blinding. */
#define RANDOM(seed)                                                                               \
    seeded, &(uint64_t)                                                                            \
    {                                                                                              \
        seed                                                                                       \
    }

static mbedtls_ecp_group group;
static mbedtls_ecp_point ours, theirs, point;
static mbedtls_mpi d, other, number, r, s;
static int on_secp256k1;

static void print(const mbedtls_mpi *value)
{
    char text[200];
    size_t length;
    MUST(mbedtls_mpi_write_string(value, 16, text, sizeof text, &length));
    printf(" %s", text);
}

static void show(const char *what, int ret, const mbedtls_mpi *first, const mbedtls_mpi *second)
{
    printf("%s: %#x", what, (unsigned)-ret);
    if (ret == 0 && first)
        print(first);
    if (ret == 0 && second)
        print(second);
    putchar('\n');
}

static void agree(const char *what, const mbedtls_mpi *key, const mbedtls_ecp_point *peer)
{
    show(what, mbedtls_ecdh_compute_shared(&group, &r, peer, key, RANDOM(1)), &r, NULL);
}

/* Only the adapter has this. */
extern int zecc_mbedtls_is_hardened(void) __attribute__((weak));

/* The adapter signs with the low s on secp256k1. Stock mbedTLS does not, so its s is lowered here.
 */
static void show_signature(const char *what, int ret)
{
    if (ret == 0 && on_secp256k1 && !zecc_mbedtls_is_hardened) {
        MUST(mbedtls_mpi_sub_mpi(&number, &group.N, &s));
        if (mbedtls_mpi_cmp_mpi(&number, &s) < 0)
            MUST(mbedtls_mpi_copy(&s, &number));
    }
    show(what, ret, &r, &s);
}

static void sign(const char *what, const mbedtls_mpi *key, const uint8_t *digest, size_t length)
{
    show_signature(what, mbedtls_ecdsa_sign(&group, &r, &s, key, digest, length, RANDOM(2)));
}

static void verify(const char *what, const mbedtls_ecp_point *key, const uint8_t *digest,
                   size_t length)
{
    show(what, mbedtls_ecdsa_verify(&group, digest, length, key, &r, &s), NULL, NULL);
}

static void keys(void)
{
    show("public key", mbedtls_ecdh_gen_public(&group, &d, &ours, RANDOM(3)), &ours.X, &ours.Y);
    MUST(mbedtls_ecp_gen_keypair(&group, &other, &theirs, RANDOM(4)));
    agree("secret", &d, &theirs);
    MUST(mbedtls_ecp_copy(&point, &theirs));
    show("in place", mbedtls_ecp_mul(&group, &point, &d, &point, RANDOM(5)), &point.X, &point.Y);
    show("its z", 0, &point.Z, NULL);
    show("no random source", mbedtls_ecp_mul(&group, &point, &d, &ours, NULL, NULL), NULL, NULL);
}

static void bad_scalars(void)
{
    const mbedtls_mpi *scalars[] = {&number, &group.N, &r, &s};
    for (size_t i = 0; i < 4; i++) {
        MUST(mbedtls_mpi_lset(&number, 0));
        MUST(mbedtls_mpi_mul_int(&s, &group.P, 1 << 20));
        MUST(mbedtls_mpi_sub_mpi(&r, &number, &d));
        if (scalars[i] == &r && !mbedtls_ecdsa_can_do(group.id))
            continue; /* there, mbedTLS ignores the sign */
        MUST(mbedtls_mpi_copy(&other, scalars[i]));
        agree("bad scalar", &other, &theirs);
        sign("bad scalar", &other, (const uint8_t *)"x", 1);
    }
}

static void try_point(const char *what)
{
    agree(what, &d, &point);
    MUST(mbedtls_mpi_lset(&r, 5));
    MUST(mbedtls_mpi_lset(&s, 7));
    verify(what, &point, (const uint8_t *)"x", 1);
    MUST(mbedtls_ecp_copy(&point, &theirs));
}

static void odd_points(void)
{
    MUST(mbedtls_ecp_set_zero(&point));
    try_point("infinity");
    MUST(mbedtls_mpi_lset(&point.Z, 2));
    try_point("not affine");
    point.X.s = -1;
    try_point("negative");
    MUST(mbedtls_mpi_shift_l(&point.X, 64));
    try_point("too long");
    MUST(mbedtls_mpi_add_int(&point.X, &point.X, 1));
    try_point("next x");
    if (group.id != MBEDTLS_ECP_DP_CURVE25519) { /* whose parser never sets the top bit */
        MUST(mbedtls_mpi_add_mpi(&point.X, &point.X, &group.P));
        try_point("x + p");
    }
    for (int offset = -1; offset < 4; offset++) {
        MUST(mbedtls_mpi_add_int(&point.X, &group.P, offset));
        try_point("near p");
    }
    for (int x = 0; x < 2; x++) {
        MUST(mbedtls_mpi_lset(&point.X, x));
        MUST(mbedtls_mpi_lset(&point.Y, 0));
        try_point("near zero");
    }
    MUST(mbedtls_mpi_read_string(&point.X, 16,
                                 "b8495f16056286fdb1329ceb8d09da6ac49ff1fae35616aeb8413b7c7aebe0"));
    try_point("order 8 on X25519");
}

static void signatures(void)
{
    uint8_t digest[80];
    memset(digest, 0xff, sizeof digest); /* above n */
    const size_t lengths[] = {0, 20, sizeof digest};
    for (size_t i = 0; i < 3; i++) {
        sign("signature", &d, digest, lengths[i]);
        verify("valid", &ours, digest, lengths[i]);
    }
    const int ret =
        mbedtls_ecdsa_sign_det_ext(&group, &r, &s, &d, digest, 48, MBEDTLS_MD_SHA384, RANDOM(6));
    show_signature("deterministic", ret);
    verify("another digest", &ours, digest, 19);
    MUST(mbedtls_mpi_add_mpi(&s, &s, &group.N));
    verify("s + n", &ours, digest, 48);
    MUST(mbedtls_mpi_lset(&s, 0));
    verify("s = 0", &ours, digest, 48);
}

/* A group with no name is left to software. */
static void own_group(void)
{
    group.id = MBEDTLS_ECP_DP_NONE;
    for (uint8_t digest = 0; digest < 8; digest++)
        sign("own group", &d, &digest, 1);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    MUST(mbedtls_ecp_group_load(&group, mbedtls_ecp_curve_info_from_name(argv[1])->grp_id));
    on_secp256k1 = group.id == MBEDTLS_ECP_DP_SECP256K1;
    keys();
    bad_scalars();
    odd_points();
    signatures();
    if (on_secp256k1)
        own_group();
    return 0;
}
