"""NIST CAVP response files, and others in their layout, from the cryptography-vectors package."""

import re

import cryptography_vectors


def _text(path):
    with cryptography_vectors.open_vector_file(f"asymmetric/{path}", "r") as file:
        return file.read()


def _paragraphs(text, key):
    found = (
        dict(re.findall(r"^(\w+) = (.*?)\s*$", paragraph, flags=re.MULTILINE))
        for paragraph in re.split(r"\n\s*\n", text)
    )
    return [record for record in found if key in record]


def _sections(path, heading, name, key):
    pieces = re.split(heading, _text(path), flags=re.MULTILINE)
    bodies = (body for title, body in zip(pieces[1::2], pieces[2::2], strict=True) if title == name)
    found = [record for body in bodies for record in _paragraphs(body, key)]
    assert found, f"{path} has no vectors for {name}"
    return found


def records(path, curve):
    """The records of every section of an ECDSA file that is about this curve."""
    return _sections(f"ECDSA/{path}", r"^\[([PKB]-\d+)[^\]]*\]", curve, "Qx")


def signatures(path, curve):
    """The records of SigGen or SigVer on a curve, each with the name of its "Hash"."""
    title = "K-256" if curve == "secp256k1" else curve
    pieces = re.split(r"^\[([PKB]-\d+)(?:,(SHA-\d+))?\]", _text(f"ECDSA/{path}"), flags=re.M)
    found = [
        record | {"Hash": (hash_name or "SHA-1").replace("-", "").lower()}
        for name, hash_name, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True)
        if name == title
        for record in _paragraphs(body, "Msg")
    ]
    assert found, f"{path} has no vectors for {curve}"
    return found


def rfc_6979(curve):
    """The private key's PEM, and the records that sign with it."""
    text = _text("ECDSA/RFC6979/evppkey_ecdsa_rfc6979.txt")
    (key,) = re.findall(rf"^PrivateKey={curve}_PRIV\n(.*?\n)\n", text, flags=re.M | re.S)
    found = [r for r in _paragraphs(text, "DigestSign") if r["Key"] == f"{curve}_PRIV"]
    assert len(found) == 10
    return key.encode(), found


def rfc_8032(curve):
    """Tuples of private key, public key, message, context and signature."""
    if curve == "Ed448":
        names = ("SECRET", "PUBLIC", "MESSAGE", "CONTEXT", "SIGNATURE")
        rows = [[r.get(name, "") for name in names] for r in all_records("Ed448/rfc8032.txt")]
    else:  # the file from which the RFC takes its first vectors
        lines = (line.split(":") for line in _text("Ed25519/sign.input").split())
        rows = [(key[:64], pub, text, "", signed[:128]) for key, pub, text, signed, _ in lines]
    return [tuple(map(bytes.fromhex, row)) for row in rows]


def key_agreements(curve):
    """The validity tests of SP 800-56A's primitive."""
    letter = {"P-192": "A", "P-224": "B", "P-256": "C", "P-384": "D", "P-521": "E"}[curve]
    paths = (f"ECDH/KASValidityTest_ECCStaticUnified_NOKC_ZZOnly_{r}.fax" for r in ("init", "resp"))
    return [record for p in paths for record in _sections(p, r"^\[E(\w) - .*", letter, "dsIUT")]


def all_records(path):
    found = _paragraphs(_text(path), "COUNT")
    assert found, f"{path} has no vectors"
    return found
