"""A lobby visitor's balance and bets. They are worked out from the ledger, so the lobby stores nothing."""

from collections import defaultdict
from decimal import Decimal
from typing import Any
from uuid import uuid4

from aggregator.demo.comparison import net_by_account

Json = dict[str, Any]

CURRENCY = "EUR"
BETS_LISTED = 12


def bet_id(zone: str, stake: str) -> str:
    """A transaction has no zone, and its amount may be several stakes, so the lobby keeps both in its own id."""
    return f"{zone}/{stake}/{uuid4()}"


def summary(rounds: list[Json], opening_balance: Decimal) -> Json:
    """`rounds` are all of one player's, as the client API lists them."""
    bets = [_bet(row, round) for round in rounds for row in round["transactions"] if row["operation"] == "bet"]
    stakes: dict[str, Decimal] = defaultdict(Decimal)
    for bet in bets:
        if bet["status"] == "open":
            stakes[f"{bet['round']}/{bet['zone']}"] += Decimal(bet["stake"])
    # The `balance` in a transaction can be stale: a retried win is answered with the balance of its first attempt.
    balance = opening_balance + _net([row for round in rounds for row in round["transactions"]])
    return {
        "balance": f"{balance:f}",
        "open_stakes": {place: f"{stake:f}" for place, stake in stakes.items()},
        "bets": sorted(bets, key=lambda bet: bet["id"], reverse=True)[:BETS_LISTED],
    }


def _bet(bet: Json, round: Json) -> Json:
    def following(*targets: Json) -> list[Json]:
        ids = {target["transaction_id"] for target in targets}
        return [row for row in round["transactions"] if row["refers_to_transaction_id"] in ids]

    zone, stake, _ = bet["provider_transaction_id"].split("/")
    direct = following(bet)
    payments = direct + following(*direct)
    net = _net([bet, *payments])
    return {
        "id": bet["transaction_id"],
        "table": round["game"],
        "round": round["provider_round_id"],
        "zone": zone,
        "stake": stake,
        "debit": bet["amount"],
        "net": f"{net:f}",
        "status": _status(bet, payments, net),
        # A second win, or a refund after a win.
        "is_corrected": sum(not row["reissue_of"] for row in direct) > 1,
    }


def _status(bet: Json, payments: list[Json], net: Decimal) -> str:
    if bet["state"] != "confirmed":
        return "placing" if bet["state"] == "pending" else "refused"
    if not payments:
        return "open"
    if any(row["state"] in ("pending", "attention") for row in payments):
        return "paying"
    if any(row["resolution"] == "settled_outside" for row in payments):
        return "settled_outside"
    undone = {row["refers_to_transaction_id"] for row in payments if row["operation"] == "rollback"}
    if bet["transaction_id"] in undone:
        return "refunded"
    # A lost bet gets a win too, and in Niu Niu that may return most of the debit. Only the net says who won.
    return "won" if net > 0 else "lost" if net < 0 else "even"


def _net(transactions: list[Json]) -> Decimal:
    return sum(net_by_account(transactions).values(), Decimal(0))
