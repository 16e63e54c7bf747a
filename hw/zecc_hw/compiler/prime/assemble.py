"""From a stage to the prime engine's words: schedule it, give out registers, fill in fields."""

from functools import cache
from typing import NamedTuple

from zecc_hw import comb
from zecc_hw.compiler import CompileError
from zecc_hw.compiler.isa import Gate, Word
from zecc_hw.compiler.prime import isa
from zecc_hw.compiler.prime.isa import Source
from zecc_hw.compiler.prime.schedule import schedule
from zecc_hw.compiler.prime.timeline import Issue, Timeline
from zecc_hw.compiler.prime.trace import Kind, Op, Target, trace
from zecc_hw.formulas.prime.machine import VARIABLES, Stage

# How hard to search, by how often a stage runs. The others are ordered by urgency alone.
EFFORT: dict[int | str, float] = {"scalar_bits": 2.0, "comb_rounds": 2.0, "scalar_pairs": 6.0}
# With fewer multipliers than this, they set the pace, and the order gains little.
FEW_MULTIPLIERS = 6
FEW_EFFORT: dict[int | str, float] = {"scalar_bits": 1.0, "comb_rounds": 0.3, "scalar_pairs": 0.5}

_CARRY: Word = {
    "active": 1,
    "x_source": Source.SUM,
    "y_source": Source.SPECIAL,
    "x_gate": Gate.ALWAYS,
    "y_gate": Gate.ALWAYS,
}


class Block(NamedTuple):
    words: list[Word]  # one round
    drain: int  # idle words that must follow the last round
    cycles: int  # of one round, with the target's typical units


def _register_reads(issue: Issue) -> list[Op]:
    operands = zip((issue.op.x, issue.op.y), issue.sources, strict=True)
    return [op for op, source in operands if op and source is Source.REGISTER]


def _allocate(timeline: Timeline) -> dict[Op, int]:
    """A register for each variable, and for each other result that is read from one."""
    last_read = {op: i for i, issue in enumerate(timeline.issues) for op in _register_reads(issue)}
    registers = {op: VARIABLES.index(op.variable or "") for op in last_read if _is_variable(op)}
    free = list(range(len(VARIABLES), isa.REGISTERS))
    for i, issue in enumerate(timeline.issues):
        for op in dict.fromkeys(_register_reads(issue)):
            if last_read[op] == i and registers[op] >= len(VARIABLES):
                free.append(registers[op])
        result = issue.result
        if issue.target is not None:
            continue
        if result.variable and result not in timeline.homeless:
            registers[result] = VARIABLES.index(result.variable)
        elif result in last_read:
            if not free:
                raise CompileError(f"it needs more than {isa.REGISTERS} registers")
            registers[result] = free.pop(0)
    return registers


def _is_variable(op: Op) -> bool:
    return op.kind is Kind.VARIABLE


def _scan(coordinate: int) -> list[Word]:
    """One operand takes each point if it is the digit's, and the other the sum so far."""
    port, other = "yx" if coordinate == 1 else "xy"
    first: Word = {"active": 1, "scan": 1, "x_addr": coordinate // 2}
    first[f"{port}_gate"] = Gate.IF_SET
    so_far: Word = {f"{other}_source": Source.SUM, f"{other}_gate": Gate.ALWAYS}
    return [first, *(first | so_far for _ in range(comb.POINTS - 1))]


def _words(issue: Issue, registers: dict[Op, int]) -> list[Word]:
    op = issue.op
    word = {**op.first, "active": int(op.kind is not Kind.LOAD)}
    for port, value, source in zip("xy", (op.x, op.y), issue.sources, strict=True):
        word[f"{port}_source"] = Source.SPECIAL if port == "x" and op.halves_x else source
        if value and source is Source.REGISTER:
            word[f"{port}_addr"] = registers[value]
    if issue.unit is not None:
        word |= {"waits": 1, "unit": issue.unit}
    if issue.target is not None:
        return [word | {"start": 1, "target": issue.target}]

    words = [word] if op.scans is None else _scan(op.scans)
    words += [dict(_CARRY) for _ in range(op.carries)]
    words[-1] |= op.last
    if issue.result in registers:
        words[-1] |= {"write": 1, "write_addr": registers[issue.result]}
    return words + [{} for _ in range(isa.STORE_WORDS - 1 if "store" in op.last else 0)]


@cache
def _compile(target: Target, stage: Stage, repeats: bool, effort: float) -> Block:
    traced = trace(target, stage)
    timeline = schedule(target, traced.ops, repeats, effort)
    registers = _allocate(timeline)

    # The engine waits for a unit by itself, for as long as this modulus takes. Of each gap, only
    # so many idle words stay that a register's or a flag's delay is covered without that wait.
    words: list[Word] = []
    end = 0
    for issue in timeline.issues:
        words += [{} for _ in range(min(issue.time - end, isa.RESULT_WORDS - 1))]
        issued = _words(issue, registers)
        words, end = words + issued, issue.time + len(issued)
    cycles = timeline.length(repeats)
    words += [{} for _ in range(max(cycles - end, not words))]
    if traced.takes_key_bit:
        words[-1]["next_key_bit"] = 1
    return Block(words, timeline.length(False) - cycles, cycles)


def compile_stage(target: Target, stage: Stage) -> Block:
    efforts = EFFORT if len(target.multipliers) >= FEW_MULTIPLIERS else FEW_EFFORT
    effort, repeats = efforts.get(stage.times, 0), stage.times != 1 and not stage.then
    formulas = (stage.formula, *stage.then)
    try:
        parts = [_compile(target, Stage(formula), repeats, effort) for formula in formulas]
    except CompileError as error:
        raise CompileError(f"{stage.formula.__name__}: {error}") from None
    words = [word for part in parts for word in part.words]
    return Block(words, parts[-1].drain, sum(part.cycles for part in parts))
