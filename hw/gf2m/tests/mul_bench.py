import os
import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge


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


@cocotb.test(timeout_time=10, timeout_unit="ms")
async def one_product_per_cycle(dut):
    Clock(dut.clk_i, 10, "ns").start()
    for field, text in enumerate(os.environ["MODULI"].split()):
        modulus = int(text)
        pairs = operand_pairs(modulus.bit_length() - 1)
        dut.field_i.value = field
        products = []
        for a, b in [*pairs, (0, 0), (0, 0)]:
            await FallingEdge(dut.clk_i)
            products.append(dut.product_o.value)
            dut.a_i.value, dut.b_i.value = a, b
        assert [int(p) for p in products[2:]] == [reference(a, b, modulus) for a, b in pairs]
