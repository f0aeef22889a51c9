from wallet.models.ledger import Attempt, Round, Transaction
from wallet.models.monitoring import Alert, Heartbeat, RecentCalls, RefusedSignatures, SavedBatch, SigningKeyUse, Total
from wallet.models.outbox import Change
from wallet.models.parties import Game, Operator, Provider
from wallet.models.sessions import Nonce, Player, Session
from wallet.models.upgrades import UnfinishedUpgrade

__all__ = [
    "Alert",
    "Attempt",
    "Change",
    "Game",
    "Heartbeat",
    "Nonce",
    "Operator",
    "Player",
    "Provider",
    "RecentCalls",
    "RefusedSignatures",
    "Round",
    "SavedBatch",
    "Session",
    "SigningKeyUse",
    "Total",
    "Transaction",
    "UnfinishedUpgrade",
]
