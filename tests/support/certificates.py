"""A private certificate authority, for the TLS servers and clients of a test."""

import ssl
from datetime import UTC, datetime
from types import SimpleNamespace

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


class Authority:
    def __init__(self, folder):
        self._folder, self._key = folder, ec.generate_private_key(ec.SECP256R1())
        self.file = folder / "ca.pem"
        signs_certificates = x509.KeyUsage(*[False] * 5, True, *[False] * 3)
        self._sign(self.file, "Test CA", self._key, x509.BasicConstraints(True, None), signs_certificates)

    def issue(self, name, password=None):
        key = ec.generate_private_key(ec.SECP256R1())
        files = SimpleNamespace(certificate=self._folder / f"{name}.pem", key=self._folder / f"{name}.key")
        self._sign(files.certificate, name, key, x509.SubjectAlternativeName([x509.DNSName(name)]))
        encryption = serialization.BestAvailableEncryption(password) if password else serialization.NoEncryption()
        files.key.write_bytes(
            key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, encryption)
        )
        return files

    def server_context(self, name, *, needs_client_certificate=False):
        context, files = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=self.file), self.issue(name)
        context.load_cert_chain(files.certificate, files.key)
        context.verify_mode = ssl.CERT_REQUIRED if needs_client_certificate else ssl.CERT_NONE
        return context

    def _sign(self, file, name, key, *extensions):
        builder = x509.CertificateBuilder(
            issuer_name=x509.Name.from_rfc4514_string("CN=Test CA"),
            subject_name=x509.Name.from_rfc4514_string(f"CN={name}"),
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
            not_valid_after=datetime(2999, 1, 1, tzinfo=UTC),
        )
        for extension in extensions:
            builder = builder.add_extension(extension, critical=True)
        for identifier in (
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()),
        ):
            builder = builder.add_extension(identifier, critical=False)
        file.write_bytes(builder.sign(self._key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM))
