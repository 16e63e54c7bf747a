"""The self-test's signatures, held against OpenSSL."""

import pytest
from asn1crypto import algos, core, parser

from zecc_hw.curves import CURVES
from zecc_tools.generate.answers import all_answers
from zecc_tools.generate.c_values import form_name
from zecc_tools.testkit import openssl


def curves(*forms):
    names = [name for name, curve in CURVES.items() if form_name(curve) in forms]
    return pytest.mark.parametrize("curve", [CURVES[name] for name in names], ids=names)


def sequence(*parts):
    return parser.emit(0, 1, 16, b"".join(parts))


@curves("BINARY", "WEIERSTRASS")
def test_openssl_accepts_the_ecdsa_answer(curve, tmp_path):
    answer, key, signature = all_answers(curve), tmp_path / "key", tmp_path / "signature"
    key.write_bytes(openssl.public_der(curve, answer["own"]))
    signature.write_bytes(algos.DSASignature.from_p1363(answer["signature"]).dump())
    options = ("-sha256", "-keyform", "DER", "-verify", key, "-signature", signature)
    assert openssl.run("dgst", *options, data=curve.name.encode()) == b"Verified OK\n"


@curves("EDWARDS")
def test_openssl_gives_the_eddsa_answer(curve, tmp_path):
    answer, key, message = all_answers(curve), tmp_path / "key", tmp_path / "message"
    algorithm = sequence(core.ObjectIdentifier(curve.oid).dump())
    octets = core.OctetString(core.OctetString(answer["scalar"]).dump()).dump()
    key.write_bytes(sequence(core.Integer(0).dump(), algorithm, octets))
    message.write_text(curve.name)
    public = openssl.run("pkey", "-inform", "DER", "-in", key, "-pubout", "-outform", "DER")
    assert public.endswith(answer["own"])
    options = ("-sign", "-rawin", "-keyform", "DER", "-inkey", key, "-in", message)
    assert openssl.run("pkeyutl", *options) == answer["signature"]
