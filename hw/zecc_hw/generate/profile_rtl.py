"""The profile table in SystemVerilog: from a profile's name to the core's parameters."""

from collections.abc import Iterator

from zecc_hw import regmap
from zecc_hw.compiler import isa
from zecc_hw.generate import comma_separated, indent, literal, notice
from zecc_hw.generate.programs_rtl import layout
from zecc_hw.profiles import PROFILES, Profile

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


def _parameters(profile: Profile) -> dict[str, str | int]:
    plan, wide = layout(profile), profile.wide
    width = wide.fields[0].degree
    opcodes = {regmap.code("opcode", program.opcode) for program in plan.image.programs}
    constants = plan.image.constants.values
    constants = constants + [0] * (isa.REGISTERS - len(constants))
    parameters: dict[str, str | int] = {
        "Name": literal(128, int.from_bytes(profile.name.encode(), "little")),
        "ClockKhz": f"ClockKhz != 0 ? ClockKhz : {profile.clock_khz}",
        "Image": plan.number,
        "SegmentBits": plan.segment_bits,
        "LineBits": plan.line_bits,
        "Orders": literal(1024, sum(c.order << 256 * i for i, c in enumerate(wide.curves))),
        "FieldBits": width,
        "EngineKinds": literal(64, regmap.code("engine_kind", "WIDE_BINARY")),
        "EngineCurves": literal(256, sum(1 << curve.id for curve in wide.curves)),
        "EngineOpcodes": literal(256, sum(1 << opcode for opcode in opcodes)),
    }
    for i, field in enumerate(wide.fields):
        parameters[f"WideM{i}"] = field.degree
        parameters[f"WideTail{i}"] = literal(128, field.tail)
        parameters[f"WideTrace{i}"] = literal(width, field.trace_mask)
    values = comma_separated([literal(width, value) for value in reversed(constants)])
    parameters["WideConstants"] = "\n".join(["{", *indent(values, 4), "      }"])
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
