"""Stock ssl_client2 and ssl_server2 with the adapter, against plain mbedTLS and plain OpenSSL."""

from collections import Counter
from functools import partial
from itertools import product

import pytest
from sw.adapters.mbedtls.tests import adapted
from sw.adapters.tests import relay, stock_mbedtls
from sw.adapters.tests.core import Core, counts
from sw.adapters.tests.peers import GROUPS, Authority, Side, handshake

pytestmark = pytest.mark.system

ROLES = ("client", "server")
PEERS = ("mbedtls", "openssl")
# The groups and the certificates that both libraries have, by version.
NIST = ["P-256", "P-384", "P-521"]
OFFERS = {
    "1.2": (list(GROUPS), [*(name for name in GROUPS if name[0] != "X"), "RSA"]),
    "1.3": ([*NIST, "X25519", "X448"], [*NIST, "RSA"]),
}

each_role = pytest.mark.parametrize("role", ROLES)
each_version = pytest.mark.parametrize("version", OFFERS)


def pairings(full):
    """Unless `full`, each group and each certificate appears in each version with each role, and
    in each version with each peer."""
    for version, (groups, kinds) in OFFERS.items():
        if full:
            yield from product([version], ROLES, PEERS, groups, kinds)
            continue
        for (i, group), (j, role) in product(enumerate(groups), enumerate(ROLES)):
            yield version, role, PEERS[(i + j) % 2], group, kinds[(i + 3) % len(kinds)]


def pytest_generate_tests(metafunc):
    if "group" in metafunc.fixturenames:
        names = ("version", "role", "peer", "group", "kind")
        metafunc.parametrize(names, list(pairings(metafunc.config.option.full)))


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


class Pair:
    def __init__(self, authority, core, version, role, peer="mbedtls", group="P-256", kind="P-256"):
        # TLS 1.2 accepts a certificate only on a curve that is among the groups.
        groups = [group, kind] if version == "1.2" and kind not in (group, "RSA") else [group]
        # mbedTLS's default X.509 profile lacks secp256k1. It verifies all the same, and objects.
        extra = ("auth_mode=optional",) * (kind == "secp256k1")
        settings = (authority.root, *authority.issue(kind), version, groups)
        self.ours = Side(adapted.programs(), *settings, core.env, extra)
        plain = stock_mbedtls.programs() if peer == "mbedtls" else None
        self.theirs = Side(plain, *settings, None, extra)
        self.sides = (self.ours, self.theirs) if role == "client" else (self.theirs, self.ours)

    def run(self, relay=None):
        answered = handshake(*self.sides, relay)
        print(*(side.output for side in self.sides), sep="\n")
        return answered


def test_handshake(tmp_path, authority, version, role, peer, group, kind):
    core = Core(tmp_path)
    pair = Pair(authority, core, version, role, peer, group, kind)
    assert pair.run()
    assert f"Protocol is TLSv{version}" in pair.ours.output
    assert "not correctly signed" not in pair.ours.output
    by_key = int(kind != "RSA")  # our signature and the peer's; the root's is always on P-256
    assert adapted.counted(core) == counts(keygen=1, ecdh=1, sign=by_key, verify=1 + by_key)
    assert Counter(core.curves()) == Counter([group, group, "P-256", *[kind, kind] * by_key])


@each_version
def test_curve_that_the_bitstream_lacks_is_left_to_mbedtls(tmp_path, authority, version):
    core = Core(tmp_path, profile="dsa256")
    assert Pair(authority, core, version, "client", "openssl", "X448", "P-384").run()
    assert adapted.counted(core) == counts(verify=1)
    assert core.curves() == ["P-256"]


# A TLS 1.2 server signs its point, so damage there is a bad signature. In TLS 1.3, PSA refuses the
# point as it imports it.
@pytest.mark.parametrize(
    ("version", "role", "expected"),
    [
        ("1.2", "server", counts(keygen=1, ecdh=1, sign=1, verify=1)),
        ("1.3", "server", counts(keygen=1)),
        ("1.3", "client", counts(keygen=1)),
    ],
)
def test_point_off_the_curve_fails(tmp_path, authority, version, role, expected):
    core = Core(tmp_path)
    pair = Pair(authority, core, version, role)
    errors = []
    for programs in (stock_mbedtls.programs(), adapted.programs()):
        pair.ours.programs = programs
        assert not pair.run(partial(relay.damaging, victim=role))
        errors.append(pair.ours.error())
    assert errors[0] == errors[1] != 0
    assert adapted.counted(core) == expected


@each_version
@each_role
def test_signature_by_another_key_fails(tmp_path, authority, version, role):
    core = Core(tmp_path)
    pair = Pair(authority, core, version, role)
    pair.theirs.key = authority.key
    assert not pair.run()
    assert pair.ours.error() == {"1.2": 0x4E00, "1.3": 0x6E00}[version]
    assert adapted.counted(core)["verify"] == 2


@each_version
def test_certificate_by_another_root_fails(tmp_path, authority, version):
    core = Core(tmp_path)
    pair = Pair(authority, core, version, "client")
    pair.ours.root = Authority(tmp_path).root  # of the same name
    assert not pair.run()
    assert "not correctly signed" in pair.ours.output
    assert adapted.counted(core)["verify"] == 1


@each_version
@each_role
@pytest.mark.parametrize("working", range(5))
def test_failed_device_fails_the_handshake(tmp_path, authority, version, role, working):
    """The bus is lost at each of the five operations in turn."""
    core = Core(tmp_path, fail_after=working)
    pair = Pair(authority, core, version, role)
    assert not pair.run()
    assert pair.ours.error() != 0
    assert pair.ours.output.count("zecc: ") == 1
    assert len(core.commands()) == working
    assert sum(core.reported().values()) == working + 1


@each_version
@each_role
def test_missing_device_fails_the_handshake(tmp_path, authority, version, role):
    core = Core(tmp_path)
    core.env["ZECC_DEVICE"] = f"sim:{tmp_path}/missing.so"
    pair = Pair(authority, core, version, role)
    assert not pair.run()
    assert pair.ours.error() != 0
    assert f"zecc: {tmp_path}/missing.so" in pair.ours.output
    assert core.reports() == [counts()]
