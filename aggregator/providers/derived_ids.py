"""Ids for operations to which a protocol gives none. Each follows from the provider's own, so a repeat finds it."""

from hashlib import sha256

from wallet.protocol import wire
from wallet.rules.records import Operation

PREFIX = "croupier:"


def rollback_of(transaction_id: str) -> str:
    return _derived(Operation.ROLLBACK, transaction_id)


def close_of(player_id: str, round_id: str) -> str:
    """Players at one table share a round's id."""
    return _derived(Operation.CLOSE, f"{player_id}:{round_id}")


def own(transaction_id: str) -> str:
    """A dialect that derives ids passes each of the provider's through this, so that none can equal a derived one."""
    return _derived("id", transaction_id) if transaction_id.startswith(PREFIX) else transaction_id


def round_of(transaction_id: str) -> str:
    """For what has a round of its own, such as a prize. A repeat and a rollback find it whatever has come since."""
    return f"prize:{transaction_id}"


def _derived(purpose: str, source: str) -> str:
    """A wallet is sent it, and so it must be no longer than other ids."""
    plain = f"{PREFIX}{purpose}:{source}"
    return plain if len(plain) <= wire.MAX_ID_LENGTH else f"{PREFIX}{purpose}#{sha256(source.encode()).hexdigest()}"
