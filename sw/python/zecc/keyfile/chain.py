"""Finds the leaves among certificates, by names and key identifiers. No signature is checked."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from asn1crypto import core

from zecc.keyfile import der

_EXTENSIONS = 0xA3
_SUBJECT_KEY_IDENTIFIER = core.ObjectIdentifier("2.5.29.14").contents
_AUTHORITY_KEY_IDENTIFIER = core.ObjectIdentifier("2.5.29.35").contents


class _AuthorityKeyIdentifier(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar[Any] = [
        ("key_identifier", core.OctetString, {"implicit": 0, "optional": True}),
        ("issuer", core.Sequence, {"implicit": 1, "optional": True}),
        ("serial_number", core.Integer, {"implicit": 2, "optional": True}),
    ]


class _Certificate(NamedTuple):
    key: bytes  # its SubjectPublicKeyInfo
    subject: bytes
    issuer: bytes
    key_id: bytes | None
    issuer_key_id: bytes | None

    def has_issued(self, other: "_Certificate") -> bool:
        ids_differ = self.key_id and other.issuer_key_id and self.key_id != other.issuer_key_id
        return self.subject == other.issuer and not ids_differ and self.key != other.key


def _extension(data: bytes, extensions: list[der.Outline], oid: bytes, spec: Any) -> Any:
    for extension in extensions:
        name, *_, value = (data[part.start : part.end] for part in extension.children)
        if name == oid:
            return der.load(spec, value)
    return None


def _parse(data: bytes, *, with_ids: bool) -> _Certificate:
    """Only what is needed is parsed, since certificates in use break many a rule."""
    fields = der.outline(data).children[0].children
    _, issuer, _, subject, key = (f for f in fields if f.tag == der.SEQUENCE)
    has_extensions = with_ids and fields[-1].tag == _EXTENSIONS
    extensions = fields[-1].children[0].children if has_extensions else []
    key_id = _extension(data, extensions, _SUBJECT_KEY_IDENTIFIER, core.OctetString)
    authority = _extension(data, extensions, _AUTHORITY_KEY_IDENTIFIER, _AuthorityKeyIdentifier)
    return _Certificate(
        data[subject.end : key.end],
        data[subject.start : subject.end],
        data[issuer.start : issuer.end],
        None if key_id is None else key_id.native,
        None if authority is None else authority["key_identifier"].native,
    )


def leaf_keys(certificates: Sequence[bytes]) -> list[bytes]:
    """Return the public key of each certificate that is not above a leaf. One chain gives one."""
    parsed = [_parse(data, with_ids=len(certificates) > 1) for data in certificates]
    leaves = [c for c in parsed if not any(c.has_issued(other) for other in parsed)]
    reached, rest = list(leaves), set(parsed) - set(leaves)
    for child in reached:  # it grows while it is walked
        parents = {c for c in rest if c.has_issued(child)}
        reached += parents
        rest -= parents
    return [c.key for c in (*leaves, *rest)]
