"""Measures the core's clock: its own cycle counts against the processor's time.

One ECDH runs to its end, and one stops early on a point off the curve. Both pay the same for
Python, the driver and their operands, so the difference in time is that of the cycles.
"""

from dataclasses import dataclass
from time import perf_counter_ns

from zecc import _native
from zecc._native import lib
from zecc.device import Device
from zecc.keys import PrivateKey, PublicKey

_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 200
_SETTLED = 0.005  # how close the best time must be to the next, as a share of the difference
_UNCANCELLED_NS = 5_000  # only the first reads a result, and a poll sees the end a little late


@dataclass(frozen=True)
class Measurement:
    mhz: float
    uncertainty_mhz: float


def _timed(device: Device, key: PrivateKey, peer: PublicKey) -> tuple[int, int]:
    """Return the nanoseconds and the cycles."""
    out, before = _native.Output(), device.cycles
    start = perf_counter_ns()
    status = device._link.call(lib.zecc_ecdh, out, len(out), key._memory, peer._memory)
    elapsed = perf_counter_ns() - start
    if status >= _native.FIRST_FAULT:
        raise _native.error(status)
    return elapsed, device.cycles - before


def measure(device: Device) -> Measurement | None:
    """The device must be set to poll. Return None if the times make no sense."""
    curve = max((c for c in device.curves if not c.has_string_keys), key=lambda c: c.field_bits)
    key, point = device.private_key(curve, 2), curve.generator
    peers = [device.public_key(curve, p) for p in (point, point[:-1] + bytes([point[-1] ^ 1]))]
    _timed(device, key, peers[1])  # loads the curve

    # Whatever else the processor does only adds time, so the best of each counts.
    long: list[tuple[int, int]] = []
    short: list[tuple[int, int]] = []
    while len(long) < _MOST_ROUNDS:
        for samples, peer in zip((long, short), peers, strict=True):
            samples.append(_timed(device, key, peer))
            samples.sort()
        if len(long) >= _FEWEST_ROUNDS:
            time, cycles = long[0][0] - short[0][0], long[0][1] - short[0][1]
            jitter = long[1][0] - long[0][0] + short[1][0] - short[0][0]
            if jitter <= max(_SETTLED * time, _UNCANCELLED_NS / 5):
                break
    if time <= 0 or cycles <= 0:
        return None
    mhz = 1000 * cycles / time
    return Measurement(mhz, mhz * (jitter + _UNCANCELLED_NS) / time)
