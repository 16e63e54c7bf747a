"""The core as a driver sees it, word by word, under Verilator."""

import pytest

from support import points
from support.rawcore import RawCore
from support.registers import OFFSETS, REGISTERS, SLOT_WORDS, command, unpack
from support.sums import check_sums
from zecc_hw import regmap
from zecc_hw.curves import CURVES
from zecc_hw.profiles import PROFILES
from zecc_hw.regmap import pack
from zecc_tools.testkit.openssl import multiple

B233 = CURVES["B-233"]
G = (B233.gx, B233.gy)
K = 0x5A17C3E9F00D42B7A6B1D2C48E9F0713579BDF2468ACE13579BDF0246
OPCODES = (1, 2, 3, 4, 5, 6, 9)
PRIME_ONLY = ("NONCE", "DIGEST", "SIGNATURE_", "PRIME_")
IDLE = {"BUSY": 0, "DONE": 0, "WRITE_IGNORED": 0, "WAS_RESET": 0, "ERROR": 0}


@pytest.fixture
def core():
    return RawCore("fast233")


def snapshot(core):
    """Every word of the window that is not zero."""
    words = ((offset, core.read(offset)) for offset in range(0, regmap.WINDOW_BYTES, 4))
    return {offset: word for offset, word in words if word}


def test_identity_and_capabilities(core):
    assert core.read("ID").to_bytes(4, "big") == b"ZECC"
    assert unpack("VERSION", core.read("VERSION"))["MAJOR"] == 1
    assert (core.read("LIMITS"), core.read("CLOCK")) == (233, PROFILES["fast233"].clock_khz)
    name = b"".join(core.read(OFFSETS["PROFILE"] + 4 * i).to_bytes(4, "little") for i in range(4))
    assert name == b"fast233".ljust(16, b"\0")
    assert (core.read("ENGINE_INFO"), core.read("ENGINE_CURVES")) == (1, 0b11110)
    assert core.read("ENGINE_OPCODES") == sum(1 << code for code in OPCODES)
    assert core.read(OFFSETS["ENGINE_INFO"] + REGISTERS["ENGINE_INFO"].stride) == 0


def test_the_cycle_counter_agrees_with_the_interrupt(core):
    core.write("IRQ_ENABLE", 1)
    core.start("ECDH", B233, K, G)
    waited = 0
    while not core.sim.irq and waited < 5000:
        core.sim.run(1)
        waited += 1
    assert waited == core.read("CYCLES") + 1  # the pin has a register of its own


@pytest.mark.parametrize("curve", PROFILES["fast233"].curves, ids=lambda curve: curve.name)
def test_each_failure_has_its_code_and_the_next_command_works(core, curve):
    g, k = (curve.gx, curve.gy), K % curve.order
    cases = [(k, point, error) for point, error in points.bad_points(curve).values()]
    cases += [(0, g, "SCALAR_ZERO"), (curve.order, g, "SCALAR_RANGE")]
    cases += [(1 | 1 << 32 * word, g, "SCALAR_RANGE") for word in range(8, SLOT_WORDS)]
    cases += [(k, (curve.gx | 1 << 32 * curve.field.words - 1, curve.gy), "COORDINATE_RANGE")]
    expected = multiple(curve, k)
    for scalar, point, error in cases:
        for opcode in ("MUL", "ECDH"):
            assert core.run(opcode, curve, scalar, point) == error
            assert core.status()["DONE"]
            assert core.results() == (0, 0)
        assert core.run("MUL", curve, k, g) == "NONE"
        assert core.results() == expected


@pytest.mark.parametrize("curve", PROFILES["fast233"].curves, ids=lambda curve: curve.name)
def test_sums(core, curve):
    assert check_sums(core, curve) < 1500


@pytest.mark.parametrize("profile", ["serial163", "hybrid233", "edwards233", "edwards233-fast"])
def test_sums_on_the_other_multipliers(profile):
    for curve in PROFILES[profile].curves:
        check_sums(RawCore(profile), curve)


def test_the_scalar_is_compared_in_every_word(core):
    for word in range(8):
        assert core.run("PUBKEY", B233, B233.order + (1 << 32 * word)) == "SCALAR_RANGE"
        assert core.run("PUBKEY", B233, B233.order - (1 << 32 * word)) == "NONE"


def test_unknown_commands_are_refused(core):
    cases = [({"OPCODE": code}, "OPCODE") for code in range(256) if code not in OPCODES]
    cases += [({"CURVE": number}, "CURVE") for number in (0, *range(5, 256))]
    cases += [({"ENGINE": engine}, "CURVE") for engine in range(1, 8)]
    for change, error in cases:
        core.write("SCALAR", 7)
        core.write("COMMAND", pack("COMMAND", **{"OPCODE": 3, "CURVE": 3, "START": 1, **change}))
        assert core.wait() == error


def test_a_command_releases_only_its_own_results(core):
    x, y = multiple(B233, K)
    assert (core.run("MUL", B233, K, G), core.results()) == ("NONE", (x, y))
    assert (core.run("ECDH", B233, K), core.results()) == ("NONE", (x, 0))
    assert (core.run("VALIDATE", B233), core.results()) == ("NONE", (0, 0))
    core.run("MUL", B233, K)
    b163 = CURVES["B-163"]
    assert (core.run("PUBKEY", b163, 9), core.results()) == ("NONE", multiple(b163, 9))


