"""What every kind of curve has."""

from abc import ABC, abstractmethod
from dataclasses import dataclass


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
