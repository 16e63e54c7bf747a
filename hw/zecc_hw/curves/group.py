"""What every kind of curve has."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True)
class Group(ABC):
    """A named curve with coefficients a and b, and a generator (gx, gy) of prime order `order`."""

    id: int  # part of the register map: never reused or changed
    name: str
    secg_name: str  # or, for a curve that SEC 2 lacks, its other name
    oid: str
    a: int
    b: int
    gx: int
    gy: int
    order: int
    cofactor: int

    @property
    @abstractmethod
    def field_bits(self) -> int: ...

    @property
    def field_bytes(self) -> int:
        return -(-self.field_bits // 8)

    @property
    def field_words(self) -> int:
        return -(-self.field_bits // 32)

    @property
    def order_bits(self) -> int:
        return self.order.bit_length()

    @property
    def order_bytes(self) -> int:
        return -(-self.order_bits // 8)

    @property
    def private_bytes(self) -> int:
        return self.order_bytes

    def truncated(self, digest: bytes) -> int:
        """The leftmost bits, as many as n has: ECDSA's integer, and RFC 6979's bits2int."""
        return int.from_bytes(digest, "big") >> max(0, 8 * len(digest) - self.order_bits)

    def nonce_candidates(self, key: int, digest: bytes) -> Iterator[int]:
        """Those of RFC 6979 with SHA-256, whether or not they are below n."""
        numbers = key, self.truncated(digest) % self.order
        seed = b"".join(number.to_bytes(self.order_bytes, "big") for number in numbers)
        k, v = bytes(32), b"\1" * 32
        for step in count():
            k = hmac.digest(k, v + (bytes([step]) + seed if step < 2 else b"\0"), "sha256")
            v = hmac.digest(k, v, "sha256")
            if step > 0:
                blocks = [v := hmac.digest(k, v, "sha256") for _ in range(0, self.order_bytes, 32)]
                yield self.truncated(b"".join(blocks))
