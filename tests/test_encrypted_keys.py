import codecs
import contextlib
import os
from pathlib import Path

import pytest
from asn1crypto import core, parser

import zecc
from support import cli, terminal
from zecc import keyfile
from zecc_hw.curves import CURVES
from zecc_tools.testkit import openssl

PASSPHRASE = "pass wörd"
SEC1 = openssl.run("ec", data=openssl.private_der(CURVES["B-233"], 12345))
PLAIN = openssl.run("pkey", data=SEC1)
ECDH = ("ecdh", "--profile", "fast233", "locked", "bob.pub")


def encrypted(how, private=PLAIN):
    return openssl.run(*how.split(), "-passout", f"pass:{PASSPHRASE}", data=private)


def read(data, passphrase=PASSPHRASE):
    return keyfile.read_private(data, passphrase=passphrase and passphrase.encode())


@pytest.mark.parametrize(
    "how",
    [
        "pkcs8 -topk8",
        "pkcs8 -topk8 -outform DER",
        "pkcs8 -topk8 -v2 aes128 -v2prf hmacWithSHA1",
        "pkcs8 -topk8 -v2 aes192 -v2prf hmacWithSHA512 -iter 1",
        "pkcs8 -topk8 -v2 des3",
        "pkcs8 -topk8 -scrypt",
        "pkcs8 -topk8 -scrypt -v2 des3 -scrypt_N 16 -scrypt_p 2 -outform DER",
        "ec -aes128",
        "ec -aes192 -text",
        "ec -aes256 -param_enc explicit",
        "ec -des3",
    ],
)
def test_the_ways_that_openssl_encrypts(how):
    data = encrypted(how)
    assert read(data) == keyfile.read_private(PLAIN)
    with pytest.raises(zecc.PassphraseNeeded, match="encrypted"):
        read(data, None)
    with pytest.raises(zecc.WrongPassphrase, match="wrong"):
        read(data, "other")


@pytest.mark.parametrize("name", ["Ed25519", "Ed448", "X25519", "P-521"])
def test_other_curves(name):
    private = openssl.generate(CURVES[name])
    assert read(encrypted("pkey -aes256", private)) == keyfile.read_private(private)


def test_a_passphrase_is_text_or_bytes_and_may_be_empty(fast233):
    empty = openssl.run("pkcs8", "-topk8", "-passout", "pass:", data=PLAIN)
    locked = encrypted("pkey -aes128")
    cases = ((locked, PASSPHRASE), (locked, bytearray(PASSPHRASE.encode())), (empty, ""))
    for data, passphrase in (*cases, (PLAIN, "not needed")):
        assert fast233.load_private_key(data, passphrase).public_key() == fast233.mul("b233", 12345)


def test_traditional_headers_survive_an_editor():
    text = encrypted("ec -aes256").decode()
    for changed in (
        text.replace("\n", "\r\n"),
        text.replace("\n", "\n  "),
        text.replace("\n\n", "\n"),
    ):
        assert read(changed.encode("utf-16")) == keyfile.read_private(PLAIN)


def test_padding_that_looks_right_is_still_a_wrong_passphrase():
    data = encrypted("ec -aes128")
    for i in range(1500):
        with pytest.raises(zecc.WrongPassphrase):
            read(data, f"guess {i}")


def sequence(*parts):
    return parser.emit(0, 1, 16, b"".join(parts))


