"""The register block and its constants, in SystemVerilog.

PeakRDL-regblock's output uses unpacked structs, which neither Yosys nor Icarus 11 reads, so this
writes flat ports for the few field kinds that the map uses.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from systemrdl.node import FieldNode
from systemrdl.rdltypes.builtin_enums import OnWriteType

from zecc_hw import regmap
from zecc_hw.profiles import DEFAULT_PROFILE
from zecc_tools.generate import camel, comma_separated, indent, literal, notice


def package() -> Iterator[str]:
    yield f"// {notice('hw/zecc.rdl')}"
    yield "/* verilator lint_off UNUSEDPARAM */"
    yield "package zecc_regs_pkg;"
    yield f'  localparam logic [127:0] DefaultProfile = "{DEFAULT_PROFILE}";'
    yield f"  localparam int SlotWords = {regmap.slot_words()};"
    yield f"  localparam int FirstOrderSlot = {regmap.FIRST_ORDER_SLOT};"
    yield f"  localparam int FirstSecretSlot = {regmap.input_slot('SCALAR')};"
    yield f"  localparam int SlotOfOne = {regmap.SLOT_OF_ONE};"
    yield f"  localparam int SlotOfRounds = {regmap.input_slot('CURVE_ROUNDS')};"
    yield f"  localparam int SlotOfMask = {regmap.input_slot('MASK')};"
    yield f"  localparam int MinBlindingBits = {regmap.MIN_BLINDING_BITS};"
    yield f"  localparam logic [31:0] ScalarCheckTail = {literal(32, regmap.SCALAR_CHECK_TAIL)};"
    for slot in regmap.slots():
        yield f"  localparam logic [15:0] {camel(slot.name)} = {literal(16, slot.offset)};"
    for enum, members in regmap.enums().items():
        for member in members:
            yield f"  localparam int {camel(enum, member.name)} = {member.value};"
    yield "endpackage"
    yield "/* verilator lint_on UNUSEDPARAM */"


def _address(offset: int) -> str:
    return literal(regmap.ADDRESS_BITS - 2, offset >> 2)


@dataclass
class _Block:
    ports: list[str] = field(default_factory=list)
    resets: list[str] = field(default_factory=list)
    updates: list[str] = field(default_factory=list)
    decodes: list[str] = field(default_factory=list)
    reads: list[str] = field(default_factory=list)
    targets: dict[str, int] = field(default_factory=dict)
    lockable: set[str] = field(default_factory=set)

    def storage(self, reg: regmap.Register, node: FieldNode, name: str) -> str:
        """Add a field that software writes, and return what it reads back."""
        if reg.count > 1:
            raise ValueError(f"{node.get_path()}: an array cannot be writable")
        target = f"to_{reg.name.lower()}_q"
        self.targets[target] = reg.offset
        written = f"write_i && {target}"
        if node.get_property("swwel"):
            self.lockable.add(target)
        self.ports.append(f"output logic [{node.width - 1}:0] {name}_o")
        self.resets.append(f"{name}_o <= {literal(node.width, _reset(node))};")
        pulse = node.get_property("singlepulse")

        # Later assignments win: software, then the hardware's clear, then its set.
        for byte in range(node.lsb // 8, node.msb // 8 + 1):
            low, high = max(node.lsb, 8 * byte), min(node.msb, 8 * byte + 7)
            enabled, data = f"{written} && write_strobe_i[{byte}]", f"write_data_i[{high}:{low}]"
            bits = f"{name}_o[{high - node.lsb}:{low - node.lsb}]"
            if pulse:
                self.updates.append(f"{bits} <= {enabled} && {data};")
            elif node.get_property("onwrite") is OnWriteType.woclr:
                self.updates.append(f"if ({enabled}) {bits} <= {bits} & ~{data};")
            else:
                self.updates.append(f"if ({enabled}) {bits} <= {data};")
        for prop, port, value in (("hwclr", "clear", "'0"), ("hwset", "set", "'1")):
            if node.get_property(prop):
                self.ports.append(f"input  logic {name}_{port}_i")
                self.updates.append(f"if ({name}_{port}_i) {name}_o <= {value};")
        return f"{name}_o" if node.is_sw_readable and not pulse else literal(1, 0)

    def add(self, reg: regmap.Register) -> None:
        words: list[list[str]] = [[] for _ in range(reg.count)]
        for node in reg.fields:
            name = f"{reg.name}_{node.inst_name}".lower()
            if node.is_sw_writable:
                values = [self.storage(reg, node, name)]
            elif node.is_hw_writable:
                self.ports.append(f"input  logic [{reg.count * node.width - 1}:0] {name}_i")
                values = [f"{name}_i[{i * node.width}+:{node.width}]" for i in range(reg.count)]
            else:
                values = [literal(node.width, _reset(node))] * reg.count
            for word, value in zip(words, values, strict=True):
                word.append(f"32'({value})" + (f" << {node.lsb}" if node.lsb else ""))
        for i, word in enumerate(words):
            value = " | ".join(word)
            number, address = len(self.reads), _address(reg.offset + i * reg.stride)
            self.decodes.append(f"selected_q[{number}] <= read_addr_i == {address};")
            self.reads.append(f"  | ({{32{{selected_q[{number}]}}}} & ({value}))")


def _reset(node: FieldNode) -> int:
    value = node.get_property("reset")
    if not isinstance(value, int):
        raise TypeError(f"{node.get_path()} needs a constant reset value")
    return value


def module() -> Iterator[str]:
    block = _Block()
    for reg in regmap.registers():
        block.add(reg)
    bus = [
        "input  logic clk_i",
        "input  logic rst_ni",
        "input  logic write_i",
        "input  logic [15:2] write_addr_i",
        "input  logic [31:0] write_data_i",
        "input  logic [3:0] write_strobe_i",
        "input  logic [15:2] read_addr_i",
        "output logic [31:0] read_data_o",
        "input  logic lock_i",
        "output logic locked_write_o",
    ]
    hits = {target: f"write_addr_i == {_address(at)}" for target, at in block.targets.items()}
    lockable = " || ".join(hits[target] for target in sorted(block.lockable))
    hits |= {target: f"{hits[target]} && !lock_i" for target in block.lockable}
    yield f"// {notice('hw/zecc.rdl')}"
    yield "//"
    yield "// The registers. A read takes one cycle and has no effect; other addresses read zero."
    yield "// A write's address, and lock_i, count in the cycle before write_i."
    yield "module zecc_regs ("
    yield from indent(comma_separated(bus + block.ports))
    yield ");"
    yield from indent(
        [
            "",
            *(f"logic {target};" for target in block.targets),
            "logic locked_q;",
            "always_ff @(posedge clk_i) begin",
            *(f"  {target} <= {hit};" for target, hit in hits.items()),
            f"  locked_q <= lock_i && ({lockable});",
            "end",
            "",
            "assign locked_write_o = write_i && locked_q;",
            "",
            "always_ff @(posedge clk_i) begin",
            "  if (!rst_ni) begin",
            *indent(block.resets, 2),
            "  end else begin",
            *indent(block.updates, 2),
            "  end",
            "end",
            "",
            f"logic [{len(block.reads) - 1}:0] selected_q;",
            "always_ff @(posedge clk_i) begin",
            *indent(block.decodes),
            "end",
            "",
            "assign read_data_o = 32'd0",
            *block.reads,
            "  ;",
            "",
            "logic unused_bits;",
            "assign unused_bits = ^{write_data_i, write_strobe_i};",
            "",
        ]
    )
    yield "endmodule"
