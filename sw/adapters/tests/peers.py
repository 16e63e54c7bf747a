"""One handshake between stock programs, with certificates on both sides."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sw.adapters.tests import loopback

from zecc_tools.testkit import openssl

# By our name: mbedTLS's, which OpenSSL also knows.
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
    programs: Path | None  # mbedTLS's, or None for OpenSSL's
    root: Path
    certificate: Path
    key: Path
    version: str  # "1.2" or "1.3"
    groups: list[str]  # best first
    env: dict | None = None
    extra: tuple = ()
    output: str = field(default="", init=False)

    def _mbedtls_options(self):
        return (
            *(f"ca_file={self.root}", f"crt_file={self.certificate}", f"key_file={self.key}"),
            f"force_version=tls{self.version.replace('.', '')}",
            "groups=" + ",".join(GROUPS[name] for name in self.groups),
            *("auth_mode=required", *self.extra),
        )

    def _openssl_options(self):
        return (
            *("-CAfile", self.root, "-cert", self.certificate, "-key", self.key),
            f"-tls{self.version.replace('.', '_')}",
            *("-groups", ":".join(GROUPS[name] for name in self.groups), "-verify_return_error"),
        )

    @contextmanager
    def serve(self):
        if self.programs:
            started = loopback.mbedtls_server(self.programs, *self._mbedtls_options(), env=self.env)
        else:
            options = ("-www", "-Verify", 1, *self._openssl_options())
            started = loopback.server(
                lambda port: (
                    "openssl",
                    "s_server",
                    "-accept",
                    f"{loopback.HOST}:{port}",
                    *options,
                ),
                loopback.OPENSSL_READY,
            )
        with started as server:
            yield server.port
        self.output = server.output

    def connect(self, port):
        """Return whether a request was answered."""
        if self.programs:
            options = self._mbedtls_options()
            done = loopback.mbedtls_client(self.programs, port, *options, env=self.env)
        else:
            address = ("-connect", f"{loopback.HOST}:{port}", "-ign_eof")
            command = ("openssl", "s_client", *address, *self._openssl_options())
            done = loopback.client(*command, data="GET / HTTP/1.0\r\n\r\n")
        self.output = done.stdout
        return done.returncode == 0 and "HTTP/1.0 200" in done.stdout

    def error(self):
        """What mbedtls_ssl_handshake returned, made positive."""
        found = re.search(r"mbedtls_ssl_handshake returned -0x(\w+)", self.output)
        return int(found[1], 16) if found else 0


def handshake(client, server, relay=None):
    """Return whether the client had its answer. `relay(port)` may stand between the two."""
    with server.serve() as port:
        if relay:
            with relay(port) as other_port:
                answered = client.connect(other_port)
        else:
            answered = client.connect(port)
    for side in (client, server):
        assert "Sanitizer" not in side.output, side.output
    return answered
