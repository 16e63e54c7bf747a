"""The top module under an independent AXI master, and looked at from the inside."""

import logging
import os
import random

import cocotb
from cocotb.clock import Clock
from cocotb.handle import ArrayObject, HierarchyArrayObject, HierarchyObject
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge, gather
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

from support.registers import ERRORS, OFFSETS, command, unpack
from zecc_hw import regmap
from zecc_hw.curves import CURVES, PrimeCurve
from zecc_hw.loading import curve_image
from zecc_tools.testkit import openssl

CURVE = CURVES[os.environ.get("CURVE", "B-163")]
PRIME = isinstance(CURVE, PrimeCurve)
G = (CURVE.gx, CURVE.gy)
K = 0xA5C96F0E1D2B4877869A5C3F00F1E2D3C4B5A697
bench = cocotb.test(timeout_time=3, timeout_unit="ms")


class Top:
    def __init__(self, dut):
        self.dut, self.clock = dut, dut.s_axi_aclk
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
        bus = AxiLiteBus.from_prefix(dut, "s_axi")
        self.axi = AxiLiteMaster(bus, self.clock, dut.s_axi_aresetn, reset_active_level=False)

    @classmethod
    async def power_up(cls, dut):
        dut.s_axi_aresetn.value = 0
        Clock(dut.s_axi_aclk, 10, "ns").start(start_high=False)
        top = cls(dut)
        await top.reset()
        for channel in ("b", "r"):
            cocotb.start_soon(top.watch(channel))
        return top

    async def reset(self):
        self.dut.s_axi_aresetn.value = 0
        await ClockCycles(self.clock, 4)
        assert not self.dut.s_axi_bvalid.value and not self.dut.s_axi_rvalid.value
        self.dut.s_axi_aresetn.value = 1
        await self.wait()

    async def watch(self, channel):
        """A response must stay as it is until it is taken."""
        valid, ready = (getattr(self.dut, f"s_axi_{channel}{s}") for s in ("valid", "ready"))
        payload = self.dut.s_axi_rdata if channel == "r" else self.dut.s_axi_bresp
        stalled = None
        while True:
            await RisingEdge(self.clock)
            if stalled is not None:
                assert valid.value and payload.value == stalled
            stalled = payload.value if valid.value and not ready.value else None

    def throttle(self, **chances):
        """Pause each named channel in that share of the cycles."""
        for name, chance in chances.items():
            side = self.axi.read_if if name in ("ar", "r") else self.axi.write_if
            pauses = iter(lambda chance=chance: random.random() < chance, None)
            getattr(side, f"{name}_channel").set_pause_generator(pauses)

    async def read(self, where, length=4):
        response = await self.axi.read(OFFSETS.get(where, where), length)
        assert response.resp == AxiResp.OKAY
        return int.from_bytes(response.data, "little")

    async def write(self, where, value, length=4):
        response = await self.axi.write(OFFSETS.get(where, where), value.to_bytes(length, "little"))
        assert response.resp == AxiResp.OKAY

    async def wait(self):
        while (status := unpack("STATUS", await self.read("STATUS")))["BUSY"]:
            await ClockCycles(self.clock, 20)
        return ERRORS[status["ERROR"]]

    async def start(self, opcode, scalar=K, point=G):
        for slot, value in (("SCALAR", scalar), ("POINT_X", point[0]), ("POINT_Y", point[1])):
            await self.write(slot, value, max(32, CURVE.field_bytes))
        if opcode == "SIGN":  # the nonce follows the key, so that both differ between two runs
            for slot, value in (("NONCE", scalar - 1), ("NONCE_HIGH", scalar), ("DIGEST", 5)):
                await self.write(slot, value, CURVE.field_bytes)
        if PRIME or await self.read("ENGINE_INFO") == regmap.code("engine_kind", "COMPACT_BINARY"):
            for offset, words, value in curve_image(CURVE):
                await self.write(offset, value, 4 * words)
            await self.write("PRIME_LOADED" if PRIME else "LOADED", CURVE.id)
        await self.write("COMMAND", command(opcode, CURVE, engine=await self.engine()))

    async def engine(self):
        """The first, unless the curve needs the prime engine and that comes second."""
        return int(PRIME and await self.read("ENGINE_INFO") != regmap.code("engine_kind", "PRIME"))

    async def results(self):
        return await self.read("RESULT_X", 72), await self.read("RESULT_Y", 72)


@bench
async def any_order_and_back_pressure(dut):
    top = await Top.power_up(dut)
    orders = set()

    async def note_orders():
        last = (0, 0)
        while True:
            await RisingEdge(top.clock)
            offered = int(dut.s_axi_awvalid.value), int(dut.s_axi_wvalid.value)
            if last == (0, 0):
                orders.add(offered)
            last = offered

    async def read_identity():
        for _ in range(40):
            assert await top.read("ID") == 0x5A454343

    cocotb.start_soon(note_orders())
    for aw, w, response in ((0, 0, 0), (0.9, 0, 0), (0, 0.9, 0), (0, 0, 0.9), (0.5, 0.5, 0.5)):
        top.throttle(aw=aw, w=w, b=response, ar=aw, r=response)
        await gather(top.start("VALIDATE"), read_identity())
        assert await top.wait() == "NONE"
        await gather(top.start("VALIDATE", point=(G[0], G[1] ^ 1 << 70)), read_identity())
        assert await top.wait() == "NOT_ON_CURVE"
    assert orders >= {(1, 0), (0, 1), (1, 1)}


