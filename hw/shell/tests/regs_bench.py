"""zecc_regs under random stimulus, against what hw/zecc.rdl says of each field."""

import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge

from zecc_hw import regmap

CYCLES = 3000
WORDS = {at: (reg, i) for reg in regmap.registers() for i, at in enumerate(reg.offsets)}
FIELDS = {f"{r.name}_{f.inst_name}".lower(): (r, f) for r in regmap.registers() for f in r.fields}
STORED = {name: pair for name, pair in FIELDS.items() if pair[1].is_sw_writable}


def address():
    """A register's, or one bit away from it."""
    reg = random.choice(list(FIELDS.values()))[0]
    return random.choice(reg.offsets) >> 2 ^ (random.random() < 0.2) << random.randrange(14)


def stimulus():
    ports = {"write_addr": address(), "read_addr": address(), "lock": random.random() < 0.3}
    ports |= {"write": random.random() < 0.8, "write_strobe": random.getrandbits(4)}
    ports["write_data"] = random.getrandbits(32)
    for name, (reg, field) in FIELDS.items():
        if field.is_hw_writable and name not in STORED:
            ports[name] = random.getrandbits(reg.count * field.width)
        for event, port in ("hwclr", "clear"), ("hwset", "set"):
            if field.get_property(event):
                ports[f"{name}_{port}"] = random.random() < 0.1
    return ports


def stored(name, value, before, now):
    """A field's value after a clock edge."""
    reg, field = STORED[name]
    locked = before["lock"] and field.get_property("swwel")
    strobes = now["write_strobe"] * (now["write"] and not locked)
    strobes *= before["write_addr"] << 2 == reg.offset
    mask = sum(0xFF << 8 * i for i in range(4) if strobes >> i & 1) >> field.lsb
    data = now["write_data"] >> field.lsb & mask
    if field.get_property("singlepulse"):
        value = data
    else:
        value = value & ~data if field.get_property("woclr") else value & ~mask | data
    value = -1 if now.get(f"{name}_set") else 0 if now.get(f"{name}_clear") else value
    return value % (1 << field.width)


def read(values, now):
    word = 0
    target, index = WORDS.get(now["read_addr"] << 2, (None, 0))
    for name, (reg, field) in FIELDS.items():
        if reg.name == getattr(target, "name", "") and field.is_sw_readable:
            value = values.get(name, now.get(name, field.get_property("reset")))
            if not field.get_property("singlepulse"):
                word |= (value >> index * field.width) % (1 << field.width) << field.lsb
    return word


@cocotb.test()
async def every_field_does_what_the_map_says(dut):
    Clock(dut.clk_i, 10, "ns").start()
    await FallingEdge(dut.clk_i)
    now = None
    for cycle in range(CYCLES):
        before, now, reset = now, stimulus(), cycle % 500 == 0
        for port, value in now.items():
            getattr(dut, f"{port}_i").value = int(value)
        dut.rst_ni.value = int(not reset)
        await FallingEdge(dut.clk_i)
        if reset:
            values = {name: field.get_property("reset") for name, (_, field) in STORED.items()}
        else:
            values = {name: stored(name, value, before, now) for name, value in values.items()}
        assert {name: int(getattr(dut, f"{name}_o").value) for name in values} == values
        assert dut.read_data_o.value == read(values, now)
        reg, _ = WORDS.get(now["write_addr"] << 2, (None, 0))
        refused = now["write"] and now["lock"] and reg and reg.lockable
        assert dut.locked_write_o.value == int(bool(refused))
