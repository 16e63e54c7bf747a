import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import zecc
from zecc import _link, _native
from zecc_hw import ROOT
from zecc_hw.curves import CURVES
from zecc_tools.testkit import openssl


def test_two_parties_agree(device):
    alice, bob = device.generate_key("B-233"), device.generate_key("B-233")
    assert alice.public_key() != bob.public_key()
    assert alice.exchange(bob.public_key()) == bob.exchange(alice.public_key())


def test_keys_survive_their_encodings(device):
    key = device.generate_key("k163")
    for encoding in ("pem", "der"):
        public = key.public_key().public_bytes(encoding, compressed=True)
        assert device.load_public_key(public) == key.public_key()
        for layout in ("pkcs8", "sec1"):
            again = device.load_private_key(key.private_bytes(encoding, layout=layout))
            assert again.public_key() == key.public_key()


def test_keys_on_different_curves_do_not_mix(device):
    key, other = device.private_key("B-233", 5), device.mul("K-233", 5)
    with pytest.raises(zecc.InputError, match=r"K-233.*B-233"):
        key.exchange(other)
    with pytest.raises(zecc.InputError, match=r"K-233.*B-233"):
        device.mul("B-233", 3, other)


def test_a_private_key_does_not_show_or_pickle(device):
    key = device.private_key("B-233", 0xC0FFEE)
    assert repr(key) == "<zecc.PrivateKey on B-233>"
    with pytest.raises(TypeError):
        pickle.dumps(key)


def test_the_cycle_count_can_be_set():
    with zecc.open("sim", profile="fast233") as device:
        device.generate_key("B-163")
        one, device.cycles = device.cycles, 5
        device.generate_key("B-163")
    assert device.cycles == 5 + one > 5


def test_a_dropped_key_is_wiped(device, monkeypatch):
    left = []

    class Watched(_native.SecretKeyMemory):
        def __del__(self):
            super().__del__()
            left.append(self.raw)

    monkeypatch.setattr("zecc.device.SecretKeyMemory", Watched)
    keys = [device.private_key("B-233", 0xC0FFEE), device.generate_key("B-233")]
    assert all(any(key._memory.raw) for key in keys)
    del keys
    assert left == [bytes(_native.KEY_BYTES)] * 2


def test_a_closed_device_says_so():
    with zecc.open("sim") as device:
        key = device.private_key("B-163", 3)
    with pytest.raises(zecc.DeviceError, match="closed"):
        key.public_key()


def test_threads_share_a_device(device):
    scalars = range(1, 17)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda k: device.mul("B-163", k).point(), scalars))
    assert results == [openssl.base_multiple(CURVES["B-163"], k) for k in scalars]


def test_a_zynq_never_falls_back_on_the_simulator(monkeypatch, tmp_path):
    compatible = tmp_path / "compatible"
    compatible.write_bytes(b"avnet,zynq-microzed\0xlnx,zynq-7000\0")
    monkeypatch.setattr(_link, "_DEVICE_TREE_COMPATIBLE", compatible)
    with pytest.raises(zecc.DeviceError) as raised:
        zecc.open()
    assert raised.value.status >= _native.FIRST_FAULT


def test_a_failing_random_source_makes_no_key(device, monkeypatch):
    monkeypatch.setattr("zecc.device.RANDOM", _native.RandomFunction(lambda *_: 1))
    with pytest.raises(zecc.DeviceError, match="random source"):
        device.generate_key("B-233")


def test_the_binding_numbers_statuses_as_the_header_does():
    header = (ROOT / "drivers/core/zecc_status.h").read_text()
    codes = {name: int(code) for name, code in re.findall(r"ZECC_ERR_(\w+) = (\d+)", header)}
    assert (codes["FIRST_FAULT"], codes["SELFTEST"]) == (
        _native.FIRST_FAULT,
        _native.SELFTEST_FAILED,
    )
    expected = {
        "CURVE": zecc.UnsupportedCurve,
        "SCALAR_RANGE": zecc.InvalidScalar,
        "ENCODING": zecc.InvalidPoint,
        "CURVE_MISMATCH": zecc.InputError,
        "SIGNATURE": zecc.InvalidSignature,
        "MESSAGE_CHANGED": zecc.InvalidMessage,
        "DIGEST_LENGTH": zecc.InvalidMessage,
        "RESULT_CHECK": zecc.DeviceError,
    }
    for name, code in codes.items():
        with pytest.raises(zecc.Error, match=r"^(?!unknown status)") as raised:
            _native.check(code)
        assert raised.type is expected.get(name, raised.type)


def test_the_readme_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    names = {}
    exec(example, names)
    assert names["device"].cycles > 0
