"""What differs between profiles: their speed, their curves, and the engine that is chosen."""

import random

import pytest

import zecc
from support import cli, openssl
from zecc_hw.curves import CURVES
from zecc_hw.profiles import PROFILES

# The most cycles that one kP may take, by the field's degree.
TARGETS = {
    "fast233": {163: 1_750, 233: 2_400},
    "z7020": {163: 1_750, 233: 2_400, 409: 400_000},
    "compact32": {233: 100_000, 409: 400_000},
    "compact16": {233: 320_000, 409: 1_500_000},
    "compact8": {233: 1_100_000, 409: 5_500_000},
    "serial163": {163: 163_902},
    "hybrid233": {233: 174_000},
    "edwards233": {233: 400_000},
    "edwards233-fast": {233: 4_000},
}


@pytest.mark.parametrize("profile", TARGETS)
def test_cycles_are_within_the_target(profile):
    with zecc.open("sim", profile=profile) as device:
        for curve in device.curves:
            if target := TARGETS[profile].get(curve.field_bits):
                before = device.cycles
                device.mul(curve, curve.order - 3)
                assert curve.field_bits < device.cycles - before <= target


@pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)
def test_the_core_lists_its_curves(profile):
    with zecc.open("sim", profile=profile.name) as device:
        assert [[c.name for c in engine.curves] for engine in device.engines] == [
            [c.name for c in engine.curves] for engine in profile.engines
        ]
        assert device.clock_mhz == profile.clock_khz / 1000


def test_a_missing_curve_names_the_profiles_that_have_it(keys):
    line = cli.error("keygen", "--profile", "serial163", "--curve", "B-409", "-o", "new")
    assert line == (
        "zecc: profile serial163 has no engine for B-409; "
        "profiles that do: z7020, z7010, compact32, compact16, compact8"
    )
    assert "hybrid233" in cli.error("ecdh", "--profile", "serial163", "alice.pem", "bob.pub")


def test_switching_curves_and_engines_mixes_nothing(device):
    rng = random.Random(1)
    for name in ("B-283", "B-233", "K-283", "B-283", "K-163", "K-409", "K-233", "B-283", "B-163"):
        k = rng.randrange(1, CURVES[name].order)
        assert device.mul(name, k).point() == openssl.base_multiple(CURVES[name], k)
