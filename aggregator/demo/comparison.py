"""The end of the demo: three sets of books, kept apart, are laid side by side."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from aggregator.sandbox.provider import Seat

Account = tuple[str, str]  # player and currency


class Comparison:
    """What each player won, less what they staked, according to the games, the ledger and the wallet."""

    def __init__(
        self,
        seats: list[Seat],
        provider: Mapping[Account, Decimal],
        transactions: list[dict[str, Any]],
        statement: list[dict[str, str]],
        opening_balance: Decimal,
    ) -> None:
        self.transactions = transactions
        ledger = net_by_account(transactions)
        wallet = {(line["player"], line["currency"]): Decimal(line["balance"]) - opening_balance for line in statement}
        self.nets = {
            account: [books.get(account, Decimal(0)) for books in (provider, ledger, wallet)]
            for account in ((seat.player, seat.currency) for seat in seats)
        }
        self.differences = {account: nets for account, nets in self.nets.items() if len(set(nets)) > 1}
        self.unfinished = [row for row in transactions if row["state"] in ("pending", "attention")]

    @property
    def agrees(self) -> bool:
        return not self.differences and not self.unfinished

    def show(self, console: Console) -> None:
        counts = Counter((row["operation"], row["state"]) for row in self.transactions)
        retried = sum(row["attempts"] > 1 for row in self.transactions)
        bets = (row for row in self.transactions if (row["operation"], row["state"]) == ("bet", "confirmed"))
        wins = (row for row in self.transactions if (row["operation"], row["state"]) == ("win", "confirmed"))
        console.print(
            f"\nBets confirmed: {counts['bet', 'confirmed']}. Wins confirmed: {counts['win', 'confirmed']}. "
            f"Bets cancelled and rolled back: {counts['bet', 'cancelled']}. Wins and rollbacks retried: {retried}. "
            f"Free rounds played: {sum(bet['kind'] == 'free_round' for bet in bets)}. "
            f"Wins of free rounds: {sum(win['kind'] == 'free_round' for win in wins)}."
        )
        books = (Column(name, justify="right") for name in ("Games", "Ledger", "Wallet"))
        table = Table("Players' net", *books, box=box.SIMPLE)
        for currency in sorted({currency for _, currency in self.nets}):
            columns = zip(*(nets for account, nets in self.nets.items() if account[1] == currency), strict=True)
            table.add_row(currency, *(f"{sum(column):f}" for column in columns))
        for account, nets in self.differences.items():
            table.add_row(" ".join(account), *(f"{net:f}" for net in nets), style="red")
        console.print(table)
        if self.agrees:
            console.print(
                f"The three books agree to the last digit, for each of {len(self.nets)} players.", style="green"
            )
        else:
            verdict = (
                f"{len(self.differences)} players' books differ, and {len(self.unfinished)} operations are unfinished."
            )
            console.print(verdict, style="red")


def net_by_account(transactions: list[dict[str, Any]]) -> dict[Account, Decimal]:
    confirmed = {row["transaction_id"]: row for row in transactions if row["state"] == "confirmed"}
    undone = {row["refers_to_transaction_id"] for row in confirmed.values() if row["operation"] == "rollback"}
    nets: dict[Account, Decimal] = defaultdict(Decimal)
    for id, row in confirmed.items():
        is_paid_bet = row["operation"] == "bet" and row["kind"] != "free_round"
        if id not in undone and (is_paid_bet or row["operation"] == "win"):
            nets[row["player"], row["currency"]] += Decimal(row["amount"]) * (1 if row["operation"] == "win" else -1)
    return nets
