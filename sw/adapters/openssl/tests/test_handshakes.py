"""Stock s_client and s_server with the provider, against plain OpenSSL and plain mbedTLS.

Both sides show a certificate, which a P-256 root has signed.
"""

from collections import Counter
from contextlib import contextmanager
from functools import partial
from itertools import product

import pytest
from sw.adapters.openssl.tests.accelerated import (
    BINARY,
    EDWARDS,
    MONTGOMERY,
    NIST,
    PLAIN,
    PRIME,
    Accelerated,
)
from sw.adapters.tests import loopback, peers, relay, stock_mbedtls
from sw.adapters.tests.core import counts

from zecc_tools.testkit import openssl

pytestmark = pytest.mark.system

ROLES = ("client", "server")
PEERS = ("openssl", "mbedtls")
# The groups and the certificates that OpenSSL 3.0 has, by version.
OFFERS = {
    "1.2": ([*PRIME, *MONTGOMERY, *BINARY], [*PRIME, "RSA", *EDWARDS, *BINARY]),
    "1.3": ([*NIST, *MONTGOMERY], [*NIST, "RSA", *EDWARDS]),
}

each_role = pytest.mark.parametrize("role", ROLES)
each_version = pytest.mark.parametrize("version", OFFERS)


def mbedtls_has(name):
    return name == "RSA" or name in peers.GROUPS


def pairings(full):
    """Unless `full`, each group and each certificate appears in each version with each role, and
    in each version with each peer that has it."""
    for version, (groups, kinds) in OFFERS.items():
        if full:
            for role, peer, group, kind in product(ROLES, PEERS, groups, kinds):
                if peer == "openssl" or (mbedtls_has(group) and mbedtls_has(kind)):
                    yield version, role, peer, group, kind
            continue
        for shared in (True, False):
            some_groups = [name for name in groups if mbedtls_has(name) == shared] or ["X25519"]
            some_kinds = [name for name in kinds if mbedtls_has(name) == shared]
            turns = range(max(len(some_groups), len(some_kinds)))
            for i, (j, role) in product(turns, enumerate(ROLES)):
                group, kind = (some[i % len(some)] for some in (some_groups, some_kinds[::-1]))
                yield version, role, PEERS[(i + j) % 2 * shared], group, kind


def pytest_generate_tests(metafunc):
    if "group" in metafunc.fixturenames:
        names = ("version", "role", "peer", "group", "kind")
        metafunc.parametrize(names, list(pairings(metafunc.config.option.full)))


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return peers.Authority(tmp_path_factory.mktemp("authority"))


class OpenSSL(peers.Side):
    """With its own environment, and with curves that mbedTLS lacks."""

    def _command(self, name, *options):
        return (
            *("openssl", name, *options, "-cert", self.certificate, "-key", self.key),
            *("-verifyCAfile", self.root, "-no-CAfile", "-no-CApath", "-no-CAstore"),
            *(f"-tls{self.version.replace('.', '_')}", "-groups", ":".join(self.groups)),
            *("-verify_return_error", "-cipher", "HIGH:@SECLEVEL=1"),  # for the 163-bit curves
        )

    @contextmanager
    def serve(self):
        def command(port):
            address = ("-accept", f"{loopback.HOST}:{port}", "-naccept", 1)
            return self._command("s_server", *address, "-www", "-Verify", 1)

        with loopback.server(command, loopback.OPENSSL_READY, self.env) as server:
            yield server.port
            server.process.wait(loopback.TIMEOUT_SECONDS)
        self.output = server.output

    def connect(self, port):
        command = self._command("s_client", "-connect", f"{loopback.HOST}:{port}", "-ign_eof")
        self.output = loopback.client(*command, env=self.env, data="GET / HTTP/1.0\r\n\r\n").stdout
        return "HTTP/1.0 200" in self.output


class Pair:
    def __init__(self, authority, zecc, version, role, peer="openssl", group="P-256", kind="P-256"):
        # TLS 1.2 accepts an ECDSA certificate only on a curve that is among the groups.
        groups = [group, kind] if version == "1.2" and kind in (*PRIME, *BINARY) else [group]
        settings = (authority.root, *authority.issue(kind), version, list(dict.fromkeys(groups)))
        self.ours = OpenSSL(None, *settings, zecc.env)
        self.theirs = OpenSSL(None, *settings, PLAIN)
        if peer == "mbedtls":
            # Its default X.509 profile lacks secp256k1. It verifies all the same, and objects.
            extra = ("auth_mode=optional",) * (kind == "secp256k1")
            self.theirs = peers.Side(stock_mbedtls.programs(), *settings, None, extra)
        self.sides = (self.ours, self.theirs) if role == "client" else (self.theirs, self.ours)

    def run(self, between=None):
        answered = peers.handshake(*self.sides, between)
        print(*(side.output for side in self.sides), sep="\n")
        return answered


