import pytest

import zecc
from support.case import Case
from support.signer import Signer
from zecc_hw.curves import CURVES
from zecc_tools.testkit import openssl


def depth(request):
    return request.config.getoption("--full"), request.config.getoption("--unlimited")


@pytest.fixture(scope="session")
def device():
    with zecc.open("sim") as opened:
        yield opened


@pytest.fixture(scope="session")
def fast233():
    with zecc.open("sim", profile="fast233") as opened:
        yield opened


@pytest.fixture(scope="session")
def open_cases():
    found = {}
    yield found
    for case in found.values():
        case.device.close()


@pytest.fixture
def case(request, open_cases):
    """The parameter names a profile and a curve. Tests share the case, and so its cycle counts."""
    if request.param not in open_cases:
        profile, curve = request.param
        device = zecc.open("sim", profile=profile)
        assert device.profile == profile
        open_cases[request.param] = Case(device, CURVES[curve], *depth(request))
    return open_cases[request.param]


@pytest.fixture(scope="session")
def open_signers():
    found = {}
    yield found
    for signer in found.values():
        signer.device.close()


@pytest.fixture
def signer(request, open_signers):
    """The parameter names a curve, on z7020. Tests share the signer, and so its cycle count."""
    if request.param not in open_signers:
        device = zecc.open("sim", profile="z7020")
        open_signers[request.param] = Signer(device, CURVES[request.param], *depth(request))
    return open_signers[request.param]


@pytest.fixture
def keys(tmp_path, monkeypatch):
    """A working folder with OpenSSL's B-233 keys of alice and bob. Returns their secret in hex."""
    monkeypatch.chdir(tmp_path)
    for name in ("alice", "bob"):
        private = openssl.generate(CURVES["B-233"])
        (tmp_path / f"{name}.pem").write_bytes(private)
        (tmp_path / f"{name}.pub").write_bytes(openssl.public(private))
    alice, bob = (tmp_path / "alice.pem").read_bytes(), (tmp_path / "bob.pub").read_bytes()
    return openssl.derive(alice, bob).hex()
