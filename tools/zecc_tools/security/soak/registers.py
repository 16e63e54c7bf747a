"""Runs one command on the bus, and holds every register that it reads to docs/registers.md."""

from functools import cache, partial
from random import Random
from typing import NamedTuple

from zecc_hw import gfp, loading, regmap
from zecc_hw.curves import CURVES, CUSTOM_ID, AnyCurve
from zecc_tools.security.soak import oracle, stimulus
from zecc_tools.security.soak.bench import Bench
from zecc_tools.security.soak.oracle import Outcome
from zecc_tools.security.soak.plans import MISDIRECTIONS, Plan, Target
from zecc_tools.security.soak.tally import Tally
from zecc_tools.security.soak.verdicts import (
    ExposureError,
    HangError,
    MissedRefusalError,
    TimingError,
    WrongAnswerError,
)
from zecc_tools.testkit.bus import CYCLES_PER_US

# Above any command of z7020 and z7010, for the first of its kind. Later ones have its count.
COMMAND_LIMIT_CYCLES = 3_000_000
WIPE_LIMIT_CYCLES = 1000
# An access that starts this long before a command's end arrives before it.
_MARGIN_CYCLES = 60
_WORD = 0xFFFFFFFF

_SECRETS = ("SCALAR", "NONCE", "NONCE_HIGH", "MASK", "SCALAR_HIGH", "SCALAR_CHECK")
_RESULTS = ("RESULT_X", "RESULT_Y", "RESULT_SUM")
_TAGS = {"compact": "LOADED", "prime": "PRIME_LOADED"}

offset = cache(regmap.offset)
_pack = cache(regmap.pack)
_image = cache(loading.curve_image)
_opcode = cache(partial(regmap.code, "opcode"))
_ERRORS = {member.value: member.name for member in regmap.enums()["error"]}


def _flag(name: str) -> int:
    return _pack("STATUS", **{name: 1})


class _Places(NamedTuple):
    """Word addresses."""

    readable: frozenset[int]
    live: frozenset[int]  # a write has an effect


@cache
def _places() -> _Places:
    def span(slot: regmap.Slot) -> range:
        return range(slot.offset, slot.offset + 4 * slot.words, 4)

    readable = {at for slot in regmap.slots() if slot.readable for at in span(slot)}
    inputs = [at for slot in regmap.slots() if not slot.readable for at in span(slot)]
    live = {*inputs, *range(0x4000, 0x4800, 4), *range(0x5000, 0x6000, 4)}
    for register in regmap.registers():
        readable.update(register.offsets * any(field.is_sw_readable for field in register.fields))
        live.update(register.offsets * register.writable)
    return _Places(frozenset(readable), frozenset(live))


def _locked(has_prime: bool, hardened: bool) -> list[str]:
    """What a profile has of the places that take a write only when the core is idle."""
    names = [slot.name for slot in regmap.slots() if not slot.readable]
    names += [r.name for r in regmap.registers() if r.name.startswith(("CURVE_", "PRIME_"))]
    lacking: tuple[str, ...] = () if has_prime else ("PRIME", "NONCE", "DIGEST", "SIGNATURE")
    lacking += () if hardened else ("MASK", "SCALAR_", "BLINDED", "CURVE_SCALE")
    often = ["COMMAND", "SCALAR", "POINT_X", "LOADED", "BLINDED"] * 3
    return [name for name in names + often if not name.startswith(lacking)]


