"""Uses the package on the keys in /keys, as an application would."""

import io
import os
import sys
import threading
from pathlib import Path

from harness import command, count, tell

import zecc

KEYS = Path("/keys")
MESSAGE = (KEYS / "message").read_bytes()


def load(device, curve):
    key = device.load_private_key((KEYS / f"{curve}.pem").read_bytes())
    return key, device.load_public_key((KEYS / f"{curve}.pub").read_bytes())


def operations(device, curve):
    key, peer = load(device, curve)
    fresh = device.generate_key(curve)
    found = {"private": fresh.private_bytes(), "public": fresh.public_key().public_bytes()}
    if key.curve.form != "edwards":
        found["secret"] = key.exchange(peer)
    if key.curve.form != "montgomery":
        found["signature"] = key.sign(io.BytesIO(MESSAGE))
        signature = (KEYS / f"{curve}.sig").read_bytes()
        peer.verify(signature, MESSAGE)
        try:
            peer.verify(signature, MESSAGE + b".")
        except zecc.InvalidSignature:
            found["refused"] = True
    tell(curve, found)


def batch(device):
    key, peer = load(device, "B-233")
    signature = (KEYS / "B-233.sig").read_bytes()
    jobs = [
        zecc.Exchange(key, peer),
        zecc.Sign(key, MESSAGE, hash="sha384"),
        zecc.Verify(peer, signature, MESSAGE),
        zecc.Verify(peer, signature, b""),
        zecc.Generate("B-233"),
    ]
    *results, refused, fresh = device.batch(jobs)
    tell("batch", [*results, str(refused.error), fresh.private_bytes()])


def waits(device):
    key, peer = load(device, "B-233")
    for wait in ("poll", "interrupt"):
        device.set_wait(wait)
        before = count("INTERRUPTS")
        tell(wait, [key.exchange(peer), count("INTERRUPTS") - before])
    device.set_wait("auto")


def sharing(device):
    """Children fork while threads are in the middle of calls, and all use one device."""
    key, peer = load(device, "B-233")
    first, secrets = key.exchange(peer), []

    def work():
        secrets.extend(key.exchange(peer) for _ in range(8))

    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    children = []
    for _ in range(3):
        if (child := os.fork()) == 0:
            right = False
            try:
                right = all(key.exchange(peer) == first for _ in range(4))
                device.close()
            finally:
                os._exit(int(not right))
        children.append(child)
    for thread in threads:
        thread.join()
    statuses = [os.waitpid(child, 0)[1] for child in children]
    tell("sharing", [[*secrets, key.exchange(peer)], statuses])


def names(node):
    opened = {}
    for name in ("auto", node, "0x40000000"):
        with zecc.open(name) as device:
            opened[name] = device.name
    tell("names", opened)
    tell("elsewhere", command("info", "--device", "0x43c00000"))
    tell("variable", command("info", before=lambda: os.environ.update(ZECC_DEVICE="/dev/null")))
    tell("unspelled", command("info", "--device", "0xzz"))

    before = len(list(Path("/proc/self/fd").iterdir()))
    zecc.open()
    tell("leaked", len(list(Path("/proc/self/fd").iterdir())) - before)


def commands():
    key, message = str(KEYS / "B-233.pem"), str(KEYS / "message")
    tell("keygen", command("keygen", "--curve", "K-163", "-o", "-"))
    tell("sign", command("sign", key, message, "-o", "-", "--json", "--wait", "interrupt"))
    tell("hardened", command("sign", key, message, "-o", "-", "--json", "--hardened"))
    for name, file in (("valid", message), ("invalid", key)):
        tell(name, command("verify", str(KEYS / "B-233.pub"), file, str(KEYS / "B-233.sig")))
    for cipher in ("aes256", "des3"):
        files = (str(KEYS / f"{cipher}.pem"), "--passphrase-file", str(KEYS / "passphrase"))
        tell(cipher, command("pubkey", *files))


with zecc.open() as opened:
    tell("device", [opened.name, opened.driver, opened.profile, os.uname().machine])
    for name in sys.argv[1:]:
        operations(opened, name)
    batch(opened)
    waits(opened)
    sharing(opened)
    names(opened.name)
commands()
