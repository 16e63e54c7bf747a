"""From a key file's contents to the one key that they hold. Nothing here uses the core."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from zecc.curves import Curve
from zecc.errors import Error, InputError, InvalidKeyFile, UnsupportedCurve
from zecc.keyfile import bare, chain, der, encrypted, jwk, openssh, pkcs12, pkix, scan
from zecc.keyfile.domain import UnknownOid
from zecc.keyfile.model import ForeignKey, Item, Kind, StoredKey
from zecc.keyfile.pkix import Encoding, Layout, write_private, write_public

__all__ = [
    "MAX_BYTES",
    "Contents",
    "Encoding",
    "Layout",
    "StoredKey",
    "different_keys",
    "read_private",
    "read_public",
    "write_private",
    "write_public",
]

Contents = bytes | bytearray | memoryview | str

MAX_BYTES = 1 << 20

_ENCRYPTED = {Kind.ENCRYPTED_PKCS8, Kind.ENCRYPTED_PEM, Kind.PKCS12}
_PRIVATE = {Kind.PKCS8, Kind.SEC1, Kind.OPENSSH_PRIVATE, Kind.JWK_PRIVATE, Kind.RSA_PRIVATE}
_PRIVATE |= {*_ENCRYPTED, Kind.BROKEN_PRIVATE}
_PUBLIC = set(Kind) - _PRIVATE - {Kind.OTHER}
_LONGEST_BARE_KEY = 145


def different_keys(role: str) -> InvalidKeyFile:
    return InvalidKeyFile(f"the file holds two different {role} keys; keep only the one you mean")


@contextmanager
def _parsing(kind: Kind) -> Iterator[None]:
    """Name a bad item, and the way out. asn1crypto raises many kinds of exception for bad data."""
    try:
        yield
    except encrypted.LegacyCipher as error:
        tool = "pkey -provider default -provider legacy -aes256"
        tool = "pkcs12 -legacy -nocerts -aes256" if kind is Kind.PKCS12 else tool
        command = f"openssl {tool} -in KEY -out NEW"
        raise InvalidKeyFile(f"{error}; convert it with `{command}`") from None
    except UnknownOid as error:
        options = "-ec_param_enc explicit -out NEW"
        command = f"openssl pkey {'-pubin ' * (kind is Kind.SPKI)}-in KEY {options}"
        if kind is Kind.CERTIFICATE:
            command = f"openssl x509 -pubkey -noout -in KEY | openssl pkey -pubin {options}"
        hint = f"if that is a known curve's other name, convert it with `{command}`"
        raise UnsupportedCurve(f"{error}; {hint}") from None
    except Error:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise InvalidKeyFile(f"it looks like {kind.value}, but has a malformed field") from None


def _contents(data: Contents) -> bytes:
    if isinstance(data, str):
        data = data.encode(errors="replace")
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError(
            f"pass a key file's contents, as bytes or str, not a {type(data).__name__}: "
            "path.read_bytes(), or the PEM that another library's key object exports"
        ) from None
    if view.nbytes > MAX_BYTES:
        raise InvalidKeyFile(f"the file is too large for a key: over {MAX_BYTES >> 20} MiB")
    return bytes(view)


def _no_key(data: Contents, value: bytes | None, found: list[Item], role: str) -> InvalidKeyFile:
    """Say what the file is instead. `value` is what it holds, if it is taken for a bare key."""
    for item in sorted(found, key=lambda item: item.kind is Kind.OTHER):
        if item.kind is Kind.OTHER:
            return InvalidKeyFile(f"the file holds no {role} key: it is {item.note}")
        if item.kind in (Kind.RSA_PRIVATE, Kind.RSA_PUBLIC):
            return InvalidKeyFile(f"this is {item.kind.value}, not an elliptic-curve key")
        if role == "private":
            return InvalidKeyFile(f"this is {item.kind.value}, but a private key is needed")
        way = "`zecc pubkey` makes one"
        if item.kind is Kind.PKCS12:
            way = "convert it with `openssl pkcs12 -nokeys -in KEY -out NEW`"
        what = item.kind.value if item.kind is Kind.PKCS12 else "a private key"
        return InvalidKeyFile(f"this is {what}, but a public key is needed; {way}")
    if value == b"":
        return InvalidKeyFile("the file is empty")
    hint = ""
    if value and len(value) <= _LONGEST_BARE_KEY:
        hint += "; if it is a bare key, name its curve with --curve (in Python, curve=)"
    if isinstance(data, str):
        hint += "; if it is a path, pass the file's contents"
    return InvalidKeyFile(f"not a key file: it is not PEM, DER, OpenSSH or JWK{hint}")


def _read(
    data: Contents, role: str, curve: Curve | None, parse: Callable[[list[Item]], list[StoredKey]]
) -> StoredKey:
    contents = _contents(data)
    found = scan.items(contents)
    if wanted := [i for i in found if i.kind in (_PRIVATE if role == "private" else _PUBLIC)]:
        for item in wanted:
            if item.kind in (Kind.BROKEN_PRIVATE, Kind.BROKEN_PUBLIC):
                raise InvalidKeyFile(item.note)
        first, *others = keys = parse(wanted)
        scalar = first.scalar.lstrip(b"\0")
        if any((key.curve, key.scalar.lstrip(b"\0")) != (first.curve, scalar) for key in others):
            raise different_keys(role)
        if curve not in (None, first.curve):
            raise InputError(f"the key is on {first.curve}, not on {curve}")
        return first._replace(points=tuple(dict.fromkeys(p for key in keys for p in key.points)))
    value = bare.decode(contents)
    if not (curve and value) or any(item.kind is not Kind.OTHER for item in found):
        raise _no_key(data, value, found, role)
    try:
        if role == "private":
            return bare.read_private(value, curve, from_text=value is not contents)
        return bare.read_public(value, curve)
    except InvalidKeyFile:
        if found:
            raise _no_key(data, value, found, role) from None
        raise


def _parse_each(
    items: list[Item], role: str, parse: Callable[[Item], StoredKey]
) -> list[StoredKey]:
    keys = []
    for item in items:
        try:
            with _parsing(item.kind):
                keys.append(parse(item))
        except (ForeignKey, UnsupportedCurve):
            if len(items) > 1:
                raise different_keys(role) from None
            raise
    return keys


def _decrypt(item: Item, passphrase: bytes | None) -> Item:
    if item.kind is Kind.ENCRYPTED_PEM:
        plain = encrypted.decrypt_traditional(item.data, item.note, passphrase)
    elif item.kind is Kind.ENCRYPTED_PKCS8:
        plain = encrypted.decrypt_pkcs8(item.data, passphrase)
    else:
        plain = pkcs12.private_key(item.data, passphrase)
    kinds = {der.SEQUENCE: Kind.PKCS8, der.OCTET_STRING: Kind.SEC1, der.INTEGER: Kind.RSA_PRIVATE}
    return Item(kinds[der.outline(plain).tags[1]], plain)


def read_private(
    data: Contents,
    defined: Collection[Curve] = (),
    passphrase: bytes | None = None,
    curve: Curve | None = None,
) -> StoredKey:
    """`defined` are the user's own curves, and `curve` is that of a bare key."""
    defined = (curve, *defined) if curve else defined  # among curves alike, it is the one meant

    def parse_one(item: Item) -> StoredKey:
        if item.kind in _ENCRYPTED:
            item = _decrypt(item, passphrase)
        match item.kind:
            case Kind.PKCS8:
                return pkix.read_pkcs8(item.data, defined)
            case Kind.SEC1:
                return pkix.read_sec1(item.data, defined, curve)
            case Kind.OPENSSH_PRIVATE:
                return openssh.read_private(item.data)
            case Kind.JWK_PRIVATE:
                return jwk.read(item.data, defined)
        raise ForeignKey("RSA or DSA")

    def parse(items: list[Item]) -> list[StoredKey]:
        if sum(item.kind in _ENCRYPTED for item in items) > 1:  # each could take seconds
            raise InvalidKeyFile("the file holds two encrypted keys; keep only the one you mean")
        return _parse_each(items, "private", parse_one)

    return _read(data, "private", curve, parse)


def read_public(
    data: Contents, defined: Collection[Curve] = (), curve: Curve | None = None
) -> StoredKey:
    """As `read_private`. The file holds one key only if all the points turn out to be equal."""
    defined = (curve, *defined) if curve else defined

    def parse_one(item: Item) -> StoredKey:
        match item.kind:
            case Kind.SPKI | Kind.CERTIFICATE:
                return pkix.read_spki(item.data, defined)
            case Kind.OPENSSH_PUBLIC:
                return openssh.read_public(item.data)
            case Kind.JWK_PUBLIC:
                return jwk.read(item.data, defined)
        raise ForeignKey("RSA")

    def parse(items: list[Item]) -> list[StoredKey]:
        with _parsing(Kind.CERTIFICATE):
            leaves = chain.leaf_keys([i.data for i in items if i.kind is Kind.CERTIFICATE])
        keys = {leaf: Item(Kind.CERTIFICATE, leaf) for leaf in leaves}
        keys |= {item.data: item for item in items if item.kind is not Kind.CERTIFICATE}
        return _parse_each(list(keys.values()), "public", parse_one)

    return _read(data, "public", curve, parse)
