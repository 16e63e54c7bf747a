"""What the commands write, and what they must leave alone."""

import os
import resource
import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from support import cli
from zecc import _output
from zecc.cli import main

WRITERS = {
    "keygen": "keygen --curve B-163 -o",
    "pubkey": "pubkey alice.pem -o",
    "sign": "sign alice.pem bob.pub -o",
    "raw sign": "sign alice.pem bob.pub --format raw -o",
    "doctor": "doctor --report",
}
each_writer = pytest.mark.parametrize("writer", WRITERS)


def write(writer, *rest):
    return main(["--profile", "fast233", *WRITERS[writer].split(), *rest])


def folder():
    return {path.name: path.is_file() and path.read_bytes() for path in Path().iterdir()}


def shell(line):
    command = ["sh", "-c", f"zecc() {{ '{cli.ZECC}' --profile fast233 \"$@\"; }}; {line}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


@pytest.fixture(params=["unnamed files", "none, as on FAT"])
def file_system(request, monkeypatch):
    if request.param != "unnamed files":
        monkeypatch.setattr(_output, "_create_whole", lambda *_: False)


@each_writer
def test_only_force_replaces_a_file(keys, writer, capfd):
    assert main(["sign", "--profile", "fast233", "bob.pem", "bob.pub", "-o", "signature"]) == 0
    for length in (1, 60, 64, 114):
        Path(f"secret-{length}").write_bytes(os.urandom(length))
    Path("link").symlink_to("secret-64")
    before = folder()
    for name in ("signature", "secret-1", "secret-60", "secret-64", "secret-114", "link"):
        assert write(writer, name) == 2
        assert f"{name}: the file already exists; pass --force" in capfd.readouterr().err
    assert folder() == before
    assert write(writer, "link", "--force") == 0
    assert Path("link").is_symlink() and folder()["secret-64"] != before["secret-64"]


@each_writer
def test_an_empty_file_is_filled(keys, writer):
    Path("out").touch(0o644)
    assert write(writer, "out") == 0
    assert Path("out").read_bytes()
    assert (stat.S_IMODE(Path("out").stat().st_mode) == 0o600) == (writer == "keygen")


@pytest.mark.parametrize("writer", ["pubkey", "sign"])
def test_a_file_that_holds_the_result_is_left_as_it_is(keys, writer):
    assert write(writer, "out") == 0
    before = Path("out").stat()
    assert write(writer, "out") == 0
    assert os.path.samestat(Path("out").stat(), before)


@each_writer
@pytest.mark.parametrize("force", [[], ["--force"]])
def test_what_is_no_file_is_refused_in_one_line(keys, writer, force, capfd):
    Path("loop").symlink_to("loop")
    with socket.socket(socket.AF_UNIX) as server:
        server.bind("socket")
    before = folder()
    causes = {"loop": "symbolic links", "loop/in": "symbolic links", "socket": "not a file"}
    for name, cause in (causes | {"new/": "folder", "n" * 300: "too long"}).items():
        assert write(writer, name, *force) == 2
        (line,) = capfd.readouterr().err.splitlines()
        assert cause in line
    assert folder() == before and Path("socket").is_socket()


def test_a_stream_is_added_to(keys):
    Path("alias").symlink_to("/dev/stdout")
    names = ("/dev/stdout", "alias --force", "/dev/fd/5 --force 5>&1", "/proc/$$/fd/1 --force")
    commands = "; ".join(f"zecc pubkey alice.pem -o {name}" for name in names)
    assert shell(f"echo first >log; exec >>log; {commands}; echo last").stderr == ""
    assert Path("log").read_text() == f"first\n{Path('alice.pub').read_text() * 4}last\n"


def test_a_descriptor_of_our_own_is_no_stream(tmp_path):
    with (tmp_path / "device").open("w") as own, pytest.raises(ValueError, match="Bad file desc"):
        _output.write(f"/dev/fd/{own.fileno()}", b"key", secret=True, overwrite=True)
    assert (tmp_path / "device").read_text() == ""


@pytest.mark.parametrize("errors", ["2>&-", "2>/dev/full"])
def test_standard_error_changes_neither_the_output_nor_the_status(keys, errors):
    assert write("sign", "sig") == 0
    for arguments, expected in (
        ("verify alice.pub bob.pub sig", (0, "valid\n")),
        ("verify alice.pub bob.pub bob.pub", (1, "invalid\n")),
        ("pubkey missing", (2, "")),
    ):
        done = shell(f"zecc {arguments} {errors}")
        assert (done.returncode, done.stdout) == expected


def test_a_closed_standard_output_is_an_error(keys):
    for output in ("-", "/dev/stdout"):
        done = shell(f"zecc pubkey alice.pem -o {output} >&-")
        assert (done.returncode, "Bad file descriptor" in done.stderr) == (2, True)


def test_an_unforeseen_error_is_not_an_invalid_signature(keys, monkeypatch, capfd):
    monkeypatch.setattr("zecc.commands.key_file", lambda _: bytes(1 << 62))
    assert main(["verify", "--profile", "fast233", "alice.pub", "bob.pub", "bob.pub"]) == 3
    assert "MemoryError" in capfd.readouterr().err


SIGNAL_IN_FSYNC = """
import os, sys
from zecc import _output, cli
os.fsync = lambda _: os.kill(os.getpid(), {number})
if {fat}:
    _output._create_whole = lambda *_: False
sys.exit(cli.main(sys.argv[1:]))
"""


@pytest.mark.parametrize(
    ("name", "fat"), [("SIGKILL", False), ("SIGHUP", False), ("SIGTERM", True), ("SIGINT", True)]
)
@pytest.mark.parametrize("output", ["new", "alice.pem"])
def test_a_signal_leaves_no_stray_key(keys, name, fat, output):
    number, before = signal.Signals[name], folder()
    script = SIGNAL_IN_FSYNC.format(number=int(number), fat=fat)
    arguments = ("--profile", "fast233", *WRITERS["keygen"].split(), output, "--force")
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        preexec_fn=lambda: [
            signal.signal(n, signal.SIG_DFL) for n in (signal.SIGINT, signal.SIGHUP)
        ],
        timeout=600,
    )
    assert done.returncode == (130 if name == "SIGINT" else -number)
    if name == "SIGKILL":
        assert folder() == before
    else:
        assert folder().keys() == {*before, output}
        assert main(["--profile", "fast233", "pubkey", output]) == 0


def test_a_secret_gets_its_mode_and_takes_no_name_twice(keys, file_system):
    before = folder()
    Path("alice.pem").chmod(0o644)
    _output.write("alice.pem", b"replaced", secret=True, overwrite=True)
    _output.write("new", b"key", secret=True, overwrite=False)
    with pytest.raises(FileExistsError):  # as when another program is quicker
        _output._write_file(Path("new"), b"other", 0o600, replace=False)
    assert folder() == {**before, "alice.pem": b"replaced", "new": b"key"}
    assert {stat.S_IMODE(Path(name).stat().st_mode) for name in ("alice.pem", "new")} == {0o600}


def test_a_write_that_fails_halfway_keeps_the_old_file(keys, file_system):
    before, limits = folder(), resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, limits[1]))
        for name in ("alice.pem", "new"):
            with pytest.raises(ValueError, match="cannot write it: File too large"):
                _output.write(name, bytes(100), secret=True, overwrite=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert folder() == before
