import os
import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge


def reference(a, b, modulus):
    """Shift and add, written apart from the project's own arithmetic."""
    product = 0
    while b:
        product ^= a * (b & 1)
        a, b = a << 1, b >> 1
        a = min(a, a ^ modulus)
    return product


def operand_pairs(degree):
    ones = (1 << degree) - 1
    edges = [0, 1, 2, ones, ones // 3, 1 << degree - 1]
    pairs = [(a, b) for a in edges for b in edges]
    pairs += [(1 << i, random.getrandbits(degree)) for i in range(degree)]
    pairs += [(random.getrandbits(degree), 1 << i) for i in range(0, degree, 5)]
    return pairs + [(random.getrandbits(degree), random.getrandbits(degree)) for _ in range(60)]


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def one_product_per_cycle(dut):
    Clock(dut.clk_i, 10, "ns").start()
    for field, text in enumerate(os.environ["MODULI"].split()):
        modulus = int(text)
        pairs = operand_pairs(modulus.bit_length() - 1)
        products = []
        for a, b in [*pairs, (0, 0), (0, 0)]:
            await FallingEdge(dut.clk_i)
            products.append(getattr(dut, f"product{field}_o").value)
            dut.a_i.value, dut.b_i.value = a, b
        assert [int(p) for p in products[2:]] == [reference(a, b, modulus) for a, b in pairs]


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def back_to_back_serial_products(dut):
    modulus, steps = int(os.environ["MODULI"]), int(os.environ["STEPS"])
    degree = modulus.bit_length() - 1
    pairs = operand_pairs(degree)
    pairs = pairs[:36] + pairs[36::16]
    Clock(dut.clk_i, 10, "ns").start()
    dut.clear_i.value, dut.start_i.value = 1, 0
    await ClockCycles(dut.clk_i, 3)
    dut.clear_i.value = 0

    outputs = []
    for cycle in range((len(pairs) + 2) * steps):
        await FallingEdge(dut.clk_i)
        outputs.append(int(dut.product0_o.value))
        starts = cycle % steps == 0 and cycle < len(pairs) * steps
        dut.start_i.value = int(starts)
        dut.a_i.value, dut.b_i.value = pairs[cycle // steps] if starts else (1, 1)

    # A Montgomery product must be multiplied by t^m to give the plain one.
    factor = modulus ^ 1 << degree if os.environ["MONTGOMERY"] == "1" else 1
    for i, (a, b) in enumerate(pairs):
        due = (i + 1) * steps + 1
        assert reference(outputs[due], factor, modulus) == reference(a, b, modulus)
        outputs[due] = 0
    assert not any(outputs)
