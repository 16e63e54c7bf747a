"""The register map, as read from hw/zecc.rdl."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from systemrdl.compiler import RDLCompiler
from systemrdl.node import AddrmapNode, FieldNode, MemNode, RegfileNode, RegNode

from zecc_hw import ROOT

WINDOW_BYTES = 0x10000
ADDRESS_BITS = (WINDOW_BYTES - 1).bit_length()

# HARDENED_MUL: the words of its scalar that lie in SCALAR, and the fewest bits that blinding adds.
LOW_SCALAR_WORDS = 16
MIN_BLINDING_BITS = 64
# SCALAR_CHECK is a remainder by t^32 plus this. The polynomial is primitive, so that no count of
# steps too many or too few leaves a checksum as it was.
SCALAR_CHECK_TAIL = 0xC5


@dataclass(frozen=True)
class Register:
    """One register, or an array of `count` of them `stride` bytes apart."""

    name: str
    offset: int
    count: int
    stride: int
    fields: tuple[FieldNode, ...]

    @property
    def offsets(self) -> list[int]:
        return [self.offset + i * self.stride for i in range(self.count)]

    @property
    def writable(self) -> bool:
        return any(field.is_sw_writable for field in self.fields)

    @property
    def lockable(self) -> bool:
        """It ignores writes while the core is busy."""
        return any(field.get_property("swwel") for field in self.fields)


@dataclass(frozen=True)
class Slot:
    """One operand in the window."""

    name: str
    offset: int
    words: int
    readable: bool
    description: str


@dataclass(frozen=True)
class Member:
    """One value of an enumeration."""

    name: str
    value: int
    description: str


def is_constant(field: FieldNode) -> bool:
    return not field.is_sw_writable and not field.is_hw_writable


def reset_value(field: FieldNode) -> int:
    value = field.get_property("reset")
    if not isinstance(value, int):
        raise TypeError(f"{field.get_path()} needs a constant reset value")
    return value


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


@cache
def _top() -> AddrmapNode:
    compiler = RDLCompiler()
    compiler.compile_file(str(ROOT / "hw" / "zecc.rdl"))
    return compiler.elaborate().top


def registers() -> Iterator[Register]:
    for node in _top().children():
        if isinstance(node, (RegNode, RegfileNode)):
            for reg in [node] if isinstance(node, RegNode) else node.registers():
                name = reg.inst_name if reg is node else f"{node.inst_name}_{reg.inst_name}"
                count, stride = node.n_elements, node.array_stride or 0
                yield Register(name, reg.raw_absolute_address, count, stride, tuple(reg.fields()))


def slots() -> Iterator[Slot]:
    for node in _top().children():
        if isinstance(node, MemNode):
            words, text = node.get_property("mementries"), one_line(node.get_property("desc"))
            yield Slot(node.inst_name, node.absolute_address, words, node.is_sw_readable, text)


@cache
def enums() -> dict[str, list[Member]]:
    """Every enumeration that a field uses, by its name."""
    used = (field.get_property("encode") for reg in registers() for field in reg.fields)
    return {
        enum.type_name: [Member(m.name, m.value, one_line(m.rdl_desc)) for m in enum]
        for enum in used
        if enum is not None
    }


def code(enum: str, name: str) -> int:
    """The value of one member of an enumeration."""
    return {member.name: member.value for member in enums()[enum]}[name]


def pack(register: str, **values: int) -> int:
    """A register's word from the values of its fields."""
    fields = {f.inst_name: f for reg in registers() if reg.name == register for f in reg.fields}
    return sum(value << fields[name].lsb for name, value in values.items())


def offset(name: str) -> int:
    """Of a register or a slot."""
    places: list[Register | Slot] = [*registers(), *slots()]
    return {place.name: place.offset for place in places}[name]


def slot_words() -> int:
    return next(slot.words for slot in slots() if slot.name == "SCALAR")


# The window keeps its inputs in one memory of 32 slots, or 64 with a prime engine. The bus cannot
# reach these, which hold constants.
FIRST_ORDER_SLOT = 12
SLOT_OF_ONE = 31


def input_slot(name: str) -> int:
    """Where in that memory an input is. The secrets have numbers there, but lie elsewhere."""
    page = {0x1: 32, 0x2: 0, 0x4: 16, 0x5: 48}[offset(name) >> 12]
    return page | offset(name) >> 7 & 15


def binary_slot(name: str) -> int:
    """The binary engines name no secret slot. In a hardened command, MASK takes another's place."""
    return input_slot(name) % 32