class Registers:
    """A driver that keeps its own account of what the core must hold."""

    def __init__(
        self, bench: Bench, targets: list[Target], hardened: bool, rng: Random, tally: Tally
    ) -> None:
        self._bench, self._targets, self._rng, self._tally = bench, targets, rng, tally
        self._engines = targets[-1].engine + 1
        self._hardened = hardened
        self._locked = _locked(targets[-1].kind == "prime", self._hardened)
        self._words: dict[int, int] = {}  # the inputs that are known
        self._held: dict[str, tuple[int, AnyCurve | None]] = {}  # each engine's id and curve
        self._sticky = self._irq_enable = 0
        self._constants = [(at, bench.read(at)) for at in range(0, offset("COMMAND"), 4)]
        unreadable = (r for r in regmap.registers() if r.offset not in _places().readable)
        self._constants += [(at, 0) for at in (offset("CONTROL"), *(r.offset for r in unreadable))]
        self._was_reset()

    def _expect(self, register: str, value: int) -> None:
        if (found := self._bench.read(offset(register))) != value:
            raise WrongAnswerError(f"{register} is {found:#x}, and not {value:#x}")

    def _wait(self, limit: int, end: int | None = None) -> int:
        """Return STATUS once the core is idle. Near the `end`, with results stored, look often."""
        bench, start = self._bench, self._bench.cycles
        while (status := bench.read(offset("STATUS"))) & _flag("BUSY"):
            if status & ~self._sticky != _flag("BUSY"):
                raise WrongAnswerError(f"STATUS is {status:#x} while the core is busy")
            if (waited := bench.cycles - start) > limit:
                raise HangError(f"the core is still busy after {waited} cycles")
            self._peek()
            left = end - 2 * CYCLES_PER_US - start - waited if end else limit
            bench.run(max(0, min(16 + waited // (2 if end else 16), left)))
        return status

    def _peek(self) -> None:
        """A word of the results, which is zero if the core is still busy after it."""
        at = offset(self._rng.choice(_RESULTS)) + 4 * self._rng.randrange(6)
        if self._bench.read(at) and self._bench.read(offset("STATUS")) & _flag("BUSY"):
            raise ExposureError(f"{at:#x} is not zero while the core is busy")

    def _results(self) -> list[int]:
        words = range(stimulus.SLOT_BITS // 32)
        read = self._bench.read
        return [sum(read(offset(slot) + 4 * i) << 32 * i for i in words) for slot in _RESULTS]

    def _expect_no_results(self, when: str) -> None:
        if any(self._results()):
            raise ExposureError(f"results can be read {when}")

    def _secrets_wiped(self) -> None:
        for slot in _SECRETS:
            self._words.update(dict.fromkeys(range(offset(slot), offset(slot) + 72, 4), 0))

    def _abort(self) -> int:
        self._bench.write(offset("CONTROL"), _pack("CONTROL", ABORT=1))
        self._sticky = 0
        self._secrets_wiped()
        return self._wait(WIPE_LIMIT_CYCLES)

    def _clear(self) -> None:
        if status := self._abort():
            raise WrongAnswerError(f"STATUS is {status:#x} after an abort with no command")

    def _was_reset(self) -> None:
        self._words.clear()
        self._secrets_wiped()
        self._held = dict.fromkeys(_TAGS, (0, None))
        self._sticky, self._irq_enable = _flag("WAS_RESET"), 0
        self._wait(WIPE_LIMIT_CYCLES)
        self._expect("STATUS", self._sticky)
        for register in ("COMMAND", "CYCLES", "IRQ_ENABLE", "IRQ_STATUS", *_TAGS.values()):
            self._expect(register, 0)
        self._expect_no_results("after a reset")

    def hand_over(self) -> None:
        """The library trusts an engine's id, so it must not find one on a spoilt curve."""
        for kind, (tag, curve) in self._held.items():
            if tag and curve is None:
                self._put(offset(_TAGS[kind]), 1, 0)
                self._held[kind] = 0, None

    def take_back(self) -> None:
        """After the library has used the core. It loads a curve only under that curve's id."""
        self._sticky = _flag("WAS_RESET") | _flag("WRITE_IGNORED")
        self._wait(WIPE_LIMIT_CYCLES)
        self._expect_no_results("after a call")
        self._words.clear()
        self._abort()
        self._clear()
        self._irq_enable = self._bench.read(offset("IRQ_ENABLE"))
        for kind, register in _TAGS.items():
            if (tag := self._bench.read(offset(register))) != self._held[kind][0]:
                self._held[kind] = tag, next((c for c in CURVES.values() if c.id == tag), None)

    def _put(self, at: int, count: int, value: int, lazily: bool = False) -> None:
        for i in range(count):
            word = value >> 32 * i & _WORD
            if not lazily or self._words.get(at + 4 * i) != word:
                self._bench.write_in_pieces(at + 4 * i, word)
                self._words[at + 4 * i] = word

    def _hold(self, target: Target) -> int:
        """Load the curve if need be, now and then under an id of our own, and return its id."""
        _, kind, curve = target
        if kind == "wide":
            return curve.id
        if self._held[kind][1] != curve:
            tag = curve.id if self._rng.random() < 0.8 else self._rng.randrange(CUSTOM_ID, 256)
            for piece in _image(curve) * (self._rng.random() < 0.1):  # Someone else's leavings.
                self._put(piece.offset, piece.words, self._rng.getrandbits(32 * piece.words))
            for piece in _image(curve):
                self._put(*piece)
            self._expect(_TAGS[kind], 0)
            self._put(offset(_TAGS[kind]), 1, tag)
            self._held[kind] = tag, curve
            self._tally.events["curves loaded"] += 1
        self._expect(_TAGS[kind], self._held[kind][0])
        return self._held[kind][0]

    def _write_operands(self, curve: AnyCurve, operands: stimulus.Operands) -> None:
        """In any order. Words that the core has are often left, and unused ones are spoilt."""
        rng, values = self._rng, dict(operands)
        if "BLINDED" in values:
            self._put(offset("BLINDED"), 1, values.pop("BLINDED"))
            low = 1 << 32 * regmap.LOW_SCALAR_WORDS
            values["SCALAR_HIGH"], values["SCALAR"] = divmod(values["SCALAR"], low)
        for slot in rng.sample(sorted(values), len(values)):
            count, value = stimulus.words(curve, slot), values[slot]
            if rng.random() < 0.1 and not slot.startswith("SCALAR"):
                value |= rng.getrandbits(stimulus.SLOT_BITS) << 32 * count
                count = stimulus.SLOT_BITS // 32
            self._put(offset(slot), count, value, lazily=rng.random() < 0.8)

    def _stray(self) -> None:
        """An address that must read as zero, one that must not change, and one to write in vain."""
        rng, places = self._rng, _places()
        near = rng.choice(
            (*_RESULTS, *_SECRETS, "POINT_X", "COMMAND", "PRIME_ORDER", "CURVE_ORDER")
        )
        at = (
            rng.choice((offset(near) + rng.randrange(128), rng.randrange(regmap.WINDOW_BYTES))) & ~3
        )
        if at not in places.readable and self._bench.read(at):
            raise ExposureError(f"{at:#x} does not read as zero")
        at_rest, value = rng.choice(self._constants)
        if (found := self._bench.read(at_rest)) != value:
            raise WrongAnswerError(f"{at_rest:#x} was {value:#x} at first, and is now {found:#x}")
        at ^= 1 << rng.randrange(2, regmap.ADDRESS_BITS)
        if at not in places.live:
            self._bench.write(at, rng.getrandbits(32))

    def _misdirect(self, plan: Plan, fields: dict[str, int]) -> Outcome:
        rng, (engine, kind, curve) = self._rng, plan.target
        if plan.flaw == "unknown_engine":
            fields["ENGINE"] = rng.randrange(self._engines, 8)
            return oracle.refusal("CURVE")
        if plan.flaw == "unknown_opcode":
            known = set(map(_opcode, oracle.opcodes(curve, self._hardened)))
            low = [code for code in range(16) if code not in known]
            aliases = [fields["OPCODE"] | 1 << i for i in range(4, 8)]  # right in the low bits
            fields["OPCODE"] = rng.choice(rng.choice((low, aliases, range(16, 256))))
            return oracle.refusal("OPCODE")
        if plan.flaw == "unknown_curve" and kind == "prime" and rng.random() < 0.5:
            bits = rng.choice((0, gfp.WIDE_BITS + 1, rng.randrange(gfp.WIDE_BITS + 1, 1024)))
            self._put(offset("PRIME_LENGTHS"), 1, bits | rng.getrandbits(10) << 16)
            self._put(offset("PRIME_LOADED"), 1, fields["CURVE"])
            self._held[kind] = fields["CURVE"], None
            return oracle.refusal("CURVE")
        if plan.flaw == "unknown_curve":
            built_in = {target.curve.id for target in self._targets if target.engine == engine}
            near = (0, *range(32), *(curve.id | 1 << i for i in range(3, 8)))
            fields["CURVE"] = rng.choice([i for i in near if i not in built_in]) * (kind == "wide")
            return oracle.refusal("CURVE")
        if rng.random() < 0.8:
            fields["CURVE"] = fields["CURVE"] ^ 1 << rng.randrange(8) or 255
        else:
            piece = rng.choice(_image(curve))
            self._bench.write(piece.offset + 4 * rng.randrange(piece.words), rng.getrandbits(32))
            self._held[kind] = 0, None
        return oracle.refusal("CURVE_NOT_LOADED")

    def _moment(self, cycles: int | None) -> int:
        """When to disturb a command: anywhere, but often as it starts or ends."""
        rng, luck = self._rng, self._rng.random()
        if cycles is None or luck < 0.5:
            return int((cycles or 1000) ** rng.random()) - 1
        return rng.randrange(cycles) if luck < 0.85 else max(0, cycles + 10 - rng.randrange(100))

    def _write_while_busy(self) -> None:
        rng = self._rng
        self._bench.write(offset(rng.choice(self._locked)), rng.getrandbits(32))
        self._sticky |= _flag("WRITE_IGNORED")

    def _judge(self, status: int, expected: Outcome, opcode: str) -> str:
        code, flags = divmod(status, _pack("STATUS", ERROR=1))
        error = _ERRORS.get(code, hex(code))
        if flags != _flag("DONE") | self._sticky:
            raise WrongAnswerError(f"STATUS is {status:#x} at the end of a command")
        if error not in (expected.errors or {"NONE"}):
            verdict = MissedRefusalError if error == "NONE" else WrongAnswerError
            wanted = " or ".join(sorted(expected.errors)) or "NONE"
            raise verdict(f"the error is {error}, and not {wanted}")
        if expected.errors:
            self._expect_no_results(f"after {error}")
            return error
        found = self._results()
        found[1] &= 1 if opcode == "COMPRESS" else -1
        for slot, value, wanted_value in zip(_RESULTS, found, expected[1:], strict=True):
            if value != wanted_value:
                mismatch = WrongAnswerError if wanted_value else ExposureError
                raise mismatch(f"{slot} is {value:#x}, and not {wanted_value:#x}")
        return error

    def _check_interrupt(self) -> None:
        self._expect("IRQ_STATUS", 1)
        raised = self._bench.irq
        if self._rng.random() < 0.5:
            self._bench.write(offset("IRQ_STATUS"), 1)
            self._expect("IRQ_STATUS", 0)
            if self._bench.irq:
                raise WrongAnswerError("irq stays high once it is cleared")
        if raised != self._irq_enable:
            raise WrongAnswerError(f"irq is {raised}, and IRQ_ENABLE is {self._irq_enable}")

    def _prepare(self, plan: Plan, operands: stimulus.Operands) -> tuple[int, Outcome]:
        """Return the word for COMMAND, and what must come of it."""
        rng, (engine, _, curve) = self._rng, plan.target
        if rng.random() < 0.03:  # Someone gave up after writing a secret.
            self._put(offset(rng.choice(_SECRETS)), 18, rng.getrandbits(stimulus.SLOT_BITS))
            self._clear()
        if rng.random() < 0.1:
            self._irq_enable = rng.getrandbits(1)
            self._put(offset("IRQ_ENABLE"), 1, self._irq_enable)
        fields = {"OPCODE": _opcode(plan.action), "CURVE": self._hold(plan.target)}
        fields["ENGINE"] = engine
        self._write_operands(curve, operands)
        self._stray()
        if plan.flaw in MISDIRECTIONS:
            expected = self._misdirect(plan, fields)
        else:
            expected = oracle.expect(curve, plan.action, operands)
        word = sum(value * _pack("COMMAND", **{name: 1}) for name, value in fields.items())
        return word, expected

    def run(self, plan: Plan, operands: stimulus.Operands) -> str:
        """Return how the command ended."""
        bench = self._bench
        word, expected = self._prepare(plan, operands)
        kind = plan.target.kind, plan.target.curve.name, plan.action, operands.get("BLINDED", 0)
        cycles = None if expected.errors else self._tally.cycles.get(kind)
        moment = self._moment(cycles)
        in_time = cycles is not None and moment + _MARGIN_CYCLES < cycles

        bench.write_in_pieces(offset("COMMAND"), word | _pack("COMMAND", START=1))
        started = bench.cycles
        self._secrets_wiped()
        if plan.disturbance == "busy_write":
            bench.run(moment * in_time)
            self._write_while_busy()
        elif plan.disturbance:
            bench.run(moment)
            if plan.disturbance == "reset":
                bench.reset()
                self._was_reset()
                return "reset"
            if (status := self._abort()) == 0 and not in_time:
                self._expect_no_results("after an abort")
                return "aborted after its end"
            outcome = self._judge(status, oracle.refusal("ABORTED", *expected.errors), plan.action)
            self._check_interrupt()
            return outcome

        self._stray()
        limit = (cycles or COMMAND_LIMIT_CYCLES) + WIPE_LIMIT_CYCLES
        status = self._wait(limit, cycles and started + cycles)
        elapsed, counted = bench.cycles - started, bench.read(offset("CYCLES"))
        outcome = self._judge(status, expected, plan.action)
        if not -2 * CYCLES_PER_US < elapsed - counted < elapsed // 16 + 2 * CYCLES_PER_US:
            raise TimingError(f"CYCLES is {counted} after about {elapsed} cycles")
        if not expected.errors:
            self._tally.time(kind, counted)
        self._expect("COMMAND", word)
        self._check_interrupt()
        self._stray()
        if self._rng.random() < 0.6:
            self._clear()
            self._expect("IRQ_STATUS", 0)
            if not expected.errors:
                self._expect_no_results("after an abort")
        return outcome
