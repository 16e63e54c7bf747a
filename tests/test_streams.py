"""Messages that come from files, pipes and buffers."""

import array
import io
import random
import signal
import tempfile

import pytest

import zecc
from support.signer import is_valid, on
from zecc._stream import PIECE_BYTES
from zecc_tools.testkit import openssl

MESSAGE = random.Random(1).randbytes(2 * PIECE_BYTES + 8)


class Pipe:
    """Gives short pieces, and cannot seek."""

    def __init__(self, data):
        self._file = io.BytesIO(data)

    def read(self, size):
        return self._file.read(min(size, 300_001))


class Changing(io.BytesIO):
    """Holds `later` from its second reading on."""

    def __init__(self, first, later):
        super().__init__(first)
        self._later = later

    def read(self, size):
        if not (piece := super().read(size)):
            self.__init__(self._later, self._later)
        return piece


@on("B-233", "Ed25519")
def test_every_kind_of_message_gives_one_signature(signer, tmp_path):
    key, path = signer.key(7), tmp_path / "message"
    expected = signer.sign(key, MESSAGE)
    assert openssl.verifies(signer.curve, key.public_key().public_bytes(), expected, MESSAGE)
    path.write_bytes(b"skip" + MESSAGE)
    with path.open("rb") as file:
        file.read(4)
        for message in (file, Pipe(MESSAGE), bytearray(MESSAGE), array.array("I", MESSAGE)):
            assert signer.sign(key, message) == expected
    assert is_valid(key.public_key().verify, expected, Pipe(MESSAGE))
    assert not is_valid(key.public_key().verify, expected, Pipe(MESSAGE[:-1]))
    for empty in (Pipe(b""), io.BytesIO(), bytearray()):
        assert signer.sign(key, empty) == signer.sign(key, b"")
    assert signer.sign(key, memoryview(b"a-b-c")[::2]) == signer.sign(key, b"abc")


@on("Ed25519", "Ed448")
def test_a_message_that_changes_between_readings_is_not_signed(signer):
    key = signer.key(7)
    for later in (b"massage", b"message!", b"messag", b""):
        with pytest.raises(zecc.InvalidMessage, match="changed"):
            key.sign(Changing(b"message", later))
    assert key.sign(Changing(b"message", b"message")) == key.sign(b"message")


@pytest.mark.parametrize("error", [OSError(5, "bad disk"), KeyboardInterrupt(), SystemExit(4)])
def test_an_exception_while_reading_reaches_the_caller(fast233, error):
    class Failing(Pipe):
        def read(self, size):
            if piece := super().read(size):
                return piece
            raise error

    key = fast233.generate_key("B-233")
    signature = key.sign(b"message")
    for call in (key.sign, lambda file: key.public_key().verify(signature, file)):
        with pytest.raises(type(error)) as raised:
            call(Failing(b"message"))
        assert raised.value is error
    assert key.sign(b"message") == signature


def test_a_signal_while_hashing_is_never_lost(fast233):
    def interrupt(*_):
        raise KeyboardInterrupt

    class Long:
        left = 200

        def read(self, _):
            if self.left == 200:
                signal.setitimer(signal.ITIMER_REAL, 0.002)
            self.left -= 1
            return MESSAGE if self.left else b""

    key, before = fast233.generate_key("B-233"), signal.signal(signal.SIGALRM, interrupt)
    try:
        for _ in range(10):
            with pytest.raises(KeyboardInterrupt):
                key.sign(Long())
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def test_text_is_not_a_message(fast233):
    key = fast233.private_key("B-233", 7)
    for message in ("text", io.StringIO("text"), 5):
        with pytest.raises(TypeError, match="binary"):
            key.sign(message)


@on("Ed25519")
def test_a_pipe_leaves_no_copy_and_names_a_bad_folder(signer, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    signer.key(7).sign(Pipe(b"message"))
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(zecc.InputError, match="TMPDIR"):
        signer.key(7).sign(Pipe(b"message"))
