"""The register map and the tables, for the driver, the library and the Python package."""

from collections.abc import Iterator
from itertools import filterfalse

from zecc_hw import gfp, regmap, sources
from zecc_hw.curves import CURVES, CUSTOM_ID, Curve, PrimeCurve, has_string_keys
from zecc_hw.loading import curve_image
from zecc_hw.profiles import DEFAULT_PROFILE, PROFILES
from zecc_tools.generate import notice
from zecc_tools.generate.answers import sign_of
from zecc_tools.generate.c_values import array, encoded, form_name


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
            if regmap.is_constant(field):
                yield f"#define {name}_VALUE 0x{regmap.reset_value(field):X}u"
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
    for name in ("LOW_SCALAR_WORDS", "MIN_BLINDING_BITS", "SCALAR_CHECK_TAIL"):
        yield f"#define ZECC_{name} {getattr(regmap, name)}u"
    for name in ("DIGIT_BITS", "FOLD_BITS", "SLACK_BITS", "WIDE_BITS"):
        yield f"#define ZECC_PRIME_{name} {getattr(gfp, name)}u"
    yield ""
    yield "#endif"


def curve_table() -> Iterator[str]:
    yield f"/* {notice('hw/zecc_hw/curves')} */"
    for curve in CURVES.values():
        # Padded, since a program may take every generator for a SEC 1 point.
        generator = encoded(curve, curve.gx, curve.gy).ljust(1 + 2 * curve.field_bytes, b"\0")
        yield "{"
        yield f"    .id = {curve.id},"
        yield f'    .name = "{curve.name}",'
        yield f'    .secg_name = "{curve.secg_name}",'
        yield f'    .oid = "{curve.oid}",'
        yield f"    .field_bits = {curve.field_bits},"
        yield f"    .field_bytes = {curve.field_bytes},"
        yield f"    .order_bits = {curve.order_bits},"
        yield f"    .order_bytes = {curve.order_bytes},"
        yield f"    .order = {array(curve.order.to_bytes(curve.order_bytes, 'big'))},"
        yield f"    .generator = {array(generator)},"
        yield f"    .form = ZECC_FORM_{form_name(curve)},"
        if isinstance(curve, PrimeCurve) and curve.alias:
            yield f'    .alias = "{curve.alias}",'
        yield f"    .private_bytes = {curve.private_bytes},"
        yield f"    .constants = constants_{curve.id},"
        yield f"    .constant_count = COUNT(constants_{curve.id}),"
        yield "},"


def loaded_curves() -> Iterator[str]:
    yield f"/* {notice('hw/zecc_hw/loading.py')} */"
    for curve in CURVES.values():
        yield f"static const zecc_input constants_{curve.id}[] = {{  /* {curve.name} */"
        for offset, words, value in curve_image(curve):
            data = value.to_bytes(4 * words, "big")
            yield f"    {{0x{offset:04X}u, {array(data)}, {len(data)}}},"
        yield "};"


def python_tables() -> Iterator[str]:
    yield f'"""{notice("the profile and curve tables in hw/zecc_hw")}"""'
    yield ""
    yield "from typing import NamedTuple"
    yield ""
    yield f'DEFAULT_PROFILE = "{DEFAULT_PROFILE}"'
    yield f"HARDENED_PROFILES = {tuple(p.name for p in PROFILES.values() if p.hardened)}"
    yield ""
    yield "PROFILE_CURVES: dict[str, tuple[str, ...]] = {"
    for profile in PROFILES.values():
        yield f'    "{profile.name}": {tuple(curve.name for curve in profile.curves)},'
    yield "}"
    yield ""
    yield "# The RTL files of each profile, in the order of compilation."
    yield "PROFILE_RTL: dict[str, tuple[str, ...]] = {"
    for profile in PROFILES.values():
        yield f'    "{profile.name}": {tuple(path.name for path in sources.files_of(profile))},'
    yield "}"
    yield "# These only choose a profile's own files by its name, so they change no design."
    yield f"RTL_INDEXES = {tuple(path.name for path in sources.INDEXES)}"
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
    for c in filterfalse(has_string_keys, CURVES.values()):
        modulus = 1 << c.field.degree | c.field.tail if isinstance(c, Curve) else c.p
        values = f"{modulus:#x}, {c.a:#x}, {c.b:#x}, {sign_of(c, (c.gx, c.gy))}, {c.cofactor}"
        yield f'    "{c.name}": Parameters({values}),'
    yield "}"
