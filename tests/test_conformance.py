"""Every profile on each of its curves, through the RTL, against NIST's vectors and OpenSSL."""

import random
from itertools import count

import pytest

import zecc
from support import cavp, openssl, points
from zecc_hw.curves import CURVES
from zecc_hw.profiles import PROFILES, Multiplier

pytestmark = pytest.mark.conformance

# Without --full, each list of vectors is cut to about this many simulated cycles.
BUDGET_CYCLES = 3_000_000
PARALLEL_SLOWDOWN = 12

CASES = [(profile.name, curve.name) for profile in PROFILES.values() for curve in profile.curves]


class Case:
    """One curve on one core. Every multiplication must take as many cycles as the first."""

    def __init__(self, device, curve, full):
        self.device, self.curve = device, curve
        self.random = random.Random(curve.name)
        self.counts = {}
        assert self.mul(1) == points.encode(curve, curve.gx, curve.gy)
        wide = PROFILES[device.profile].wide
        weight = PARALLEL_SLOWDOWN if wide and wide.multiplier is Multiplier.PARALLEL else 1
        self.limit = None if full else max(1, BUDGET_CYCLES // (weight * self.counts["mul"]))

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


@pytest.fixture(scope="module", params=CASES, ids="-".join)
def case(request):
    profile, curve = request.param
    with zecc.open("sim", profile=profile) as device:
        assert device.profile == profile
        yield Case(device, CURVES[curve], request.config.getoption("--full"))


def test_cavp_key_pairs(case):
    files = ("FIPS_186-3/KeyPair.rsp", "FIPS_186-2/KeyPair.rsp")
    for record in case.some(r for name in files for r in cavp.records(name, case.curve.name)):
        expected = points.encode(case.curve, int(record["Qx"], 16), int(record["Qy"], 16))
        assert case.public(int(record["d"], 16)) == expected


def test_cavp_public_key_validation(case):
    causes = {"out of range": "not reduced", "not on curve": "not on the", "order 2": "subgroup"}
    files = ("FIPS_186-3/PKV.rsp", "FIPS_186-2/PKV.rsp")
    for record in [record for name in files for record in cavp.records(name, case.curve.name)]:
        point = int(record["Qx"], 16), int(record["Qy"], 16)
        key = case.point(points.encode(case.curve, *point))
        if record["Result"].startswith("P"):
            key.validate()
        else:
            (cause,) = (ours for theirs, ours in causes.items() if theirs in record["Result"])
            if cause == "subgroup" and not points.on_curve(case.curve, *point):
                cause = "not on the"  # on B curves, NIST's "added" points are off the curve
            with pytest.raises(zecc.InvalidPoint, match=cause):
                key.validate()


def test_ecdh_with_fresh_openssl_keys(case):
    for _ in case.some(range(4)):
        private, peer = openssl.generate(case.curve), openssl.public(openssl.generate(case.curve))
        secret = case.exchange(
            case.device.load_private_key(private), case.device.load_public_key(peer)
        )
        assert secret == openssl.derive(private, peer), (private, peer)


def test_openssl_agrees_with_generated_keys(case):
    key = case.timed("public", lambda: case.device.generate_key(case.curve.name))
    assert openssl.public(key.private_bytes()) == key.public_key().public_bytes()
    assert b"valid" in openssl.run("pkey", "-check", "-noout", data=key.private_bytes())


def test_edge_scalars(case):
    n, bits = case.curve.order, case.curve.order_bits
    powers = [1 << i for i in (bits - 1, bits - 2, 2, 31, 32, 33, 63, 64, 128)]
    short = [3, 0xFF, 0xFFFFFFFF, (1 << bits - 1) - 1, case.scalar() >> 9, case.scalar() >> 100]
    factor = case.scalar()
    point = openssl.base_multiple(case.curve, factor)
    for k in case.some((n - 1, 1, 2, n - 2, *powers, *short, n // 2, n // 2 + 1)):
        assert case.mul(k, point) == openssl.base_multiple(case.curve, k * factor % n), hex(k)


def test_edge_scalars_on_the_generator(case):
    n = case.curve.order
    for k in case.some((n - 1, 1, 2, n - 2)):
        assert case.public(k) == case.mul(k) == openssl.base_multiple(case.curve, k), hex(k)


def test_leading_zero_bytes_are_kept(case):
    def first_with_zero_at(position):
        multiples = ((k, openssl.base_multiple(case.curve, k)) for k in count(2))
        return next((k, point) for k, point in multiples if point[position] == 0)

    n, length = case.curve.order, case.curve.field_bytes
    (k, expected), (j, peer) = first_with_zero_at(1), first_with_zero_at(1 + length)
    key = case.device.private_key(case.curve.name, k * pow(j, -1, n) % n)
    assert case.exchange(key, case.point(peer)) == expected[1 : 1 + length]
    assert case.mul(j * pow(k, -1, n) % n, expected) == peer


def test_compressed_and_hybrid_points(case):
    for k in (scalar := case.scalar(), case.curve.order - scalar):  # both signs
        plain, compressed, hybrid = (
            openssl.base_multiple(case.curve, k, form)
            for form in ("uncompressed", "compressed", "hybrid")
        )
        assert case.timed("decompress", lambda c=compressed: case.point(c)).point() == plain
        assert case.point(plain).point(compressed=True) == compressed
        assert case.point(hybrid).point() == plain
    with pytest.raises(zecc.InvalidPoint, match="encoding"):
        case.point(bytes([hybrid[0] ^ 1]) + hybrid[1:])


def test_bad_points_are_refused_with_their_cause(case):
    key = case.device.private_key(case.curve.name, case.scalar())
    for point, error in points.bad_points(case.curve).values():
        peer = case.point(points.encode(case.curve, *point))
        with pytest.raises(zecc.InvalidPoint, match=points.CAUSES[error]):
            key.exchange(peer)
        with pytest.raises(zecc.InvalidPoint, match=points.CAUSES[error]):
            case.device.mul(case.curve.name, 5, peer)
    assert case.mul(5) == openssl.base_multiple(case.curve, 5)


def test_bad_compressed_points_are_refused_with_their_cause(case):
    bad = points.bad_points(case.curve)
    cases = [(point[0], error) for name, (point, error) in bad.items() if "order" in name]
    cases += [(bad["x unreduced"][0][0], "COORDINATE_RANGE")]
    cases += [(points.x_with_no_point(case.curve), "NOT_ON_CURVE")]
    for x, error in cases:
        with pytest.raises(zecc.InvalidPoint, match=points.CAUSES[error]):
            case.point(b"\x03" + x.to_bytes(case.curve.field_bytes, "big"))


def test_bad_scalars_are_refused_with_their_cause(case):
    n = case.curve.order
    with pytest.raises(zecc.InvalidScalar, match="zero"):
        case.device.mul(case.curve.name, 0)
    for k in (n, n + 1, 1 << case.curve.order_bits, (1 << 575) + 1, (1 << 576) + 1):
        with pytest.raises(zecc.InvalidScalar, match="below the group order"):
            case.device.mul(case.curve.name, k)
