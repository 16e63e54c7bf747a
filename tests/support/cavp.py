"""NIST CAVP response files, from the cryptography-vectors package."""

import re

import cryptography_vectors


def records(path, curve):
    """The records of every section that is about this curve."""
    with cryptography_vectors.open_vector_file(f"asymmetric/ECDSA/{path}", "r") as file:
        text = file.read()
    pieces = re.split(r"^\[([PKB]-\d+)[^\]]*\]", text, flags=re.MULTILINE)
    sections = (
        body for name, body in zip(pieces[1::2], pieces[2::2], strict=True) if name == curve
    )
    found = [
        dict(re.findall(r"^(\w+) = (.*?)\s*$", paragraph, flags=re.MULTILINE))
        for section in sections
        for paragraph in re.split(r"\n\s*\n", section)
    ]
    found = [record for record in found if "Qx" in record]
    assert found, f"{path} has no vectors for {curve}"
    return found
