"""The register map by name, for tests that go below the library."""

from zecc_hw import regmap
from zecc_hw.regmap import pack

REGISTERS = {reg.name: reg for reg in regmap.registers()}
SLOTS = {slot.name: slot.offset for slot in regmap.slots()}
OFFSETS = {name: reg.offset for name, reg in REGISTERS.items()} | SLOTS
ERRORS = {member.value: member.name for member in regmap.enums()["error"]}
SLOT_WORDS = regmap.slot_words()


def unpack(register, word):
    return {f.inst_name: word >> f.lsb & (1 << f.width) - 1 for f in REGISTERS[register].fields}


def command(opcode, curve, engine=0):
    return pack(
        "COMMAND", OPCODE=regmap.code("opcode", opcode), CURVE=curve.id, ENGINE=engine, START=1
    )
