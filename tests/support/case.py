"""What the conformance tests share."""

import random

import pytest

import zecc
from support import points
from zecc_hw.curves import PrimeCurve
from zecc_hw.profiles import PROFILES, Multiplier, PrimeKind

# Each list of vectors is cut to about this many simulated cycles.
BUDGET_CYCLES = 3_000_000
# With --full it is this many, which cuts only the longest curves on compact8 and compact16. The
# profiles that multiply with no DSP keep the small budget. --unlimited cuts nothing.
FULL_BUDGET_CYCLES = 40_000_000
# How many times longer a cycle takes to simulate on the largest engines.
SLOWDOWN = 12


def _bit_by_bit(profile):
    return profile.prime and profile.prime.kind is PrimeKind.LOGIC


def _is_slow(profile, curve):
    """The quick suite has one curve for each of the profiles that multiply with no DSP."""
    return _bit_by_bit(profile) and curve.name != ("P-256" if profile.name == "dsa256" else "X448")


def cases(wanted):
    """Every profile with each of its curves that `wanted` accepts."""
    return [
        pytest.param((p.name, c.name), marks=[pytest.mark.slow] if _is_slow(p, c) else [])
        for p in PROFILES.values()
        for c in p.curves
        if wanted(c)
    ]


class Case:
    """One curve on one core. Every multiplication must take as many cycles as the first."""

    def __init__(self, device, curve, full, unlimited=False):
        self.device, self.curve = device, curve
        self.random = random.Random(curve.name)
        self.counts = {}
        if points.is_montgomery(curve):
            self.public(1)
        else:
            assert self.mul(1) == points.encode(curve, curve.gx, curve.gy)
        profile = PROFILES[device.profile]
        parallel = profile.wide and profile.wide.multiplier is Multiplier.PARALLEL
        weight = SLOWDOWN if parallel or isinstance(curve, PrimeCurve) else 1
        cycles = max(self.counts.values())
        if unlimited:
            self.limit = None
        elif full and not _bit_by_bit(profile):
            self.limit = FULL_BUDGET_CYCLES // cycles
        else:
            self.limit = max(1, BUDGET_CYCLES // (weight * cycles))

    def some(self, vectors):
        return list(vectors)[: self.limit]

    def timed(self, name, call):
        before = self.device.cycles
        result = call()
        cycles = self.device.cycles - before
        assert cycles == self.counts.setdefault(name, cycles) > 0
        return result

    def mul(self, scalar, point=None):
        return self.timed("mul", lambda: self.device.mul(self.curve.name, scalar, point)).point()

    def public(self, scalar):
        key = self.device.private_key(self.curve.name, scalar)
        return self.timed("public", key.public_key).point()

    def exchange(self, key, peer):
        return self.timed("ecdh", lambda: key.exchange(peer))

    def point(self, encoded):
        return self.device.public_key(self.curve.name, encoded)

    def scalar(self):
        return self.random.randrange(1, self.curve.order)

    def agrees(self, record):
        """Whether one of NIST's key agreements is valid."""
        own, peer = (
            points.encode(self.curve, int(record[f"Qs{side}x"], 16), int(record[f"Qs{side}y"], 16))
            for side in ("IUT", "CAVS")
        )
        try:
            key = self.device.private_key(self.curve.name, int(record["dsIUT"], 16))
            secret = self.exchange(key, self.point(peer))
        except zecc.InvalidScalar:
            assert "private key d changed" in record["Result"]
            return False
        except zecc.InvalidPoint:
            assert "CAVS's Static public key" in record["Result"]
            return False
        right = int.from_bytes(secret, "big") == int(record["Z"], 16)
        return right and self.timed("public", key.public_key).point() == own
