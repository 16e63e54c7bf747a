"""The paths that only a board takes, under Linux on the emulated Cortex-A9."""

import re
from pathlib import Path

import pytest

from zecc_hw.curves import CURVES
from zecc_tools.cosim import linux, python
from zecc_tools.notebooks import guest
from zecc_tools.testkit import openssl

HERE = Path(__file__).parent
# pynqutils needs distutils, which setuptools supplies through a .pth file.
SCRIPT = f"""
mkdir -p /run
export PYTHONPATH={guest.PACKAGES}:/case LD_LIBRARY_PATH={guest.LIBRARY_PATH}
python3 -uc "import site; site.addsitedir('{guest.PACKAGES}'); import in_the_guest"
"""


@pytest.mark.system
def test_pynq_through_uio_and_through_its_own_mapping(tmp_path):
    curve = CURVES["P-256"]
    ours, peer = openssl.generate(curve), openssl.public(openssl.generate(curve))
    inputs = {"ours.pem": ours, "peer.pub": peer, "secret": openssl.derive(ours, peer)}
    for name, data in inputs.items():
        (tmp_path / name).write_bytes(data)
    files = [*tmp_path.iterdir(), HERE / "in_the_guest.py", *HERE.parent.glob("stand_in_*.py")]
    console = linux.boot(
        SCRIPT,
        files={f"/case/{file.name}": file for file in files},
        trees=[*python.trees(), guest.tree()],
    )
    signatures = dict(re.findall(r"signature through (\w+): (\w+)", console))
    assert list(signatures) == ["uio", "mapped"]
    for signature in signatures.values():
        assert openssl.verifies(curve, openssl.public(ours), bytes.fromhex(signature), b"message")
