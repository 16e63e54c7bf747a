"""The register map and the tables, for the driver, the library and the Python package."""

import hashlib
from collections.abc import Iterator

from zecc_hw import gfp, regmap
from zecc_hw.curves import CURVES, CUSTOM_ID, AnyCurve, Curve, Form, PrimeCurve
from zecc_hw.formulas.commands import commands
from zecc_hw.formulas.machine import Coordinate
from zecc_hw.formulas.model import Model
from zecc_hw.formulas.prime.model import Model as PrimeModel
from zecc_hw.generate import notice
from zecc_hw.loading import curve_image
from zecc_hw.profiles import DEFAULT_PROFILE, PROFILES


def register_header() -> Iterator[str]:
    yield f"/* {notice('hw/zecc.rdl')} */"
    yield "#ifndef ZECC_REGS_H"
    yield "#define ZECC_REGS_H"
    yield ""
    yield f"#define ZECC_WINDOW_BYTES 0x{regmap.WINDOW_BYTES:X}u"
    for reg in regmap.registers():
        yield ""
        if reg.count > 1:
            yield f"#define ZECC_REG_{reg.name}(i) (0x{reg.offset:04X}u + 0x{reg.stride:X}u * (i))"
            yield f"#define ZECC_{reg.name}_COUNT {reg.count}u"
        else:
            yield f"#define ZECC_REG_{reg.name} 0x{reg.offset:04X}u"
        for field in reg.fields:
            name = f"ZECC_{reg.name}_{field.inst_name}"
            yield f"#define {name}_SHIFT {field.lsb}"
            yield f"#define {name}_MASK 0x{(1 << field.width) - 1 << field.lsb:08X}u"
            if not field.is_sw_writable and not field.is_hw_writable:
                yield f"#define {name}_VALUE 0x{field.get_property('reset'):X}u"
    yield ""
    yield f"#define ZECC_SLOT_WORDS {regmap.slot_words()}u"
    for slot in regmap.slots():
        yield f"#define ZECC_SLOT_{slot.name} 0x{slot.offset:04X}u"
    for enum, members in regmap.enums().items():
        yield ""
        for member in members:
            yield f"#define ZECC_HW_{enum.upper()}_{member.name} {member.value}u"
    yield ""
    yield f"#define ZECC_CUSTOM_CURVE_ID {CUSTOM_ID}u"
    for name in ("DIGIT_BITS", "FOLD_BITS", "SLACK_BITS", "WIDE_BITS"):
        yield f"#define ZECC_PRIME_{name} {getattr(gfp, name)}u"
    yield ""
    yield "#endif"


def _array(data: bytes) -> str:
    return "(const uint8_t[]){" + ", ".join(f"0x{byte:02x}" for byte in data) + "}"


def _form(curve: AnyCurve) -> str:
    return curve.form.name if isinstance(curve, PrimeCurve) else "BINARY"


def _point(curve: AnyCurve, x: int, y: int = 0) -> bytes:
    if _form(curve) == "MONTGOMERY":
        return x.to_bytes(curve.field_bytes, "little")
    return b"\x04" + x.to_bytes(curve.field_bytes, "big") + y.to_bytes(curve.field_bytes, "big")


def curve_table() -> Iterator[str]:
    yield f"/* {notice('hw/zecc_hw/curves')} */"
    for curve in CURVES.values():
        # Padded, since a program may take every generator for a SEC 1 point.
        generator = _point(curve, curve.gx, curve.gy).ljust(1 + 2 * curve.field_bytes, b"\0")
        yield "{"
        yield f"    .id = {curve.id},"
        yield f'    .name = "{curve.name}",'
        yield f'    .secg_name = "{curve.secg_name}",'
        yield f'    .oid = "{curve.oid}",'
        yield f"    .field_bits = {curve.field_bits},"
        yield f"    .field_bytes = {curve.field_bytes},"
        yield f"    .order_bits = {curve.order_bits},"
        yield f"    .order_bytes = {curve.order_bytes},"
        yield f"    .order = {_array(curve.order.to_bytes(curve.order_bytes, 'big'))},"
        yield f"    .generator = {_array(generator)},"
        yield f"    .form = ZECC_FORM_{_form(curve)},"
        if isinstance(curve, PrimeCurve) and curve.alias:
            yield f'    .alias = "{curve.alias}",'
        yield f"    .constants = constants_{curve.id},"
        yield f"    .constant_count = COUNT(constants_{curve.id}),"
        yield "},"


