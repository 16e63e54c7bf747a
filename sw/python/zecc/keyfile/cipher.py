"""The binding to the ciphers of encrypted key files, in sw/python/native."""

import ctypes
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from functools import cache
from pathlib import Path
from typing import NamedTuple

from zecc import _native
from zecc.errors import InvalidKeyFile

_AES, _TRIPLE_DES = "zecc_decrypt_aes", "zecc_decrypt_3des"


@cache
def _library() -> ctypes.CDLL:
    signature = (c_int, c_void_p, c_char_p, c_size_t, c_char_p, c_size_t, c_char_p)
    path = Path(_native.__file__).with_name("libzecc_cipher.so")
    return _native.load(path, dict.fromkeys((_AES, _TRIPLE_DES), signature))


class Cipher(NamedTuple):
    name: str  # as in a PEM header
    oid: str
    key_bytes: int
    block_bytes: int
    function: str

    def decrypt(self, data: bytes, key: bytes, iv: bytes) -> bytes:
        """Return the plain text with its padding. `iv` must be one block long."""
        plain = _native.Memory(len(data))
        if getattr(_library(), self.function)(plain, data, len(data), key, len(key), iv):
            raise InvalidKeyFile(f"{self.name} cannot decrypt the key")
        return plain.read()


CIPHERS = (
    Cipher("AES-128-CBC", "2.16.840.1.101.3.4.1.2", 16, 16, _AES),
    Cipher("AES-192-CBC", "2.16.840.1.101.3.4.1.22", 24, 16, _AES),
    Cipher("AES-256-CBC", "2.16.840.1.101.3.4.1.42", 32, 16, _AES),
    Cipher("DES-EDE3-CBC", "1.2.840.113549.3.7", 24, 8, _TRIPLE_DES),
)
