"""Which parts of the archive a match needs. Only its file shows that, so it may have to begin again with more."""

from aggregator.archive import index, reading
from aggregator.archive.models import Part
from aggregator.providers import derived_ids
from aggregator.providers.registry import PREFIXING_ROUND_IDS
from aggregator.reconciliation.scope import Parties, Period
from aggregator.reconciliation.statement import damage
from aggregator.reconciliation.statement.request import Request
from settlement.models import LIVE
from wallet.archive_keys import Key

# Croupier's id, or a provider's for a transaction, is in one round. So a line that the ledger has needs no file.
_UNKNOWN_IDS = "SELECT uuid FROM line WHERE uuid IS NOT NULL AND NOT EXISTS (SELECT FROM {table} WHERE id = line.uuid)"
_UNKNOWN_NAMES = """
    SELECT written.name FROM line, LATERAL (VALUES (name), (rollback_name)) AS written (name)
    WHERE written.name IS NOT NULL AND NOT EXISTS (
        SELECT FROM wallet_transaction
        WHERE provider_transaction_id = written.name AND provider_id = {provider:d} AND caller_operator_id IS NULL
    )"""
_ROUND_NAMES = "SELECT DISTINCT name FROM line WHERE NOT EXISTS (SELECT FROM wallet_round WHERE id = line.uuid)"


class Incomplete(Exception):
    """The snapshot lacks a part that has now been added to `ArchivedParts.ids`."""


class ArchivedParts:
    """Each `require` raises Incomplete, and reads the tables that the match has made so far."""

    def __init__(self, request: Request) -> None:
        self._parties: Parties = request.parties
        self._operator_id = request.parties.operator.id if request.parties.operator else None
        self._given = request.days(request.first, request.last) if request.first and request.last else None
        self._has_any = False
        self._ids: set[int] = set()

    def ids(self) -> set[int]:
        """Call it at the start of each snapshot."""
        parts = Part.objects.filter(operator=self._operator_id) if self._operator_id else Part.objects.all()
        self._has_any = parts.exists()
        if self._has_any and self._given:
            self._ids |= self._of(self._given)
        return self._ids

    def require_period(self, period: Period | None) -> None:
        if self._has_any and period:
            self._require(self._of(period))

    def require_transactions(self) -> None:
        if self._has_any:
            found = index.parts_with_ids(_UNKNOWN_IDS.format(table="wallet_transaction"), self._operator_id)
            if provider := self._parties.provider:
                found |= self._with_transactions(_UNKNOWN_NAMES.format(provider=provider.id))
            self._require(found)

    def require_rounds(self) -> None:
        if self._has_any:
            found = self._with_rounds(_ROUND_NAMES)
            if self._operator_id:
                found |= index.parts_with_ids(_UNKNOWN_IDS.format(table="wallet_round"), self._operator_id)
            self._require(found)

    def require_lookalikes(self, *, of_rounds: bool) -> None:
        """The ids that a spreadsheet may have turned into those that are still unknown."""
        if self._has_any:
            self._require((self._with_rounds if of_rounds else self._with_transactions)(damage.UNALTERED_NAMES))

    def _with_transactions(self, names: str) -> set[int]:
        provider = self._parties.provider
        assert provider is not None
        callers = "SELECT id FROM wallet_operator" if provider.code == LIVE else "SELECT 0"
        key = Key.TRANSACTION.sql(str(provider.id), "caller.id", "written.name")
        return index.parts_with_any(f"SELECT {key} FROM ({names}) AS written (name), ({callers}) AS caller (id)")

    def _with_rounds(self, names: str) -> set[int]:
        """In each of the ways in which `round_pairing` finds them."""
        theirs = f"provider.id = {self._parties.provider.id:d}" if self._parties.provider else "true"
        ending = Key.ROUND_ENDING.sql("provider.id", "written.name")
        keys = f"""
            SELECT unnest(ARRAY[
                {Key.ANY_PLAYERS_ROUND.sql("provider.id", "written.name")},
                {Key.ANY_PLAYERS_ROUND.sql("provider.id", f"'{derived_ids.round_of('')}' || written.name")},
                CASE WHEN dialect = ANY ('{{{",".join(PREFIXING_ROUND_IDS)}}}') THEN {ending} END
            ]) FROM ({names}) AS written (name) JOIN wallet_provider AS provider ON {theirs}"""
        return index.parts_with_any(keys, self._operator_id)

    def _of(self, period: Period) -> set[int]:
        return reading.parts_between(period.start, period.end, self._operator_id)

    def _require(self, ids: set[int]) -> None:
        if not ids <= self._ids:
            self._ids |= ids
            raise Incomplete
