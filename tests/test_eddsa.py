"""Ed25519 and Ed448 at their edges, on z7020."""

import hashlib
from itertools import count

import pytest

import zecc
from support.signer import is_valid, on
from zecc_tools.testkit import openssl

both_curves = on("Ed25519", "Ed448")


def encode(curve, y, sign=0):
    return (y | sign << 8 * curve.private_bytes - 1).to_bytes(curve.private_bytes, "little")


def y_with_no_point(curve):
    def x_squared(y):
        return (y * y - 1) * pow(curve.b * y * y - curve.a, -1, curve.p)

    return next(y for y in count(2) if pow(x_squared(y), curve.p // 2, curve.p) != 1)


def bad_encodings(curve):
    found = {
        "y = p": encode(curve, curve.p),
        "y = p + 1": encode(curve, curve.p + 1),
        "x = 0, with the sign set": encode(curve, 1, sign=1),
        "no x": encode(curve, y_with_no_point(curve)),
    }
    if curve.name == "Ed448":
        found["a spare bit set"] = encode(curve, curve.gy | 1 << 448, curve.gx & 1)
    return found


@both_curves
def test_changed_signatures_are_invalid(signer):
    curve, key = signer.curve, signer.key(7)
    signature, length = signer.sign(key, b"message"), curve.private_bytes
    r, s = signature[:length], int.from_bytes(signature[length:], "little")
    bad = {
        "S + n": r + encode(curve, s + curve.order),
        "S = n": r + encode(curve, curve.order),
        "the top bit of S": r + encode(curve, s, sign=1),
        "-R": r[:-1] + bytes([r[-1] ^ 0x80]) + signature[length:],
        "a high bit of R": r[:-1] + bytes([r[-1] ^ 0x01]) + signature[length:],
        "R with no x": bad_encodings(curve)["no x"] + signature[length:],
        "short": signature[:-1],
        "long": signature + b"\0",
        "empty": b"",
    }
    verify = key.public_key().verify
    assert is_valid(verify, signature, b"message")
    assert not is_valid(verify, signature, b"massage")
    assert [name for name, data in bad.items() if is_valid(verify, data, b"message")] == []


@on("Ed25519")
def test_only_the_canonical_encoding_of_r_is_valid(signer):
    """With R the identity, S = H(R, A, M) * a satisfies the equation however R is written."""
    curve, seed = signer.curve, bytes(32)
    public = signer.key(seed).public_key()
    a = int.from_bytes(hashlib.sha512(seed).digest()[:32], "little") & (1 << 254) - 8 | 1 << 254
    for y, sign, valid in ((1, 0, True), (1, 1, False), (curve.p + 1, 0, False)):
        r = encode(curve, y, sign)
        challenge = int.from_bytes(hashlib.sha512(r + public.point() + b"m").digest(), "little")
        signature = r + encode(curve, challenge * a % curve.order)
        assert openssl.verifies(curve, public.public_bytes(), signature, b"m") == valid
        assert is_valid(public.verify, signature, b"m") == valid


@both_curves
def test_a_badly_encoded_key_is_never_an_invalid_signature(signer):
    for point in bad_encodings(signer.curve).values():
        for signature in (bytes(2 * signer.curve.private_bytes), b"junk"):
            with pytest.raises(zecc.InvalidPoint):
                signer.public(point).verify(signature, b"message")


@on("Ed448")
def test_a_context_binds_the_signature(signer):
    key, context = signer.key(7), bytes(range(255))
    signature = signer.sign(key, b"message", context=context)
    assert is_valid(key.public_key().verify, signature, b"message", context=context)
    assert not is_valid(key.public_key().verify, signature, b"message")
    with pytest.raises(zecc.InputError, match="255 bytes"):
        key.sign(b"message", context=context + b"!")


@both_curves
def test_generated_keys_are_openssls(signer):
    key = signer.device.generate_key(signer.curve.name)
    assert openssl.public(key.private_bytes()) == key.public_key().public_bytes()
    assert signer.sign(key, b"m") == openssl.sign(signer.curve, key.private_bytes(), b"m")


@on("Ed25519")
def test_signing_computes_the_public_key_once(signer):
    key = signer.key(7)
    _, derive = signer.counted(signer.device.generate_key, "Ed25519")
    (_, first), (_, second) = (signer.counted(key.sign, b"message") for _ in range(2))
    assert first == derive + second
    assert signer.counted(signer.key(7).public_key)[1] == derive


@both_curves
def test_what_these_curves_lack_is_refused_by_name(signer):
    curve, device, key = signer.curve, signer.device, signer.key(7)
    length, generator = curve.private_bytes, signer.public(device.curve(curve.name).generator)
    assert generator.point() == generator.point(compressed=True)
    assert generator.point() == encode(curve, curve.gy, curve.gx & 1)
    assert (generator.y, hasattr(generator, "x")) == (curve.gy, False)
    assert f"{curve.gy:x}" in repr(generator)
    refusals = [
        (lambda: signer.key(bytes(length - 1)), "wrong length"),
        (lambda: signer.public(bytes(length + 1)), "wrong length"),
        (lambda: signer.key(256**length), f"{length} unsigned bytes"),
        (lambda: device.mul(curve.name, 5), "needs a Weierstrass curve"),
        (lambda: key.exchange(generator), "only signatures"),
        (lambda: key.private_bytes(layout="sec1"), "no SEC 1 layout"),
        (lambda: key.sign(b"", hash="sha512"), "no choice of hash"),
        (lambda: key.sign_digest(bytes(32)), "the message itself"),
        (lambda: key.sign(b"", extra=b"x"), "no extra randomness"),
    ]
    for call, cause in refusals:
        with pytest.raises(zecc.InputError, match=cause):
            call()


@both_curves
def test_a_key_outside_the_subgroup_is_judged_with_no_cofactor(signer):
    """The key has order 2, so R = G and S = 1 are valid just when the reduced hash is even."""
    curve, outcomes = signer.curve, set()
    key, r = encode(curve, curve.p - 1), encode(curve, curve.gy, curve.gx & 1)
    for message in (bytes([byte]) for byte in range(5)):
        if curve.name == "Ed448":
            digest = hashlib.shake_256(b"SigEd448\0\0" + r + key + message).digest(114)
        else:
            digest = hashlib.sha512(r + key + message).digest()
        even = int.from_bytes(digest, "little") % curve.order % 2 == 0
        if even not in outcomes:
            assert is_valid(signer.public(key).verify, r + encode(curve, 1), message) == even
        outcomes.add(even)
    assert outcomes == {False, True}
