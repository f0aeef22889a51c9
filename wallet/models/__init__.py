from wallet.models.archive_index import IndexCollision, IndexPage
from wallet.models.config_changes import ConfigChange, PastMarket
from wallet.models.erasures import Erasure, NameKey
from wallet.models.games import Game
from wallet.models.grants import Grant
from wallet.models.ledger import Attempt, Details, Round, Transaction
from wallet.models.monitoring import Alert, Heartbeat, RecentCalls, RefusedSignatures, SavedBatch, SigningKeyUse, Total
from wallet.models.outbox import Change
from wallet.models.parties import Operator, Provider, Unit
from wallet.models.sessions import Block, GameEnding, Nonce, Player, Session
from wallet.models.upgrades import UnfinishedUpgrade

__all__ = [
    "Alert",
    "Attempt",
    "Block",
    "Change",
    "ConfigChange",
    "Details",
    "Erasure",
    "Game",
    "GameEnding",
    "Grant",
    "Heartbeat",
    "IndexCollision",
    "IndexPage",
    "NameKey",
    "Nonce",
    "Operator",
    "PastMarket",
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
    "Unit",
]
