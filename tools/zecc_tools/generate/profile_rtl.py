"""The profile table in SystemVerilog: from a profile's name to the core's parameters."""

from collections.abc import Iterator

from zecc_hw import gfp, regmap
from zecc_hw.compiler import isa
from zecc_hw.curves import CUSTOM_ID
from zecc_hw.profiles import PROFILES, CompactEngine, PrimeEngine, Profile, WideEngine
from zecc_tools.generate import camel, comma_separated, indent, literal, notice
from zecc_tools.generate.programs_rtl import layout

_HEADER = """\
module zecc_profile #(
  parameter logic [127:0] Profile  = '0,
  parameter int           ClockKhz = 0
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        write_i,
  input  logic [15:2] write_addr_i,
  input  logic [31:0] write_data_i,
  input  logic [ 3:0] write_strobe_i,
  input  logic [15:2] read_addr_i,
  output logic [31:0] read_data_o,
  output logic        irq_o
);
"""


_KINDS = {WideEngine: "WIDE_BINARY", CompactEngine: "COMPACT_BINARY", PrimeEngine: "PRIME"}

Parameters = dict[str, str | int]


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
    return parameters | {"WideConstants": "\n".join(["{", *indent(values, 4), "      }"])}


def _parameters(profile: Profile) -> Parameters:
    plan = layout(profile)
    kinds = curves = opcodes = 0
    for i, engine in enumerate(profile.engines):
        kinds |= regmap.code("engine_kind", _KINDS[type(engine)]) << 8 * i
        curves |= sum(1 << curve.id for curve in engine.curves) << 32 * i
        curves |= (engine is profile.prime) << CUSTOM_ID + 32 * i
    for program in plan.image.programs:
        opcodes |= 1 << regmap.code("opcode", program.opcode) + 32 * program.engine
    parameters: Parameters = {
        "Name": literal(128, int.from_bytes(profile.name.encode(), "little")),
        "ClockKhz": f"ClockKhz != 0 ? ClockKhz : {profile.clock_khz}",
        "Image": plan.number,
        "SegmentBits": plan.segment_bits,
        "LineBits": plan.line_bits,
        "UopBits": plan.uop_bits,
        "FieldBits": max(curve.field_bits for curve in profile.curves),
        "EngineKinds": literal(64, kinds),
        "EngineCurves": literal(256, curves),
        "EngineOpcodes": literal(256, opcodes),
    }
    if profile.hardened:
        parameters["Hardened"] = 1
    if profile.wide:
        parameters |= _wide_parameters(profile.wide, plan.image.constants.values)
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


def module() -> Iterator[str]:
    yield f"// {notice('hw/zecc_hw/profiles.py')}"
    yield from _HEADER.split("\n")
    opening = "  if"
    for profile in PROFILES.values():
        yield f'{opening} (Profile == 128\'("{profile.name}")) begin : g_core'
        yield "    zecc_core #("
        settings = [f".{name}({value})" for name, value in _parameters(profile).items()]
        yield from indent(comma_separated(settings), 3)
        yield "    ) u_core (.*);"
        opening = "  end else if"
    yield "  end else begin : g_check"
    yield "    zecc_error_no_such_profile u_stop ();"
    yield "  end"
    yield ""
    yield "endmodule"
