import math
import os
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import groupby
from random import Random

import numpy as np
import pytest

from zecc_hw.curves import is_edwards
from zecc_tools.process import ToolError
from zecc_tools.security import OUTPUT, campaign_seed, is_full, publish, table
from zecc_tools.security.leakage import campaign, choices, designs, plot, recorder, welch
from zecc_tools.security.leakage.campaign import COMPACT, EDWARDS, ENGINES, MONTGOMERY, PRIME, WIDE
from zecc_tools.security.leakage.experiment import Experiment, Outcome, UnevenTracesError
from zecc_tools.security.leakage.recorder import Call
from zecc_tools.testkit import openssl

pytestmark = pytest.mark.system


def curve_name(target):
    return target.curve.name


def scores(a, b):
    groups = [welch.Moments(len(a[0])), welch.Moments(len(b[0]))]
    for moments, traces in zip(groups, (a, b), strict=True):
        for trace in traces:
            moments.add(np.array(trace, np.int64))
    return welch.t_scores(*groups).tolist()


def test_t_is_what_the_standard_library_makes_it():
    random = Random(1)
    for base, spread in ((0, 2), (5000, 100), (10**6, 3)):
        a = [[base + random.randrange(spread) for _ in range(8)] for _ in range(300)]
        b = [[base + random.randrange(2 * spread) for _ in range(8)] for _ in range(70)]
        expected = [
            (statistics.mean(x) - statistics.mean(y))
            / math.sqrt(statistics.variance(x) / len(x) + statistics.variance(y) / len(y))
            for x, y in zip(zip(*a, strict=True), zip(*b, strict=True), strict=True)
        ]
        assert scores(a, b) == pytest.approx(expected, rel=1e-7)


def test_equal_constants_are_no_leak_and_unequal_ones_are():
    assert scores([[7, 7, 6, 7]] * 3, [[7, 6, 7, 5], [7, 6, 7, 7]]) == [0, math.inf, -math.inf, 1]


def test_one_trace_has_no_variance():
    with pytest.raises(ValueError, match="two traces"):
        scores([[1]], [[1], [2]])


@pytest.mark.parametrize("samples", [1, 4000, 10**6])
def test_a_whole_trace_has_the_false_alarms_of_one_sample(samples):
    def chance(level):
        return math.erfc(level / math.sqrt(2))

    assert samples * chance(welch.threshold(samples)) == pytest.approx(chance(4.5), rel=1e-6)


@cache
def two_calls(target, design, count="quick"):
    random = Random(1)
    peer_key, *keys = (openssl.random_bare_key(target.curve, random) for _ in range(3))
    calls = [design.call(target.curve, key, random) for key in keys]
    return peer_key, keys, list(recorder.record(target, design.hardened, peer_key, calls, count))


@pytest.mark.parametrize("target", ENGINES, ids=curve_name)
def test_the_quick_count_is_the_naive_one(target):
    quick, naive = (two_calls(target, designs.HARDENED, how)[2] for how in ("quick", "naive"))
    assert len(quick) == 2 and not np.array_equal(quick[0].toggles, quick[1].toggles)
    for ours, theirs in zip(quick, naive, strict=True):
        np.testing.assert_array_equal(ours.toggles, theirs.toggles)


@pytest.mark.parametrize(
    ("target", "design"),
    [(target, designs.HARDENED) for target in (*ENGINES, MONTGOMERY, EDWARDS)]
    + [
        (WIDE, design)
        for design in (designs.PLAIN, designs.FIXED_RANDOMISER, designs.SHORT_BLINDING)
    ],
    ids=lambda value: getattr(value, "curve", value).name,
)
def test_the_traced_calls_give_openssls_answers(target, design):
    curve = target.curve
    peer_key, keys, traces = two_calls(target, design)
    peer = openssl.bare_public(curve, peer_key)
    for key, trace in zip(keys, traces, strict=True):
        if is_edwards(curve):
            assert trace.answer == openssl.bare_public(curve, key)
        else:
            assert trace.answer == openssl.bare_derive(curve, key, peer)


@pytest.mark.parametrize(
    ("target", "step", "last"),
    [
        (WIDE, "kummer_step", "invert"),
        (COMPACT, "loaded_kummer_step", "finish_inversion"),
        (PRIME, "ladder_step", "finish_inversion"),
    ],
    ids=lambda value: curve_name(value) if value in ENGINES else "",
)
def test_the_window_reaches_from_the_operands_to_the_end_of_the_inversion(target, step, last):
    trace = two_calls(target, designs.HARDENED)[2][0]
    stages = recorder.stages(trace)
    outcome = Outcome(Experiment(target, designs.HARDENED, 2, 1), trace.toggles, stages)
    inside = [stage for stage, _ in groupby(stages[: outcome.window])]
    assert (inside[0], inside[-1], stages[-1]) == ("operands", last, "results")
    assert inside.index("randomise") < inside.index(step)
    assert step not in stages[outcome.window :]


