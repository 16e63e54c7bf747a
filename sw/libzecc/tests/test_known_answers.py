"""The self-test's signatures, held against OpenSSL."""

import pytest
from asn1crypto import algos

from zecc_hw.curves import CURVES
from zecc_tools.generate.answers import all_answers
from zecc_tools.generate.c_values import form_name
from zecc_tools.testkit import openssl


def curves(*forms):
    names = [name for name, curve in CURVES.items() if form_name(curve) in forms]
    return pytest.mark.parametrize("curve", [CURVES[name] for name in names], ids=names)


@curves("BINARY", "WEIERSTRASS")
def test_openssl_accepts_the_ecdsa_answer(curve):
    answer = all_answers(curve)
    signature = algos.DSASignature.from_p1363(answer["signature"]).dump()
    key = openssl.public_der(curve, answer["own"])
    assert openssl.verifies(curve, key, signature, curve.name.encode())


@curves("EDWARDS")
def test_openssl_gives_the_eddsa_answer(curve):
    answer = all_answers(curve)
    key = openssl.private_der(curve, int.from_bytes(answer["scalar"], "little"))
    assert openssl.run("pkey", "-pubout", "-outform", "DER", data=key).endswith(answer["own"])
    assert openssl.sign(curve, key, curve.name.encode()) == answer["signature"]
