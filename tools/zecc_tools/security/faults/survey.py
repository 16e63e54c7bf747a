"""What a call does with the design when nothing strikes it, so that flips hit what is in use."""

from collections import defaultdict
from functools import cache
from itertools import groupby
from typing import NamedTuple

from zecc_hw import regmap
from zecc_tools.security.faults.scenarios import Scenario
from zecc_tools.security.faults.trial import Design, Trial
from zecc_tools.security.probe import STAGES, Kind, State

BUS = "bus and control"  # the stage while no microcode runs

_EDGE = "start or end"
_PREFETCHED_SEGMENTS = 2
_WORD_BITS = _SLOT_ROWS = 32
_FLAG_BITS = 12  # a register up to this wide counts even if it never changes, as an error code
_WHOLE_BITS = 64  # one up to this wide counts whole; a wider one, as far up as it changes
_CONSTANT_SLOTS = (*range(regmap.FIRST_ORDER_SLOT, regmap.FIRST_ORDER_SLOT + 4), regmap.SLOT_OF_ONE)


class Word(NamedTuple):
    """A register, or a row of a memory, and how many of its bits are in use."""

    state: int
    row: int
    bits: int


class Round(NamedTuple):
    """One pass through a segment of microcode, or a stretch without any."""

    stage: str
    cycles: range
    number: int
    remaining: int


class _Sequencer(NamedTuple):
    running: int
    segment: int
    rounds: int
    line: int


class Survey:
    """Cycle counts depend on no input, so one survey serves every trial of its scenario."""

    def __init__(self, design: Design, scenario: Scenario) -> None:
        self.design, self.scenario = design, scenario
        self._trace: list[_Sequencer] = []
        self._active: dict[int, dict[int, int]] = defaultdict(dict)
        for kind, *numbers in map(str.split, Trial(design, scenario, "survey").run("survey")):
            if kind == "cycle":
                self._trace.append(_Sequencer(*map(int, numbers)))
            else:
                index, row, bits = map(int, numbers)
                self._active[index][row] = bits

        self.cycles = len(self._trace)
        self.rounds = self._find_rounds()
        self.writable: list[Word] = []
        self.read_only: list[Word] = []
        for index, state in enumerate(design.states):
            for word in self._words(index, state) if self._is_involved(state) else ():
                (self.read_only if _is_read_only(state, word.row) else self.writable).append(word)

    def round_at(self, cycle: int) -> Round:
        return next(each for each in self.rounds if cycle in each.cycles)

    def line_at(self, cycle: int) -> int:
        return self._trace[cycle].line

    def _find_rounds(self) -> list[Round]:
        stages: list[str] = []
        for running, run in groupby(self._trace, lambda now: now.running):
            playing = [now.segment - _PREFETCHED_SEGMENTS for now in run]
            # The sequencer starts before the command's first segment, and runs past its last.
            own = range(playing[0] + _PREFETCHED_SEGMENTS, playing[-1])
            stages += [BUS if not running else STAGES[n] if n in own else _EDGE for n in playing]

        def pass_of(cycle: int) -> tuple[int, ...]:
            return self._trace[cycle][:3] if self._trace[cycle].running else ()

        rounds = []
        for name, cycles in groupby(range(self.cycles), stages.__getitem__):
            passes = [list(each) for _, each in groupby(cycles, pass_of)]
            for number, each in enumerate(passes):
                span = range(each[0], each[-1] + 1)
                rounds.append(Round(name, span, number, len(passes) - 1 - number))
        return rounds

    def _is_involved(self, state: State) -> bool:
        if state.variable == "loaded_rounds":
            return self.scenario.engine == "compact"
        own = state.name.startswith(f"u_engines.g_{self.scenario.engine}.")
        in_shell = not state.name.startswith("u_engines.")
        return state.kind is not Kind.CLOCK_GATE and (own or in_shell)

    def _words(self, index: int, state: State) -> list[Word]:
        active = self._active[index]
        if state.depth == 1:
            in_shell = not state.name.startswith("u_engines.")
            if in_shell or state.width <= (_WHOLE_BITS if active else _FLAG_BITS):
                return [Word(index, 0, state.width)]
            return [Word(index, 0, active[0])] if active else []

        running = [now for now in self._trace if now.running]
        if state.variable == "lines":  # equal lines abound, so these two go by address
            rows = {now.line for now in running}
        elif state.variable == "segments":
            rows = {now.segment for now in running}
        elif state.width <= _WORD_BITS and state.writable_depth:  # with a number's zero words
            rows = {row for top in active for row in range(top - top % _SLOT_ROWS, top + 1)}
        else:
            rows = set(active)
        whole = state.width <= _WHOLE_BITS or not state.writable_depth
        bits = state.width if whole else max(active.values(), default=0)
        return [Word(index, row, bits) for row in sorted(rows)]


def _is_read_only(state: State, row: int) -> bool:
    """The window's write address could reach its constants, but its decoder never does."""
    in_constants = state.name == "u_window.inputs" and row // _SLOT_ROWS in _CONSTANT_SLOTS
    return in_constants or row >= state.writable_depth


@cache
def survey(design: Design, scenario: Scenario) -> Survey:
    return Survey(design, scenario)