@bench
async def byte_strobes_and_traffic_while_busy(dut):
    """Both share one multiplication, which takes Icarus a long time."""
    top = await Top.power_up(dut)
    await top.write("COMMAND", 0x00010203)
    await top.write(OFFSETS["COMMAND"] + 1, 0x55, 1)
    assert await top.read("COMMAND") == 0x00015503

    pieces = [
        (OFFSETS[slot] + i, value >> 8 * i & 0xFF)
        for slot, value in (("SCALAR", K), ("POINT_X", G[0]), ("POINT_Y", G[1]))
        for i in range(24)
    ]
    random.shuffle(pieces)
    pieces += [(OFFSETS["COMMAND"] + i, command("MUL", CURVE) >> 8 * i & 0xFF) for i in range(4)]
    for offset, byte in pieces:
        await top.write(offset, byte, 1)

    top.throttle(aw=0.3, w=0.3, b=0.3, ar=0.3, r=0.3)
    for _ in range(40):
        target = OFFSETS[random.choice(["SCALAR", "POINT_X", "POINT_Y", "COMMAND", "RESULT_X"])]
        _, result = await gather(top.write(target, random.getrandbits(32)), top.read("RESULT_X"))
        assert result == 0
    assert unpack("STATUS", await top.read("STATUS"))["BUSY"]
    assert (await top.wait(), await top.results()) == ("NONE", openssl.multiple(CURVE, K))


@bench
async def every_address_answers(dut):
    top = await Top.power_up(dut)
    window = await top.read(0, regmap.WINDOW_BYTES)
    assert window & 0xFFFFFFFF == 0x5A454343
    assert window >> 8 * OFFSETS["SCALAR"] == 0
    await top.write(0, 0, regmap.WINDOW_BYTES)
    assert await top.read(0, OFFSETS["SCALAR"]) == window


def state(scope):
    """Every signal and memory word below a scope."""
    for child in scope:
        if isinstance(child, (HierarchyObject, HierarchyArrayObject, ArrayObject)):
            yield from state(child)
        elif not child.is_const:
            yield child._path, str(child.value)


def core_of(dut):
    def find(scope):
        for child in scope:
            if isinstance(child, HierarchyObject):
                yield from [child] if child._name == "u_core" else find(child)

    return next(find(dut))


async def leftovers(top, ending, delay):
    """End one command for each of two keys, and return the signals that then differ."""

    async def run(scalar):
        await top.reset()  # so that free-running counters start alike
        opcode = "ECDH" if ending == "error" else os.environ.get("OPCODE", "ECDH")
        await top.start(opcode, scalar, (G[0], 1) if ending == "error" else G)
        await ClockCycles(top.clock, delay)
        await FallingEdge(top.clock)
        during = dict(state(top.dut))
        if ending == "reset":
            await top.reset()
        elif ending == "abort":
            await top.write("CONTROL", 1)
        await top.wait()
        await FallingEdge(top.clock)
        return during, dict(state(top.dut))

    def differences(a, b):
        return {name for name in a if a[name] != b[name]}

    (busy_a, a), (busy_b, b) = await run(CURVE.order - K), await run(CURVE.order // 2 - K)
    if ending != "error":
        assert any("u_regfile" in name for name in differences(busy_a, busy_b))
    return differences(a, b)


@cocotb.test(timeout_time=3, timeout_unit="ms")
async def nothing_of_the_key_remains(dut):
    """Whatever ends a command, the whole design is left in a state that no key affects."""
    top = await Top.power_up(dut)
    delay = int(os.environ["DELAY"])
    for ending in ("abort", "reset", "error"):
        assert await leftovers(top, ending, 0 if ending == "error" else delay) == set()


@bench
async def only_the_secret_remains_until_abort(dut):
    top = await Top.power_up(dut)
    left = await leftovers(top, "done", 150)
    assert left
    assert all("g_result[0]." in name for name in left), left
    await top.write("CONTROL", 1)
    await top.wait()
    assert not any("1" in value for name, value in state(dut) if name in left)


@bench
async def a_fault_is_withheld(dut):
    top = await Top.power_up(dut)
    accumulator = core_of(dut).u_engines.g_wide.u_wide.u_accumulator.value_q
    for opcode, delay in (("ECDH", 700), ("MUL", 1430)):  # in the ladder, and in the inversion
        await top.start(opcode)
        await ClockCycles(top.clock, delay)
        for bit in range(40, 48):  # a whole ladder step, since it is idle in some cycles
            await FallingEdge(top.clock)
            accumulator.value = int(accumulator.value) ^ 1 << bit
        assert (await top.wait(), await top.results()) == ("RESULT_CHECK", (0, 0))
    await top.start("MUL")
    assert (await top.wait(), await top.results()) == ("NONE", openssl.multiple(CURVE, K))


@cocotb.test(timeout_time=3, timeout_unit="ms")
async def a_prime_command_works_from_unknown_state(dut):
    top = await Top.power_up(dut)
    await top.start("COMPRESS")
    assert (await top.wait(), await top.results()) == ("NONE", (0, G[1]))
