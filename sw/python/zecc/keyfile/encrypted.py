"""Decrypts private keys: PKCS#8 with PBES2 (RFC 8018, RFC 7914), and OpenSSL's traditional PEM.

All that can be refused without the passphrase is refused before it is asked for.
"""

import hashlib
from collections.abc import Callable
from typing import Any, ClassVar

from asn1crypto import core, keys

from zecc.errors import InvalidKeyFile, PassphraseNeeded, WrongPassphrase
from zecc.keyfile import der
from zecc.keyfile.cipher import CIPHERS, Cipher
from zecc.keyfile.model import quote

# The file chooses these costs. At the limits, a derivation takes a few seconds on a PC.
MAX_ITERATIONS = 5_000_000
MAX_SCRYPT_BYTES = 64 << 20
MAX_SCRYPT_WORK = 1 << 22  # N * r * p
MAX_SCRYPT_WIDTH = 1024  # r * p
MAX_SALT_BYTES = 1024

_SCRYPT_OID = "1.3.6.1.4.1.11591.4.11"
_PBKDF2_HASHES = ("sha1", "sha224", "sha256", "sha384", "sha512", "sha512_224", "sha512_256")

Derive = Callable[[bytes, int], bytes]  # from the passphrase and the key's length


class _ScryptParameters(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar[Any] = [("salt", core.OctetString), *((n, core.Integer) for n in "nrp")]


class LegacyCipher(InvalidKeyFile):
    """The key is protected by a method that zecc lacks."""


def _unsupported(method: str) -> LegacyCipher:
    return LegacyCipher(f"the key is encrypted with {quote(method)}, which zecc lacks")


def _cipher(name_or_oid: str, shown: str) -> Cipher:
    for cipher in CIPHERS:
        if name_or_oid in (cipher.name, cipher.oid):
            return cipher
    raise _unsupported(shown)


def _check_costs(salt: bytes, *costs: int) -> None:
    if not isinstance(salt, bytes) or not all(type(cost) is int and cost > 0 for cost in costs):
        raise InvalidKeyFile("the key's derivation has no valid salt or cost")
    if len(salt) > MAX_SALT_BYTES:
        raise InvalidKeyFile(f"the key's salt is too long: over {MAX_SALT_BYTES} bytes")


def check_iterations(salt: bytes, iterations: int) -> None:
    _check_costs(salt, iterations)
    if iterations > MAX_ITERATIONS:
        raise InvalidKeyFile(f"the key asks for too many iterations: over {MAX_ITERATIONS:,}")


def _pbkdf2(parameters: Any) -> Derive:
    if parameters["salt"].name != "specified":
        raise _unsupported("a salt from another source")
    salt, iterations = parameters["salt"].native, parameters["iteration_count"].native
    hash_name = parameters["prf"]["algorithm"].native
    check_iterations(salt, iterations)
    if hash_name not in _PBKDF2_HASHES:
        raise _unsupported(f"PBKDF2 over {hash_name}")
    return lambda secret, length: hashlib.pbkdf2_hmac(hash_name, secret, salt, iterations, length)


def _scrypt(parameters: Any) -> Derive:
    fields = _ScryptParameters.load(parameters.dump())
    salt, n, r, p = (fields[name].native for name in ("salt", "n", "r", "p"))
    _check_costs(salt, n, r, p)
    if 128 * n * r > MAX_SCRYPT_BYTES:
        raise InvalidKeyFile(f"the key asks for too much memory: over {MAX_SCRYPT_BYTES >> 20} MiB")
    if n * r * p > MAX_SCRYPT_WORK or r * p > MAX_SCRYPT_WIDTH:
        raise InvalidKeyFile("the key asks scrypt for too much work")
    if n < 2 or n & (n - 1):
        raise InvalidKeyFile("scrypt's N is not a power of two")
    return lambda secret, length: hashlib.scrypt(
        secret, salt=salt, n=n, r=r, p=p, maxmem=2 * MAX_SCRYPT_BYTES, dklen=length
    )


def _is_sequence(data: bytes) -> bool:
    try:
        outline = der.outline(data)
    except InvalidKeyFile:
        return False
    return outline.tag == der.SEQUENCE and len(outline.children) > 1


def _decrypt(
    cipher: Cipher, derive: Derive, iv: bytes, data: bytes, passphrase: bytes | None
) -> bytes:
    if len(iv) != cipher.block_bytes or not data or len(data) % cipher.block_bytes:
        raise InvalidKeyFile("the encrypted key is not whole blocks of its cipher")
    if passphrase is None:
        raise PassphraseNeeded("the key is encrypted, and no passphrase was given")
    plain = cipher.decrypt(data, derive(passphrase, cipher.key_bytes), iv)
    padding = plain[-1]
    padded = 0 < padding <= cipher.block_bytes and plain.endswith(bytes([padding]) * padding)
    # One wrong passphrase in 256 leaves padding that looks right.
    if not (padded and _is_sequence(plain[:-padding])):
        raise WrongPassphrase("the passphrase is wrong")
    return plain[:-padding]


def decrypt_pkcs8(data: bytes, passphrase: bytes | None) -> bytes:
    """Return the PrivateKeyInfo in an EncryptedPrivateKeyInfo."""
    info = der.load(keys.EncryptedPrivateKeyInfo, data)
    method = info["encryption_algorithm"]
    if method["algorithm"].native != "pbes2":
        raise _unsupported(method["algorithm"].native)
    kdf, scheme = (method["parameters"][k] for k in ("key_derivation_func", "encryption_scheme"))
    cipher = _cipher(scheme["algorithm"].dotted, scheme["algorithm"].native)
    if kdf["algorithm"].native == "pbkdf2":
        derive = _pbkdf2(kdf["parameters"])
    elif kdf["algorithm"].dotted == _SCRYPT_OID:
        derive = _scrypt(kdf["parameters"])
    else:
        raise _unsupported(kdf["algorithm"].native)
    iv, data = scheme["parameters"].native, info["encrypted_data"].native
    return _decrypt(cipher, derive, iv, data, passphrase)


def decrypt_traditional(data: bytes, dek_info: str, passphrase: bytes | None) -> bytes:
    """Return the contents of a PEM block, whose DEK-Info header gives the cipher and the IV."""
    name, iv_digits = dek_info.split(",")
    iv = bytes.fromhex(iv_digits)

    def derive(secret: bytes, length: int) -> bytes:
        """OpenSSL's EVP_BytesToKey, with MD5 and one round."""
        key = block = b""
        while len(key) < length:
            block = hashlib.md5(block + secret + iv[:8], usedforsecurity=False).digest()
            key += block
        return key[:length]

    return _decrypt(_cipher(name.upper(), name), derive, iv, data, passphrase)
