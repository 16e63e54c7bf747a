import pytest

import zecc
from support import openssl
from zecc_hw.curves import CURVES


@pytest.fixture(scope="session")
def device():
    with zecc.open("sim") as opened:
        yield opened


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
