from enum import Enum, auto


class Credential(Enum):
    """What a dialect signs with. It decides which keys provisioning, the back office and the commands ask for."""

    SECRET = auto()  # Both sides hold it.
    KEY_PAIR = auto()  # The sender holds an RSA private key, and the receiver its public half.
