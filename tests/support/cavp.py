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


def key_agreements(curve):
    """The validity tests of SP 800-56A's primitive."""
    letter = {"P-192": "A", "P-224": "B", "P-256": "C", "P-384": "D", "P-521": "E"}[curve]
    paths = (f"ECDH/KASValidityTest_ECCStaticUnified_NOKC_ZZOnly_{r}.fax" for r in ("init", "resp"))
    return [record for p in paths for record in _sections(p, r"^\[E(\w) - .*", letter, "dsIUT")]


def all_records(path):
    found = _paragraphs(_text(path), "COUNT")
    assert found, f"{path} has no vectors"
    return found
