from settlement.models.bets import Bet, Payout
from settlement.models.rounds import Note, Revision, RoundState, TableRound
from settlement.models.tables import LIVE, Feed, Health, PayTable, Pulse, Table

__all__ = [
    "LIVE",
    "Bet",
    "Feed",
    "Health",
    "Note",
    "PayTable",
    "Payout",
    "Pulse",
    "Revision",
    "RoundState",
    "Table",
    "TableRound",
]
