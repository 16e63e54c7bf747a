"""GF(2^m) on Python integers, in polynomial basis. Not constant-time: for tools and tests."""

from dataclasses import dataclass

WORD_BITS = 32


@dataclass(frozen=True)
class Field:
    """The field with modulus t^degree + the sum of t^i over `taps`."""

    degree: int
    taps: tuple[int, ...]

    @property
    def tail(self) -> int:
        """The modulus without its leading term."""
        return sum(1 << tap for tap in self.taps)

    @property
    def words(self) -> int:
        """How many bus words an element takes."""
        return -(-self.degree // WORD_BITS)

    def reduce(self, value: int) -> int:
        while high := value >> self.degree:
            value ^= high << self.degree
            for tap in self.taps:
                value ^= high << tap
        return value

    def multiply(self, a: int, b: int) -> int:
        multiples = [0]
        for i in range(4):
            multiples += [multiple ^ a << i for multiple in multiples]
        product = 0
        for byte in b.to_bytes(-(-b.bit_length() // 8), "big"):
            product = (product << 4 ^ multiples[byte >> 4]) << 4 ^ multiples[byte & 15]
        return self.reduce(product)

    def square(self, value: int, times: int = 1) -> int:
        """Return value^(2^times). A negative count takes square roots."""
        for _ in range(times % self.degree):
            value = self.reduce(int(f"{value:b}", 4))
        return value

    def invert(self, value: int) -> int:
        """Return 1/value, or 0 for 0."""
        result = 1
        for _ in range(self.degree - 1):
            value = self.square(value)
            result = self.multiply(result, value)
        return result

    def half_trace(self, value: int) -> int:
        """Return z with z^2 + z = value + Tr(value). The degree must be odd."""
        result = value
        for _ in range(self.degree // 2):
            result = self.square(result, 2) ^ value
        return result

    def trace(self, value: int) -> int:
        z = self.half_trace(value)
        return self.square(z) ^ z ^ value

    @property
    def trace_mask(self) -> int:
        """The bits whose XOR is an element's trace, by Newton's identities."""
        traces = [self.degree & 1]
        for i in range(1, self.degree):
            gaps = [self.degree - tap for tap in self.taps]
            total = sum(traces[i - gap] for gap in gaps if gap < i) + (i if i in gaps else 0)
            traces.append(total & 1)
        return sum(bit << i for i, bit in enumerate(traces))

    @property
    def trace_factor(self) -> int:
        """The element t*f'(t). Bit 0 of its product with any element is that element's trace."""
        return self.reduce(sum(1 << i for i in (self.degree, *self.taps) if i & 1))
