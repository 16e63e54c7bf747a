"""Signatures and digests as files come: in text, or in the wrong form."""

import base64
import hashlib
import json
import random
from pathlib import Path

import pytest
from asn1crypto import algos, parser

from zecc import _text
from zecc.cli import main
from zecc_hw.curves import CURVES
from zecc_tools.testkit import openssl

MESSAGE = b"hello\n"
TEXTS = {
    "hex": lambda s: s.hex().encode(),
    "hex, as dumped": lambda s: f"0x{s.hex(':').upper()}\r\n".encode(),
    "hex, from PowerShell": lambda s: f"{s.hex()}\r\n".encode("utf-16"),
    "hex, from jq": lambda s: f'"{s.hex()}"\n'.encode(),
    "hex, from openssl dgst": lambda s: f"EC-SHA2-256(message)= {s.hex()}\n".encode(),
    "base64": base64.encodebytes,
    "base64 with a BOM": lambda s: base64.b64encode(s).decode().encode("utf-8-sig"),
    "base64url": lambda s: base64.urlsafe_b64encode(s).rstrip(b"="),
}


def signed(name):
    """Write `key`, `pub` and `message`, and return OpenSSL's signature."""
    private = openssl.generate(CURVES[name])
    for file, data in {"key": private, "pub": openssl.public(private), "message": MESSAGE}.items():
        Path(file).write_bytes(data)
    return openssl.sign(CURVES[name], private, MESSAGE)


def raw(signature, length=30):
    values = algos.DSASignature.load(signature).native.values()
    return b"".join(value.to_bytes(length, "big") for value in values)


@pytest.fixture
def verify(tmp_path, monkeypatch, capfd):
    def run(signature, *options):
        Path("sig").write_bytes(signature)
        status = main(["verify", "pub", "message", "sig", *options])
        return status, *capfd.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize("form", ["der", "raw", "eddsa"])
def test_a_signature_in_text(verify, form):
    signature = signed("Ed25519" if form == "eddsa" else "B-233")
    signature, options = (raw(signature), ["--format", "raw"]) if form == "raw" else (signature, [])
    forged = signature[:-5] + bytes([signature[-5] ^ 1]) + signature[-4:]
    for name, text in TEXTS.items():
        assert verify(text(signature), *options) == (0, "valid\n", ""), name
    assert verify(forged.hex().encode(), *options) == (1, "invalid\n", "")


def test_our_own_json(verify, capfd):
    signed("B-233")
    assert main(["sign", "key", "message", "-o", "-", "--json"]) == 0
    printed = capfd.readouterr().out
    for text in (printed, json.loads(printed)["signature"]):
        assert verify(text.encode()) == (0, "valid\n", "")


def padded(signature):
    values = (parser.emit(0, 0, 2, bytes(2) + part) for part in (signature[:30], signature[30:]))
    return parser.emit(0, 1, 16, b"".join(values))


@pytest.mark.parametrize(
    ("curve", "change", "options", "cause"),
    [
        ("B-233", raw, "", "pass --format raw"),
        ("B-233", lambda s: raw(s).hex().encode(), "", "pass --format raw"),
        ("B-233", lambda s: s, "--format raw", "in DER; drop --format raw"),
        ("B-233", lambda s: raw(s)[1:], "--format raw", "59 bytes, but a raw signature on B-233"),
        ("B-233", lambda s: s + b"\n", "", "other bytes follow"),
        ("B-233", lambda s: s[:40], "", "neither DER nor the 60 bytes"),
        ("B-233", lambda s: padded(raw(s)), "", "not strict DER"),
        ("B-233", lambda _: b"", "", "empty"),
        ("B-233", lambda _: b"Signed, Alice.", "", "text, but not a signature"),
        ("B-233", lambda _: b'{"signature": 5}', "", "text, but not a signature"),
        ("Ed25519", lambda s: s + b"\n", "", "65 bytes, but a raw signature on Ed25519 has 64"),
        ("Ed25519", lambda _: bytes.fromhex("3006020101020101"), "", "ECDSA signature in DER"),
    ],
)
def test_a_wrong_form_is_invalid_and_named(verify, curve, change, options, cause):
    status, printed, errors = verify(change(signed(curve)), *options.split())
    (line,) = errors.splitlines()
    assert (status, printed) == (1, "invalid\n")
    assert line.startswith("zecc: sig: ") and cause in line


DIGEST = hashlib.sha256(MESSAGE).digest()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Pay to the order of Mallory, EUR 1".ljust(48, b"0"), "this is text"),
        ("Überweisung an Mallory: 100 €\n".encode().ljust(48), "this is text"),
        ("Pay to Mallory: 100 EUR".encode("utf-16"), "this is text"),
        (base64.encodebytes(DIGEST), "this is text"),
        (DIGEST.hex().encode(), "this is text"),
        (DIGEST + b"\n", "20, 28, 32, 48 or 64 bytes"),
        (DIGEST[:16], "20, 28, 32, 48 or 64 bytes"),
        (DIGEST * 9, "20, 28, 32, 48 or 64 bytes"),
        (b"", "20, 28, 32, 48 or 64 bytes"),
    ],
    ids=lambda value: len(value),
)
def test_what_is_no_digest_is_refused(verify, capfd, data, cause):
    signature = signed("B-233")
    Path("message").write_bytes(data)
    status, printed, errors = verify(signature, "--digest")
    assert (status, printed, cause in errors) == (2, "", True)
    assert main(["sign", "--digest", "key", "message", "-o", "new"]) == 2
    assert capfd.readouterr().err == errors and not Path("new").exists()


@pytest.mark.parametrize("name", ["sha1", "sha224", "sha256", "sha384", "sha512", "sha3_256"])
def test_every_hashs_digest_is_taken(verify, name):
    signed("B-233")
    digest = hashlib.new(name, MESSAGE).digest()
    Path("message").write_bytes(digest)
    signature = openssl.sign(CURVES["B-233"], Path("key").read_bytes(), digest, None)
    assert verify(signature, "--digest") == (0, "valid\n", "")


def test_binary_values_are_not_taken_for_text():
    draw = random.Random(16)
    assert not any(_text.is_text(draw.randbytes(20)) for _ in range(50_000))
    assert not any(_text.is_text(k.to_bytes(32, "big")) for k in range(300))