def test_handshake(tmp_path, authority, version, role, peer, group, kind):
    zecc = Accelerated(tmp_path)
    pair = Pair(authority, zecc, version, role, peer, group, kind)
    assert pair.run()
    assert f"TLSv{version}" in pair.sides[0].output
    by_key = int(kind != "RSA")
    assert zecc.core.reports() == [counts(keygen=1, ecdh=1, sign=by_key, verify=1 + by_key)]
    assert Counter(zecc.core.curves()).keys() == {
        name.replace("ED", "Ed") for name in (group, kind, "P-256") if name != "RSA"
    }


@pytest.mark.parametrize(("version", "left"), [("1.2", "P-224"), ("1.3", "ffdhe2048")])
@each_role
def test_other_groups_remain(tmp_path, authority, version, role, left):
    zecc = Accelerated(tmp_path)
    assert Pair(authority, zecc, version, role, group=left, kind="RSA").run()
    assert zecc.core.reports() == [counts(verify=1)]


@each_version
def test_curve_that_the_bitstream_lacks_is_left_to_openssl(tmp_path, authority, version):
    zecc = Accelerated(tmp_path, profile="dsa256")
    assert Pair(authority, zecc, version, "client", group="X448", kind="P-384").run()
    assert zecc.core.reports() == [counts(verify=1)]


# A TLS 1.2 server signs its point, so damage there is a bad signature too.
@pytest.mark.parametrize(
    ("version", "role"), [("1.2", "server"), ("1.3", "server"), ("1.3", "client")]
)
def test_point_off_the_curve_fails(tmp_path, authority, version, role):
    zecc = Accelerated(tmp_path)
    pair = Pair(authority, zecc, version, role)
    assert not pair.run(partial(relay.damaging, victim=role))
    assert "point is not on curve" in pair.ours.output
    assert zecc.core.reported()["ecdh"] == 0


@each_version
@each_role
def test_signature_by_another_key_fails(tmp_path, authority, version, role):
    """mbedTLS does not check that its key belongs to its certificate."""
    zecc = Accelerated(tmp_path)
    pair = Pair(authority, zecc, version, role, "mbedtls")
    pair.theirs.key = authority.key
    assert not pair.run()
    assert "bad signature" in pair.ours.output
    assert zecc.core.reported()["verify"] == 2


@each_version
def test_certificate_by_another_root_fails(tmp_path, authority, version):
    zecc = Accelerated(tmp_path)
    pair = Pair(authority, zecc, version, "client")
    request = ("req", "-x509", "-subj", "/CN=root", "-addext", "subjectKeyIdentifier=none")
    pair.ours.root = tmp_path / "namesake"
    options = ("-addext", "authorityKeyIdentifier=none", "-out", pair.ours.root)
    openssl.run(*request, "-key", peers.plain_key(tmp_path / "key", "P-256"), *options)
    assert not pair.run()
    assert "certificate signature failure" in pair.ours.output
    assert zecc.core.reported()["verify"] == 1


@each_version
@each_role
@pytest.mark.parametrize("working", range(5))
def test_failed_device_fails_the_handshake(tmp_path, authority, version, role, working):
    """The bus is lost at each of the five operations in turn."""
    zecc = Accelerated(tmp_path, fail_after=working)
    pair = Pair(authority, zecc, version, role)
    assert not pair.run()
    assert "the zecc core failed" in pair.ours.output
    assert len(zecc.core.commands()) == working


@each_version
@each_role
def test_missing_device_fails_the_handshake(tmp_path, authority, version, role):
    zecc = Accelerated(tmp_path)
    zecc.env["ZECC_DEVICE"] = f"sim:{tmp_path}/missing.so"
    pair = Pair(authority, zecc, version, role)
    assert not pair.run()
    assert "cannot open the zecc core" in pair.ours.output
    assert zecc.core.reports() == [counts()]
