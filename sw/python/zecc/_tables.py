"""Generated from the profile and curve tables in hw/zecc_hw by `make generate`. Do not edit."""

from typing import NamedTuple

DEFAULT_PROFILE = "z7020"
HARDENED_PROFILES = ('z7020', 'z7010')

PROFILE_CURVES: dict[str, tuple[str, ...]] = {
    "z7020": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571', 'P-256', 'P-384', 'P-521', 'secp256k1', 'brainpoolP256r1', 'brainpoolP384r1', 'brainpoolP512r1', 'X25519', 'X448', 'Ed25519', 'Ed448'),
    "z7010": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571', 'P-256', 'P-384', 'P-521', 'secp256k1', 'brainpoolP256r1', 'brainpoolP384r1', 'brainpoolP512r1', 'X25519', 'X448', 'Ed25519', 'Ed448'),
    "fast233": ('B-163', 'K-163', 'B-233', 'K-233'),
    "compact32": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571'),
    "compact16": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571'),
    "compact8": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571'),
    "serial163": ('B-163', 'K-163'),
    "hybrid233": ('B-233', 'K-233'),
    "edwards233": ('B-233', 'K-233'),
    "edwards233-fast": ('B-233', 'K-233'),
    "dsa256": ('P-256', 'secp256k1', 'brainpoolP256r1', 'X25519', 'Ed25519'),
    "dsa521": ('P-256', 'P-384', 'P-521', 'secp256k1', 'brainpoolP256r1', 'brainpoolP384r1', 'brainpoolP512r1', 'X25519', 'X448', 'Ed25519', 'Ed448'),
}


class Parameters(NamedTuple):
    """What a key file with explicit parameters holds, beyond a zecc.Curve."""

    modulus: int  # a prime, or a polynomial's bits
    a: int
    b: int
    sign: int  # of the generator, when it is compressed
    cofactor: int


CURVE_PARAMETERS = {
    "B-163": Parameters(0x800000000000000000000000000000000000000c9, 0x1, 0x20a601907b8c953ca1481eb10512f78744a3205fd, 1, 2),
    "K-163": Parameters(0x800000000000000000000000000000000000000c9, 0x1, 0x1, 1, 2),
    "B-233": Parameters(0x20000000000000000000000000000000000000004000000000000000001, 0x1, 0x66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad, 1, 2),
    "K-233": Parameters(0x20000000000000000000000000000000000000004000000000000000001, 0x0, 0x1, 0, 4),
    "B-283": Parameters(0x800000000000000000000000000000000000000000000000000000000000000000010a1, 0x1, 0x27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5, 1, 2),
    "K-283": Parameters(0x800000000000000000000000000000000000000000000000000000000000000000010a1, 0x0, 0x1, 0, 4),
    "B-409": Parameters(0x2000000000000000000000000000000000000000000000000000000000000000000000000000000008000000000000000000001, 0x1, 0x21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272822f6cd57a55aa4f50ae317b13545f, 1, 2),
    "K-409": Parameters(0x2000000000000000000000000000000000000000000000000000000000000000000000000000000008000000000000000000001, 0x0, 0x1, 1, 4),
    "B-571": Parameters(0x80000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000425, 0x1, 0x2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8efa59332be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a, 1, 2),
    "K-571": Parameters(0x80000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000425, 0x0, 0x1, 0, 4),
    "P-256": Parameters(0xffffffff00000001000000000000000000000000ffffffffffffffffffffffff, 0xffffffff00000001000000000000000000000000fffffffffffffffffffffffc, 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b, 1, 1),
    "P-384": Parameters(0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff, 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffc, 0xb3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef, 1, 1),
    "P-521": Parameters(0x1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff, 0x1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc, 0x51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00, 0, 1),
    "secp256k1": Parameters(0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f, 0x0, 0x7, 0, 1),
    "brainpoolP256r1": Parameters(0xa9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377, 0x7d5a0975fc2c3057eef67530417affe7fb8055c126dc5c6ce94a4b44f330b5d9, 0x26dc5c6ce94a4b44f330b5d9bbd77cbf958416295cf7e1ce6bccdc18ff8c07b6, 1, 1),
    "brainpoolP384r1": Parameters(0x8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b412b1da197fb71123acd3a729901d1a71874700133107ec53, 0x7bc382c63d8c150c3c72080ace05afa0c2bea28e4fb22787139165efba91f90f8aa5814a503ad4eb04a8c7dd22ce2826, 0x4a8c7dd22ce28268b39b55416f0447c2fb77de107dcd2a62e880ea53eeb62d57cb4390295dbc9943ab78696fa504c11, 1, 1),
    "brainpoolP512r1": Parameters(0xaadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca703308717d4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3, 0x7830a3318b603b89e2327145ac234cc594cbdd8d3df91610a83441caea9863bc2ded5d5aa8253aa10a2ef1c98b9ac8b57f1117a72bf2c7b9e7c1ac4d77fc94ca, 0x3df91610a83441caea9863bc2ded5d5aa8253aa10a2ef1c98b9ac8b57f1117a72bf2c7b9e7c1ac4d77fc94cadc083e67984050b75ebae5dd2809bd638016f723, 0, 1),
}
