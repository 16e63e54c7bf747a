"""Each profile's two modules, its parameters and its ROMs, and the indexes that choose by name."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from zecc_hw import gfp, regmap
from zecc_hw.compiler import isa
from zecc_hw.curves import CUSTOM_ID
from zecc_hw.profiles import PROFILES, CompactEngine, PrimeEngine, Profile, WideEngine
from zecc_hw.sources import PROFILE_INDEX, ROM_INDEX, own_file
from zecc_tools.generate import camel, comma_separated, indent, literal, notice, packed
from zecc_tools.generate.microcode import Microcode

_TABLE = "hw/zecc_hw/profiles.py"
_KINDS = {WideEngine: "WIDE_BINARY", CompactEngine: "COMPACT_BINARY", PrimeEngine: "PRIME"}
_CORE_PORTS = (
    "input  logic        clk_i",
    "input  logic        rst_ni",
    "input  logic        write_i",
    "input  logic [15:2] write_addr_i",
    "input  logic [31:0] write_data_i",
    "input  logic [ 3:0] write_strobe_i",
    "input  logic [15:2] read_addr_i",
    "output logic [31:0] read_data_o",
    "output logic        irq_o",
)

Parameters = dict[str, str | int]


def _module(
    file: Path, source: str, parameters: Iterable[str], ports: Iterable[str], body: Iterable[str]
) -> Iterator[str]:
    yield f"// {notice(source)}"
    if declared := comma_separated([f"parameter {parameter}" for parameter in parameters]):
        yield from (f"module {file.stem} #(", *indent(declared), ") (")
    else:
        yield f"module {file.stem} ("
    yield from indent(comma_separated(list(ports)))
    yield from (");", "", *indent(body), "", "endmodule")


def _wide_parameters(wide: WideEngine, constants: list[int]) -> Parameters:
    width = wide.fields[0].degree
    parameters: Parameters = {
        "Orders": literal(1024, sum(c.order << 256 * i for i, c in enumerate(wide.curves))),
        "HasWide": 1,
        "WideMultiplier": f"zecc_uop_pkg::Multiplier{camel(wide.multiplier.name)}",
        "WideMaxShift": wide.datapath.max_shift,
    }
    for i, field in enumerate((wide.fields[0], wide.fields[-1])):
        parameters[f"WideM{i}"] = field.degree
        parameters[f"WideTail{i}"] = literal(128, field.tail)
        parameters[f"WideTrace{i}"] = literal(width, field.trace_mask)
    constants = constants + [0] * (isa.REGISTERS - len(constants))
    values = comma_separated([literal(width, value) for value in reversed(constants)])
    return parameters | {"WideConstants": "\n".join(["{", *indent(values, 3), "    }"])}


def _parameters(profile: Profile) -> Parameters:
    microcode = Microcode(profile)
    kinds = curves = opcodes = 0
    for i, engine in enumerate(profile.engines):
        kinds |= regmap.code("engine_kind", _KINDS[type(engine)]) << 8 * i
        curves |= sum(1 << curve.id for curve in engine.curves) << 32 * i
        curves |= (engine is profile.prime) << CUSTOM_ID + 32 * i
    for program in microcode.image.programs:
        opcodes |= 1 << regmap.code("opcode", program.opcode) + 32 * program.engine
    built_in = enumerate(profile.wide.curves if profile.wide else [], regmap.FIRST_ORDER_SLOT)
    orders = {curve.id: slot << 10 | curve.order_bits - 1 for slot, curve in built_in}
    curve_bits = max(orders, default=1).bit_length()
    parameters: Parameters = {
        "Name": literal(128, int.from_bytes(profile.name.encode(), "little")),
        "ClockKhz": f"ClockKhz != 0 ? ClockKhz : {profile.clock_khz}",
        "Image": f'128\'("{profile.name}")',
        "SegmentBits": microcode.segment_bits,
        "LineBits": microcode.line_bits,
        "UopBits": microcode.uop_bits,
        "CurveBits": curve_bits,
        "Entries": packed(16, microcode.binary_entries(curve_bits)),
        "OrderInfo": packed(16, [orders.get(curve, 0) for curve in range(1 << curve_bits)]),
        "FieldBits": max(curve.field_bits for curve in profile.curves),
        "EngineKinds": literal(64, kinds),
        "EngineCurves": literal(256, curves),
        "EngineOpcodes": literal(256, opcodes),
    }
    if profile.hardened:
        parameters["Hardened"] = 1
    if profile.wide:
        parameters |= _wide_parameters(profile.wide, microcode.image.constants.values)
    if profile.compact:
        parameters["CompactDigit"] = profile.compact.digit_bits
    if prime := profile.prime:
        parameters |= {
            "PrimeMultipliers": prime.multipliers,
            "PrimeKind": f"zecc_uop_pkg::PrimeKind{camel(prime.kind.name)}",
            "PrimeLimbs": gfp.limbs(prime.max_bits),
            "PrimeMaxBits": prime.max_bits,
        }
    return parameters


def core(profile: Profile) -> Iterator[str]:
    settings = [f".{name}({value})" for name, value in _parameters(profile).items()]
    body = ["zecc_core #(", *indent(comma_separated(settings)), ") u_core (.*);"]
    file = own_file(PROFILE_INDEX, profile)
    return _module(file, _TABLE, ["int ClockKhz = 0"], _CORE_PORTS, body)


def _rom_ports(shapes: Iterable[tuple[str, int | str, int | str]]) -> Iterator[str]:
    yield "input  logic clk_i"
    for name, width, address_bits in shapes:
        yield f"input  logic {name}_enable_i"
        yield f"input  logic [{address_bits}-1:0] {name}_addr_i"
        yield f"output logic [{width}-1:0] {name}_o"


def rom(profile: Profile) -> Iterator[str]:
    """Each array stands with its contents and its read port, which is how tools know a block ROM.

    $readmemh would need a path that holds wherever the IP is copied and the simulator runs.
    """
    roms, body = Microcode(profile).roms(), []
    for name, width, address_bits, words in roms:
        array, depth = "entries" if name == "entry" else f"{name}s", 1 << address_bits
        body += [
            f'(* rom_style = "block" *) logic [{width - 1}:0] {array}[{depth}];',
            f"always @(posedge clk_i) if ({name}_enable_i) {name}_o <= {array}[{name}_addr_i];",
            "initial begin",
            *(
                f"  {array}[{address}] = {literal(width, word)};" + (comment and f"  // {comment}")
                for address, (word, comment) in enumerate(words)
            ),
            f"  for (int i = {len(words)}; i < {depth}; i++) {array}[i] = '0;",
            "end",
        ]
    ports = _rom_ports(each[:3] for each in roms)
    return _module(own_file(ROM_INDEX, profile), "hw/zecc_hw/formulas", [], ports, body)


def _choices(index: Path, settings: str = "") -> Iterator[str]:
    for number, profile in enumerate(PROFILES.values()):
        opening = "end else if" if number else "if"
        yield f'{opening} (Profile == 128\'("{profile.name}")) begin : g_chosen'
        yield f"  {own_file(index, profile).stem}{settings} u_chosen (.*);"
    yield from ("end else begin : g_check", "  zecc_error_no_such_profile u_stop ();", "end")


def core_index() -> Iterator[str]:
    parameters = "logic [127:0] Profile = '0", "int ClockKhz = 0"
    choices = _choices(PROFILE_INDEX, " #(.ClockKhz(ClockKhz))")
    return _module(PROFILE_INDEX, _TABLE, parameters, _CORE_PORTS, choices)


def rom_index() -> Iterator[str]:
    sizes = (f"int {name} = 1" for name in ("SegmentBits", "LineBits", "UopBits"))
    shapes = (
        ("entry", "SegmentBits+2", 8),
        ("segment", f"{4 + isa.ROUND_BITS}+2*LineBits", "SegmentBits"),
        ("line", f"{1 + isa.REPEAT_BITS}+UopBits", "LineBits"),
    )
    parameters = "logic [127:0] Profile = '0", *sizes
    return _module(ROM_INDEX, _TABLE, parameters, _rom_ports(shapes), _choices(ROM_INDEX))