def test_a_leak_counts_up_to_the_windows_last_cycle_and_with_either_sign():
    def complaint(design, *scores):
        stages = ["operands", "invert", "divide"]
        return campaign.complaint(Outcome(Experiment(WIDE, design, 4, 1), np.array(scores), stages))

    assert complaint(designs.HARDENED, 4.6, -4.6, math.inf) is None
    assert complaint(designs.HARDENED, 0, -4.7, 0).endswith("leaks in invert")
    assert complaint(designs.PLAIN, 4.7, 0, 0) is None
    assert "sees no leak" in complaint(designs.PLAIN, 0, 0, math.inf)


def test_a_leak_is_traced_to_its_register():
    """The bare bits of a key that a short r leaves show as the driver writes them."""
    experiment = Experiment(WIDE, designs.SHORT_BLINDING, 100, 1)
    outcome = experiment.run()
    cycle = int(outcome.inside[: outcome.stages.index("load_point")].argmax())
    on_the_way = {"u_axil.write_data_o", "u_window.data_q", "u_scalar.memory"}
    assert on_the_way & set(experiment.leaking_states(cycle))


@pytest.mark.parametrize("target", ENGINES, ids=curve_name)
def test_the_projective_randomiser_alone_changes_the_ladder_and_the_inversion(target):
    """TVLA cannot tell a core that ignores the randomiser, since the blinded scalar hides that."""
    random = Random(1)
    call = designs.FIXED_RANDOMISER.call(
        target.curve, openssl.random_bare_key(target.curve, random), random
    )
    calls = [call, call, call._replace(words={})]
    (first,), (same,), (other,) = (recorder.record(target, True, b"\1", [c]) for c in calls)
    assert np.array_equal(first.toggles, same.toggles)
    stages = recorder.stages(first)
    window = Outcome(Experiment(target, designs.HARDENED, 2, 1), first.toggles, stages).window
    differs = (first.toggles != other.toggles)[stages.index("randomise") : window]
    assert min(part.mean() for part in np.array_split(differs, 20)) > 0.5


@pytest.mark.parametrize(
    "target", (*ENGINES, MONTGOMERY, EDWARDS) if is_full() else [WIDE], ids=curve_name
)
def test_one_hardened_trace_still_shows_the_ladders_choices(target):
    """This is a limit of the hardened mode. With shuffled choices, the same fit finds nothing."""
    seeds = (f"{use} {campaign_seed()}" for use in ("fit", "try"))
    known, other = (choices.hardened_steps(target, 10, seed) for seed in seeds)
    share, name = choices.share_shown(known, other), curve_name(target)
    publish(f"leakage-choices-{name}", table(("Curve", "Choices shown"), [(name, f"{share:.1%}")]))
    assert share > 0.9
    shuffled = np.random.default_rng(1).permutation(other.choices)
    assert choices.share_shown(known, other._replace(choices=shuffled)) < 0.6


def test_calls_of_unequal_length_are_refused():
    def uneven(curve, key, random):
        design = random.choice([designs.HARDENED, designs.SHORT_BLINDING])
        return design.call(curve, key, random)

    with pytest.raises(UnevenTracesError, match="timing"):
        Experiment(WIDE, designs.Design("uneven", True, uneven), 10, 1).run()


def test_a_refused_call_ends_the_recording_with_its_cause():
    with pytest.raises(ToolError, match="zero"):
        list(recorder.record(WIDE, True, b"\1", [Call(b"\2", 1), Call(b"\0", 1)]))


def test_a_seed_repeats_a_set_and_another_does_not():
    experiment = Experiment(WIDE, designs.HARDENED, 6, 1)
    first, again, other = (replace(experiment, seed=seed).run().scores for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_plain_mode_and_the_mutants_leak_and_hardened_mode_does_not():
    with ThreadPoolExecutor(os.cpu_count() if is_full() else 1) as pool:
        outcomes = list(pool.map(Experiment.run, campaign.experiments(is_full(), campaign_seed())))
    publish("leakage", campaign.summary(outcomes))
    plot.write(outcomes, OUTPUT / "leakage.png")
    np.savez_compressed(OUTPUT / "leakage.npz", *(outcome.scores for outcome in outcomes))
    for outcome in outcomes:
        complaint = campaign.complaint(outcome)
        assert not complaint, f"{complaint}; {campaign.culprits(outcome)}"
    assert (OUTPUT / "leakage.png").stat().st_size < 200_000
