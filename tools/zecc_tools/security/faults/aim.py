"""Where and when flips strike."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from zecc_tools.security.faults.survey import BUS, Survey, Word
from zecc_tools.security.faults.trial import Flip, Follow

# What steers a command, and not what it computes on.
STEERING = (
    r"u_control\.(?!cycles_o)|u_sequencer|u_programs|u_scalar(_check)?\.|u_blinding|u_conditions"
    r"|u_walker|u_verdict|u_issue|subtract_q|u_storer|store_(o|addr|q|slot)"
)
_LOOP_ENDS = 2  # rounds at each end of a loop


def _by_bit(words: Sequence[Word], random: Random) -> tuple[int, int, int]:
    word = random.choices(words, [word.bits for word in words])[0]
    return word.state, word.row, random.randrange(word.bits)


def _variables(survey: Survey, words: Iterable[Word]) -> list[list[Word]]:
    """The copies of a variable, as in each limb, count as one."""
    found = defaultdict(list)
    for word in words:
        found[re.sub(r"\[\d+\]", "", survey.design.states[word.state].name)].append(word)
    return list(found.values())


def _places(
    survey: Survey, words: Sequence[Word], count: int, random: Random
) -> list[tuple[int, int, int]]:
    """Half uniformly by bit, and half by variable, or single flip-flops would seldom be hit."""
    variables = _variables(survey, words)
    return [_by_bit(random.choice(variables) if i % 2 else words, random) for i in range(count)]


def registers(survey: Survey, pattern: str) -> list[Word]:
    states = survey.design.states
    words = (word for word in survey.writable if states[word.state].depth == 1)
    return [word for word in words if re.search(pattern, states[word.state].name)]


def anywhere(survey: Survey, count: int, random: Random) -> list[Flip]:
    """Any register or word of RAM that is in use, at any cycle."""
    return [
        Flip(random.randrange(survey.cycles), *place, follow=Follow.ALWAYS)
        for place in _places(survey, survey.writable, count, random)
    ]


def in_read_only(survey: Survey, count: int, random: Random) -> list[Flip]:
    """Any word of microcode, tables or constants that is in use, from any cycle on."""
    return [
        Flip(random.randrange(survey.cycles), *place, read_only=True, follow=Follow.AFTER_ERROR)
        for place in _places(survey, survey.read_only, count, random)
    ]


def at_boundaries(survey: Survey, count: int, random: Random) -> list[Flip]:
    """The steering registers, in any cycle but those in the middle of a loop."""
    cycles = [
        cycle
        for each in survey.rounds
        if each.stage != BUS and min(each.number, each.remaining) < _LOOP_ENDS
        for cycle in each.cycles
    ]
    return [
        Flip(random.choice(cycles), *place, follow=Follow.AFTER_ERROR)
        for place in _places(survey, registers(survey, STEERING), count, random)
    ]


def on_the_bus(survey: Survey, count: int, random: Random) -> list[Flip]:
    """The shell's registers, while operands go in and results come out."""
    cycles = [cycle for each in survey.rounds if each.stage == BUS for cycle in each.cycles]
    return [
        Flip(random.choice(cycles), *place, follow=Follow.ALWAYS)
        for place in _places(survey, registers(survey, "^(?!u_engines)"), count, random)
    ]


def every(
    words: Iterable[Word], cycles: Iterable[int], follow: Follow = Follow.NEVER
) -> list[Flip]:
    """Each bit in each cycle."""
    bits = [(word.state, word.row, bit) for word in words for bit in range(word.bits)]
    return [Flip(cycle, *place, follow=follow) for cycle in cycles for place in bits]