def loaded_curves() -> Iterator[str]:
    yield f"/* {notice('hw/zecc_hw/loading.py')} */"
    for curve in CURVES.values():
        yield f"static const zecc_input constants_{curve.id}[] = {{  /* {curve.name} */"
        for offset, words, value in curve_image(curve):
            data = value.to_bytes(4 * words, "big")
            yield f"    {{0x{offset:04X}u, {_array(data)}, {len(data)}}},"
        yield "};"


def _run(curve: AnyCurve, opcode: str, scalar: int, point: tuple[int, int]) -> tuple[int, int]:
    """A command's results, from the model."""
    if isinstance(curve, PrimeCurve):
        results = PrimeModel(curve, scalar, point).command(opcode)
    else:
        stages = commands("lopez-dahab", curve.field.degree)[opcode]
        results = Model(curve, scalar, point).run(stages)
    return results.get(Coordinate.X, 0), results.get(Coordinate.Y, 0)


def _sign(curve: AnyCurve, point: tuple[int, int]) -> int:
    return _run(curve, "COMPRESS", 0, point)[1] & 1


def known_answer(curve: AnyCurve) -> dict[str, bytes]:
    """One key agreement, from the model. The tests hold it against OpenSSL."""

    def key_pair(name: str) -> tuple[int, tuple[int, int]]:
        seed = hashlib.shake_256(f"zecc {curve.name} {name}".encode()).digest(curve.order_bytes + 8)
        scalar = int.from_bytes(seed, "big") % (curve.order - 1) + 1
        return scalar, _run(curve, "PUBKEY", scalar, (0, 0))

    (scalar, own), (_, peer) = key_pair("own"), key_pair("peer")
    secret, length = _run(curve, "ECDH", scalar, peer)[0], curve.field_bytes
    if _form(curve) == "MONTGOMERY":
        values = {"scalar": scalar, "own": own[0], "peer": peer[0], "secret": secret}
        return {name: value.to_bytes(length, "little") for name, value in values.items()}
    return {
        "scalar": scalar.to_bytes(curve.order_bytes, "big"),
        "own": _point(curve, *own),
        "peer": bytes([2 + _sign(curve, peer)]) + peer[0].to_bytes(length, "big"),
        "secret": secret.to_bytes(length, "big"),
    }


def known_answers() -> Iterator[str]:
    yield f"/* {notice('hw/zecc_hw/formulas')} */"
    for curve in CURVES.values():
        yield "{"
        yield f"    .curve_id = {curve.id},"
        yield from (f"    .{name} = {_array(data)}," for name, data in known_answer(curve).items())
        yield "},"


def python_tables() -> Iterator[str]:
    yield f'"""{notice("the profile and curve tables in hw/zecc_hw")}"""'
    yield ""
    yield "from typing import NamedTuple"
    yield ""
    yield f'DEFAULT_PROFILE = "{DEFAULT_PROFILE}"'
    yield ""
    yield "PROFILE_CURVES: dict[str, tuple[str, ...]] = {"
    for profile in PROFILES.values():
        yield f'    "{profile.name}": {tuple(curve.name for curve in profile.curves)},'
    yield "}"
    yield ""
    yield ""
    yield "class Parameters(NamedTuple):"
    yield '    """What a key file with explicit parameters holds, beyond a zecc.Curve."""'
    yield ""
    yield "    modulus: int  # a prime, or a polynomial's bits"
    yield "    a: int"
    yield "    b: int"
    yield "    sign: int  # of the generator, when it is compressed"
    yield "    cofactor: int"
    yield ""
    yield ""
    yield "CURVE_PARAMETERS = {"
    for c in CURVES.values():
        if isinstance(c, PrimeCurve) and c.form is Form.MONTGOMERY:
            continue
        modulus = 1 << c.field.degree | c.field.tail if isinstance(c, Curve) else c.p
        values = f"{modulus:#x}, {c.a:#x}, {c.b:#x}, {_sign(c, (c.gx, c.gy))}, {c.cofactor}"
        yield f'    "{c.name}": Parameters({values}),'
    yield "}"
