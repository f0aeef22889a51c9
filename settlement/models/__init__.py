from settlement.models.bets import Bet, Payout
from settlement.models.rounds import Note, Revision, RoundState, TableRound
from settlement.models.tables import LIVE, Feed, Health, PayTable, Pulse, Table, allows_live_tables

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
    "allows_live_tables",
]
