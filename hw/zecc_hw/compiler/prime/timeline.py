"""Plays a stage's operations in a given order, as the engine would, and says when each issues.

A unit keeps its result until it starts again, so a user can read it there, or from a register if a
`Collect` has copied it. The sum of the last active word is at hand too.
"""

from collections import Counter
from typing import NamedTuple

from zecc_hw.compiler.prime import isa
from zecc_hw.compiler.prime.isa import Source
from zecc_hw.compiler.prime.trace import SIDE_STATE, Kind, Op, Target, copy


class Collect(NamedTuple):
    """A place in the order for copying a unit's result, if it is still wanted by then."""

    op: Op


Item = Op | Collect


class Issue(NamedTuple):
    time: int
    op: Op
    result: Op  # the value that the word makes: for a collection, the product
    sources: tuple[Source, Source]
    unit: int | None  # that it reads
    target: int | None  # that it starts


def count_uses(ops: list[Op]) -> dict[Op, int]:
    return Counter(operand for op in ops for operand in op.operands)


class Timeline:
    def __init__(self, target: Target, order: list[Item], uses: dict[Op, int]) -> None:
        self.issues: list[Issue] = []
        self.time = 0
        self.homeless: list[Op] = []  # made while their variable's old value was still wanted
        self._target = target
        self._uses = dict(uses)
        self._old = {op.variable: op for op in uses if op.kind is Kind.VARIABLE}
        self._sum: Op | None = None
        self._held: dict[int, Op | None] = dict.fromkeys((*target.multipliers, isa.LOADER))
        self._unit: dict[Op, int] = {}
        self._done: dict[Op, int] = {}
        self._in_register: dict[Op, int] = {}
        self._first_read: dict[str | None, int] = {}  # of a variable or of side state
        self._changed: dict[str | None, int] = {}  # and when a change to it shows

        for item in order:
            if not isinstance(item, Collect):
                self._issue(item, item)
            elif self._wanted(item.op):
                self._issue(copy(item.op), item.op)
        for op in list(self.homeless):
            move = copy(op)
            move.variable = op.variable
            self._uses[op] = 1
            self._issue(move, move)

    def length(self, repeats: bool) -> int:
        """The cycles until any stage can follow or, with `repeats`, until this one can."""
        shows = self._changed.items()
        if repeats:
            reads = self._first_read
            return max(self.time, 0, *(at - reads[name] for name, at in shows if name in reads))
        return max(self.time, 0, *(at for _, at in shows))

    def _wanted(self, op: Op, but_by: Op | None = None) -> bool:
        """Whether a unit holds the only copy of a result that has a use to come."""
        uses = self._uses.get(op, 0) - (but_by is not None and op in (but_by.x, but_by.y))
        return op not in self._in_register and (uses > 0 or op.variable is not None)

    def _free_unit(self, op: Op) -> int:
        best, best_cost = 0, None
        for unit in (isa.LOADER,) if op.kind is Kind.LOAD else self._target.multipliers:
            held = self._held[unit]
            if held is None:
                return unit
            cost = (self._wanted(held, op), self._uses.get(held, 0) > 0, self._done[held])
            if best_cost is None or cost < best_cost:
                best, best_cost = unit, cost
        held = self._held[best]
        if held and self._wanted(held, op):
            self._issue(copy(held), held)
        return best

    def _source(self, value: Op | None, unit_ok: bool, only_register: bool) -> tuple[Source, int]:
        if value is None or (value.kind is Kind.VARIABLE):
            return Source.REGISTER, 0
        if not only_register:
            if value is self._sum:
                return Source.SUM, 0
            ready = self._in_register.get(value)
            if unit_ok and value in self._unit and (ready is None or ready > self.time):
                return Source.UNIT, self._done[value]
        return Source.REGISTER, self._in_register[value]

    def _issue(self, op: Op, result: Op) -> None:
        x, y, registered = op.x, op.y, self._in_register
        target = None if op.kind is Kind.SUM else self._free_unit(op)

        # A word reads one unit at most, and halves only a register.
        x_held = x in self._unit and x not in registered
        y_held = y in self._unit and y not in registered
        if x and x_held and op.halves_x:
            self._issue(copy(x), x)
        elif x and y and x_held and y_held and x is not y:
            first = x if self._done[x] <= self._done[y] else y
            self._issue(copy(first), first)
        y_held = y in self._unit and y not in registered
        x_source, x_time = self._source(x, x is y or not y_held, op.halves_x)
        y_source, y_time = self._source(y, x is y or x_source is not Source.UNIT, False)
        read = x if x_source is Source.UNIT else y if y_source is Source.UNIT else None

        time = max(self.time, x_time, y_time)
        for name in op.reads:
            time = max(time, self._changed.get(name, 0))
        for name in op.reads:
            if name not in self._changed:
                self._first_read.setdefault(name, time)
        for operand in op.operands:
            if operand is not result:
                self._uses[operand] -= 1
            if operand.kind is Kind.VARIABLE:
                self._first_read.setdefault(operand.variable, time)
        unit = self._unit[read] if read else None
        self.issues.append(Issue(time, op, result, (x_source, y_source), unit, target))

        last = time + op.words - 1
        self.time = last + (isa.STORE_WORDS if "store" in op.last else 1)
        for name in op.writes:
            self._changed[name] = last + SIDE_STATE[name]
        if target is None:
            self._finish_sum(result, last + isa.RESULT_WORDS)
        else:
            self._start(op, target, time)

    def _finish_sum(self, result: Op, shows: int) -> None:
        self._sum, self._in_register[result] = result, shows
        if result.variable:
            if (old := self._old.get(result.variable)) and self._uses[old]:
                self.homeless.append(result)
            else:
                self._changed[result.variable] = shows

    def _start(self, op: Op, unit: int, time: int) -> None:
        if held := self._held[unit]:
            del self._unit[held]
        self._held[unit], self._unit[op] = op, unit
        if op.kind is Kind.LOAD:
            self._done[op] = time + self._target.load_cycles
        else:
            self._done[op], self._sum = time + self._target.product_cycles, None