def with_costs(kdf, *costs, salt=8, iv=16, data=32):
    def method(oid, parameters):
        return sequence(core.ObjectIdentifier(oid).dump(), parameters)

    def zeros(length):
        return core.OctetString(bytes(length)).dump()

    oid = {"pbkdf2": "1.2.840.113549.1.5.12", "scrypt": "1.3.6.1.4.1.11591.4.11"}[kdf]
    derivation = method(oid, sequence(zeros(salt), *(core.Integer(c).dump() for c in costs)))
    cipher = method("2.16.840.1.101.3.4.1.2", zeros(iv))
    return sequence(method("1.2.840.113549.1.5.13", sequence(derivation, cipher)), zeros(data))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (with_costs("pbkdf2", 1), "passphrase is wrong"),
        (with_costs("pbkdf2", 5_000_001), "too many iterations"),
        (with_costs("pbkdf2", 1 << 200), "too many iterations"),
        (with_costs("pbkdf2", 0), "no valid salt or cost"),
        (with_costs("pbkdf2", 1, salt=2000), "salt is too long"),
        (with_costs("pbkdf2", 1, iv=8), "whole blocks"),
        (with_costs("pbkdf2", 1, data=0), "whole blocks"),
        (with_costs("pbkdf2", 1, data=33), "whole blocks"),
        (with_costs("scrypt", 1 << 20, 8, 1), "too much memory"),
        (with_costs("scrypt", 1 << 14, 8, 100), "too much work"),
        (with_costs("scrypt", 2, 1, 1 << 20), "too much work"),
        (with_costs("scrypt", 1000, 8, 1), "power of two"),
        (with_costs("scrypt", 16, -8, -1), "no valid salt or cost"),
        (with_costs("scrypt", 16), "malformed field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_costly_and_damaged_parameters_are_refused(data, cause):
    with pytest.raises(zecc.InvalidKeyFile, match=cause):
        read(data)


@pytest.mark.parametrize("how", ["-iter 1", "-scrypt -scrypt_N 2 -scrypt_r 1"])
def test_damage_never_escapes_as_another_exception(how):
    der = encrypted(f"pkcs8 -topk8 -outform DER {how}")
    for position in range(len(der)):
        with pytest.raises(zecc.InvalidKeyFile):
            read(der[:position])
        for flip in (1, 0x20):
            with contextlib.suppress(zecc.InputError):
                changed = der[:position] + bytes([der[position] ^ flip]) + der[position + 1 :]
                assert isinstance(read(changed)[0], zecc.Curve)


@pytest.fixture
def secret(keys, monkeypatch):
    monkeypatch.delenv("ZECC_PASSPHRASE", raising=False)
    Path("locked").write_bytes(encrypted("pkey -aes256", Path("alice.pem").read_bytes()))
    return keys


@pytest.mark.parametrize(
    "contents",
    [
        PASSPHRASE.encode(),
        codecs.BOM_UTF8 + f"{PASSPHRASE}\r\nsecond line\r\n".encode(),
        f"{PASSPHRASE}\r\n".encode("utf-16"),
    ],
    ids=["bare", "bom-crlf", "utf-16"],
)
def test_a_passphrase_from_a_file(secret, contents):
    Path("word").write_bytes(contents)
    assert cli.output(*ECDH, "--passphrase-file", "word") == secret + "\n"


def test_the_file_that_openssl_encrypted_with_works(secret):
    Path("word").write_bytes(b"windows\r\n")
    openssl.run("pkey", "-in", "alice.pem", "-aes128", "-passout", "file:word", "-out", "locked")
    assert cli.output(*ECDH, "--passphrase-file", "word") == secret + "\n"


def test_a_passphrase_from_the_environment(secret, monkeypatch):
    monkeypatch.setenv("ZECC_PASSPHRASE", PASSPHRASE)
    assert cli.output(*ECDH) == secret + "\n"
    monkeypatch.setenv("OTHER", "wrong")
    assert cli.error(*ECDH, "--passphrase-env", "OTHER") == "zecc: locked: the passphrase is wrong"
    assert "$UNSET is not set" in cli.error(*ECDH, "--passphrase-env", "UNSET")


def test_a_passphrase_from_the_terminal(secret):
    status, shown = terminal.run(*ECDH, typed=f"{PASSPHRASE}\n".encode())
    assert (status, shown.split()) == (0, ["Passphrase", "for", "locked:", secret])
    status, shown = terminal.run(*ECDH, typed=b"\x04")
    assert (status, "--passphrase-file" in shown) == (2, True)
    with Path("locked").open("rb") as key:
        arguments = (*ECDH[:3], "-", "bob.pub")
        status, shown = terminal.run(*arguments, typed=f"{PASSPHRASE}\n".encode(), stdin=key)
    assert (status, secret in shown) == (0, True)


def test_with_no_passphrase_it_does_not_wait(secret):
    silent, held_open = os.pipe()
    try:
        assert "--passphrase-file" in cli.error(*ECDH, stdin=silent)
        status, shown = terminal.run(*ECDH, stdin=silent)
        assert (status, "Passphrase" in shown) == (2, False)
    finally:
        os.close(silent)
        os.close(held_open)
    assert "/dev/zero: the file is too large" in cli.error(*ECDH, "--passphrase-file", "/dev/zero")