@pytest.mark.parametrize("ending", ["done", "no scalar needed", "error", "abort", "reset"])
def test_the_scalar_is_gone_after(core, ending):
    point = (1, 1) if ending == "error" else G
    core.start("VALIDATE" if ending == "no scalar needed" else "ECDH", B233, K, point)
    if ending == "abort":
        core.abort()
    elif ending == "reset":
        core.sim.reset()
    core.wait()
    assert core.run("PUBKEY", B233) == "SCALAR_ZERO"


def test_no_scalar_or_temporary_can_be_read(core):
    def observe(scalar, point):
        core.abort()
        core.put("SCALAR", scalar)
        seen = [{k: v for k, v in snapshot(core).items() if k != OFFSETS["CYCLES"]}]
        for offset in range(0, regmap.WINDOW_BYTES, 4 * 256):  # as many as fit in one command
            core.start("MUL", B233, scalar, point)
            seen.append([core.read(offset + 4 * i) for i in range(256)])
            assert core.status()["BUSY"]
            core.abort()
        return seen

    observe(1, G)  # so that COMMAND reads the same in both
    assert observe(K, G) == observe(B233.order - 1, multiple(B233, 77))


def test_after_ecdh_the_window_shows_registers_and_the_secret_only(core):
    core.run("ECDH", B233, K, G)
    operands = {k: v for k, v in snapshot(core).items() if k >= OFFSETS["SCALAR"]}
    x = multiple(B233, K)[0]
    assert operands == {OFFSETS["RESULT_X"] + 4 * i: x >> 32 * i & 0xFFFFFFFF for i in range(8)}
    core.abort()
    assert core.status() == IDLE
    assert max(snapshot(core)) < OFFSETS["SCALAR"]


def test_unmapped_and_read_only_words_ignore_writes(core):
    core.put("SCALAR", K)
    core.put("POINT_X", G[0])
    core.put("POINT_Y", G[1])
    before = snapshot(core)
    registers = (r for r in REGISTERS.values() if any(f.is_sw_writable for f in r.fields))
    slots = (s for s in regmap.slots() if not s.readable and not s.name.startswith(PRIME_ONLY))
    writable = {register.offset for register in registers}
    writable |= {slot.offset + 4 * i for slot in slots for i in range(slot.words)}
    for offset in set(range(0, regmap.WINDOW_BYTES, 4)) - writable:
        core.write(offset, 0xFFFFFFFF)
    assert snapshot(core) == before
    assert (core.run("MUL", B233), core.results()) == ("NONE", multiple(B233, K))


@pytest.mark.parametrize(
    "where", ["SCALAR", "POINT_X", "POINT_Y", "SECOND_X", "SECOND_Y", "COMMAND"]
)
def test_a_write_while_busy_is_ignored_and_reported(core, where):
    core.start("MUL", B233, K, G)
    core.write(where, command("VALIDATE", CURVES["K-163"]))
    assert (core.wait(), core.results()) == ("NONE", multiple(B233, K))
    assert core.status()["WRITE_IGNORED"]
    core.abort()
    assert core.status() == IDLE


def test_abort_at_any_moment_leaves_nothing_and_the_core_works(core):
    core.run("MUL", B233, K, G)
    expected, cycles = core.results(), core.read("CYCLES")
    outcomes = set()
    for delay in (*range(80), *range(80, cycles - 60, 97), *range(cycles - 60, cycles + 4)):
        core.start("MUL", B233, K)
        core.sim.run(delay)
        outcomes.add((core.abort(), core.status()["DONE"]))
        assert core.results() == (0, 0)
        assert (core.run("MUL", B233, K), core.results()) == ("NONE", expected)
    assert outcomes == {("ABORTED", 1), ("NONE", 0)}


def test_reset_in_mid_command(core):
    core.write("IRQ_ENABLE", 1)
    core.start("MUL", B233, K, G)
    core.sim.run(900)
    core.sim.reset()
    assert core.status()["BUSY"]
    core.wait()
    assert (core.status(), core.sim.irq) == ({**IDLE, "WAS_RESET": 1}, False)
    assert (core.run("MUL", B233, K, G), core.results()) == ("NONE", multiple(B233, K))


def test_the_interrupt_is_a_level_that_software_clears(core):
    core.run("VALIDATE", B233, point=G)
    assert (core.read("IRQ_STATUS"), core.sim.irq) == (1, False)
    core.write("IRQ_ENABLE", 1)
    core.write("IRQ_STATUS", 0)
    core.sim.run(100)
    assert (core.read("IRQ_STATUS"), core.sim.irq) == (1, True)
    core.write("IRQ_STATUS", 1)
    assert (core.read("IRQ_STATUS"), core.sim.irq) == (0, False)
    assert (core.run("PUBKEY", B233, 0), core.sim.irq) == ("SCALAR_ZERO", True)
    core.start("PUBKEY", B233, K)
    assert (core.read("IRQ_STATUS"), core.sim.irq) == (0, False)
    assert (core.abort(), core.sim.irq) == ("ABORTED", True)
    assert (core.abort(), core.sim.irq) == ("NONE", False)
