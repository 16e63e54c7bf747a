"""Searches for the order in which a stage's operations finish soonest.

Any order that respects the dependencies is correct. The search is seeded, so its result repeats.
"""

import random

from zecc_hw.compiler.prime.timeline import Collect, Item, Timeline, count_uses
from zecc_hw.compiler.prime.trace import Kind, Op, Target, predecessors

# The threshold falls from this many cycles to zero; a move that loses less is kept.
THRESHOLD = 2.0

Graph = dict[Item, list[Item]]


def _graph(ops: list[Op]) -> Graph:
    """Each item's predecessors, with the items in the formula's order."""
    before: Graph = {}
    for op, others in predecessors(ops).items():
        before[op] = list(others)
        if op.kind is not Kind.SUM:
            before[Collect(op)] = [op]
    return before


def _by_urgency(target: Target, before: Graph) -> list[Item]:
    """Latest possible start first, as if there were units enough."""
    cycles = {Kind.PRODUCT: target.product_cycles, Kind.LOAD: target.load_cycles, Kind.SUM: 1}
    height = dict.fromkeys(before, 0)
    for item in reversed(before):
        if isinstance(item, Op):
            if item.kind is not Kind.SUM:
                height[Collect(item)] = height[item]
            height[item] += cycles[item.kind] + item.words
            for other in before[item]:
                height[other] = max(height[other], height[item])
    return sorted(before, key=lambda item: -height[item] - 0.5 * isinstance(item, Collect))


def schedule(target: Target, ops: list[Op], repeats: bool, effort: float) -> Timeline:
    """`effort` is the number of moves to try for each pair of items."""
    before, uses = _graph(ops), count_uses(ops)
    after: Graph = {item: [] for item in before}
    for item, others in before.items():
        for other in others:
            after[other].append(item)

    def play(order: list[Item]) -> tuple[float, Timeline]:
        timeline = Timeline(target, order, uses)
        # Among equals, prefer the one whose products start sooner: it has room to improve.
        starts = [issue.time for issue in timeline.issues if issue.target is not None]
        return timeline.length(repeats) + sum(starts) / (4 * len(starts) + 1), timeline

    order = min(list(before), _by_urgency(target, before), key=lambda order: play(order)[0])
    cost, best = play(order)
    draw, moves = random.Random(1).random, int(effort * len(order) ** 2)
    for move in range(moves):
        trial = list(order)
        item = trial.pop(int(draw() * len(trial)))
        low = max((trial.index(other) + 1 for other in before[item]), default=0)
        high = min((trial.index(other) for other in after[item]), default=len(trial))
        trial.insert(low + int(draw() * (high - low + 1)), item)
        trial_cost, timeline = play(trial)
        if trial_cost <= cost + THRESHOLD * (1 - move / moves) * draw():
            order, cost = trial, trial_cost
            if timeline.length(repeats) < best.length(repeats):
                best = timeline
    return best
