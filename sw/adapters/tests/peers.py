"""One handshake between stock programs, with certificates on both sides."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sw.adapters.tests import loopback
from sw.adapters.tests.loopback import HOST

from zecc_tools.testkit import openssl

# mbedTLS's name for each curve that it shares with the core.
GROUPS = {
    "P-256": "secp256r1",
    "P-384": "secp384r1",
    "P-521": "secp521r1",
    "X25519": "x25519",
    "X448": "x448",
    "secp256k1": "secp256k1",
    "brainpoolP256r1": "brainpoolP256r1",
    "brainpoolP384r1": "brainpoolP384r1",
    "brainpoolP512r1": "brainpoolP512r1",
}


def key_options(kind):
    """What `openssl genpkey` takes for a curve, or for RSA."""
    if kind == "RSA" or kind.startswith(("X", "ED")):
        return ("-algorithm", kind)
    return ("-algorithm", "EC", "-pkeyopt", f"group:{kind}")


def plain_key(path, kind, *options):
    openssl.run("genpkey", *key_options(kind), *options, "-out", path)
    return path


class Authority:
    """A P-256 root, and the certificates for "localhost" that it issues on demand."""

    def __init__(self, folder):
        self.folder, self.root = folder, folder / "root.crt"
        self.key = plain_key(folder / "root.key", "P-256")
        openssl.run("req", "-x509", "-key", self.key, "-subj", "/CN=root", "-out", self.root)

    def issue(self, kind):
        """Return the certificate and its key."""
        certificate, key = self.folder / f"{kind}.crt", self.folder / f"{kind}.key"
        if not certificate.exists():
            issuer = ("-CA", self.root, "-CAkey", self.key)
            subject = ("-subj", "/CN=localhost", "-addext", "basicConstraints=CA:FALSE")
            files = ("-key", plain_key(key, kind), "-out", certificate)
            openssl.run("req", "-x509", *issuer, *subject, *files)
        return certificate, key


@dataclass
class Side:
    root: Path
    certificate: Path
    key: Path
    version: str  # "1.2" or "1.3"
    groups: list[str]  # best first
    env: dict | None
    output: str = field(default="", init=False)


@dataclass
class MbedTLS(Side):
    programs: Path  # the folder of ssl_client2 and ssl_server2
    READY = "Waiting for a remote connection"

    def command(self, role, port):
        # The default X.509 profile lacks secp256k1. It verifies all the same, and objects.
        mode = "optional" if self.certificate.stem == "secp256k1" else "required"
        return (
            *(self.programs / f"ssl_{role}2", f"server_addr={HOST}", f"server_port={port}"),
            *(f"ca_file={self.root}", f"crt_file={self.certificate}", f"key_file={self.key}"),
            *(f"auth_mode={mode}", f"force_version=tls{self.version.replace('.', '')}"),
            "groups=" + ",".join(GROUPS[name] for name in self.groups),
        )


class OpenSSL(Side):
    READY = "ACCEPT"

    def command(self, role, port):
        address = f"{HOST}:{port}"
        start = {
            "client": ("s_client", "-connect", address, "-ign_eof"),
            "server": ("s_server", "-accept", address, "-naccept", 1, "-www", "-Verify", 1),
        }
        return (
            *("openssl", *start[role], "-cert", self.certificate, "-key", self.key),
            *("-verifyCAfile", self.root, "-no-CAfile", "-no-CApath", "-no-CAstore"),
            *(f"-tls{self.version.replace('.', '_')}", "-groups", ":".join(self.groups)),
            *("-verify_return_error", "-cipher", "HIGH:@SECLEVEL=1"),  # for the 163-bit curves
        )


def handshake(client, server, log, relay=nullcontext):
    """Return whether the client's request was answered. `relay(port)` stands between the two."""
    with (
        loopback.server(partial(server.command, "server"), server.READY, log, server.env) as port,
        relay(port) as relayed,
    ):
        command = client.command("client", relayed)
        done = loopback.client(*command, env=client.env, data="GET / HTTP/1.0\r\n\r\n")
    client.output, server.output = done.stdout, log.read_text(errors="replace")
    print(client.output, server.output, sep="\n")
    assert "Sanitizer" not in client.output + server.output
    answered = "HTTP/1.0 200" in client.output
    assert done.returncode == 0 or not answered
    return answered
