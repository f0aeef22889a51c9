"""Pairs a statement's lines with transactions. The database does it, so that memory does not grow with the file."""

from collections import Counter
from collections.abc import Iterator

from aggregator.providers import derived_ids
from aggregator.reconciliation import scope
from aggregator.reconciliation.scope import Parties
from aggregator.reconciliation.statement import damage, signs, staging, values
from aggregator.reconciliation.statement.archived import ArchivedParts
from aggregator.reconciliation.statement.outcome import Match
from aggregator.reconciliation.statement.reading import Statement
from aggregator.reconciliation.statement.staging import BOOKED_AT, CLOCK_MARGIN, PLAYER_SAMPLE_LINES, Progress, run
from wallet.accounting import UNDOES

_LINE = """
    CREATE TEMPORARY TABLE line (
        number int, name text COLLATE "C", uuid uuid, time timestamptz, other_time timestamptz, is_applied bool,
        type text, with_point numeric, with_comma numeric, is_negative bool, side text, joined numeric, currency text,
        player text, other_players text[], rollback_name text COLLATE "C"
    ) ON COMMIT DROP"""

# An operator knows each of our ids. A provider knows its own, for which the latest reissue stands.
_OPERATORS_TRANSACTION = "txn.id = line.uuid AND txn.operation <> 'tombstone' AND txn.state <> 'skipped'"
_PROVIDERS_TRANSACTION = "txn.provider_transaction_id = line.name AND txn.resolution IS DISTINCT FROM 'reissued'"
_BEGUN_BY_CROUPIER = "txn.id = line.uuid AND txn.provider_transaction_id IS NULL"
# Some protocols give a rollback no id of its own, so a provider lists it under its bet's.
_MAY_ROLL_BACK_A_BET = ("rollback", "bet-rollback", "credit")
_NAME_ROLLBACKS = """
    UPDATE line SET name = rollback_name WHERE rollback_name IS NOT NULL AND EXISTS (
        SELECT FROM wallet_transaction AS txn WHERE provider_transaction_id = rollback_name AND {own} OFFSET 0
    )"""

# Their time is believed, and gives the line its day, if the transaction was under way then, give or take their clock.
_UNDER_WAY = f"BETWEEN txn.created_at - {CLOCK_MARGIN} AND {BOOKED_AT} + {CLOCK_MARGIN}"
_PAIR = f"""
    SELECT number, name, type, {{amount}} AS amount, line.currency, named.player,
           CASE WHEN other_time IS NULL THEN time END AS their_time,
           txn.id, txn.operation, txn.root_id, txn.target_id, is_negative, side, false AS is_turned, joined,
           txn.amount AS our_amount, txn.kind AS our_kind, {UNDOES} AS our_undoes, {BOOKED_AT} AS our_time,
           min(number) OVER (PARTITION BY coalesce(txn.id::text, name) COLLATE "C") AS first_number,
           coalesce(
               txn.state = 'confirmed' AND txn.operation IN ('bet', 'win') AND txn.amount = {{amount}}
               AND type IN (txn.operation, CASE txn.operation WHEN 'bet' THEN 'debit' ELSE 'credit' END)
               AND txn.currency = coalesce(line.currency, txn.currency)
               AND (named.player IS NULL OR named.player = btrim(round.player)), false
           ) AS is_plainly_equal,
           CASE WHEN time {_UNDER_WAY} THEN time WHEN other_time {_UNDER_WAY} THEN other_time ELSE {BOOKED_AT} END
               AS at,
           least(abs(extract(epoch FROM time - {BOOKED_AT})), abs(extract(epoch FROM other_time - {BOOKED_AT})))
               > 2 * 86400 AS is_at_another_time
    FROM line LEFT JOIN wallet_transaction AS txn ON {{txn}}
    LEFT JOIN wallet_round AS round ON round.id = txn.round_id AND {{has_players}}
    CROSS JOIN LATERAL (SELECT {{player}} AS player) AS named
    WHERE {{lines}}"""

# A wallet may apply a rollback, lose the answer and refuse the retry. It then confirms the reissue and moves nothing.
# Where just one of their lines has the money, that line and any for the confirmed reissue change places.
_APPLIED_BEFORE_ITS_REISSUE = """
    WITH applied AS (
        SELECT earlier.id AS earlier_id, reissue.id AS reissue_id
        FROM pair JOIN wallet_transaction AS earlier ON earlier.id = pair.id AND earlier.resolution = 'reissued'
        JOIN wallet_transaction AS reissue ON reissue.root_id = pair.root_id AND reissue.target_id = pair.target_id
         AND reissue.operation = 'rollback' AND reissue.state = 'confirmed' AND reissue.reissue_of_id IS NOT NULL
        WHERE pair.operation = 'rollback' AND pair.amount <> 0 AND NOT EXISTS (
            SELECT FROM pair AS twin
            WHERE twin.root_id = pair.root_id AND twin.target_id = pair.target_id AND twin.operation = 'rollback'
              AND twin.amount <> 0 AND twin.number <> pair.number
        )
    )
    UPDATE pair SET id = new_id FROM (
        SELECT earlier_id, reissue_id FROM applied UNION ALL SELECT reissue_id, earlier_id FROM applied
    ) AS exchanged (old_id, new_id) WHERE id = old_id"""

# A provider may know a player only by Croupier's id, to which some protocols add "_EUR".
_PLAYER_ID = "(SELECT id FROM wallet_player WHERE operator_id = round.operator_id AND name = round.player)"
_NAME_FOR_ID = f"""
    CASE WHEN {{player}} <> btrim(round.player) AND split_part({{player}}, '_', 1) = {_PLAYER_ID}
    THEN btrim(round.player) ELSE {{player}} END"""
_PLAYERS = f"""
    SELECT btrim(round.player), {_PLAYER_ID}, line.player, other_players
    FROM line JOIN wallet_transaction AS txn ON {{txn}} JOIN wallet_round AS round ON round.id = txn.round_id
    WHERE other_players IS NOT NULL LIMIT {PLAYER_SAMPLE_LINES}"""


class Pairing:
    def __init__(self, parties: Parties, statement: Statement, outcome: Match) -> None:
        self._parties, self._statement, self._outcome = parties, statement, outcome
        self._is_provider = parties.provider is not None
        self._has_players = self._has_other_players = self._has_signs = self._may_be_split = False

    def load(self, progress: Progress) -> None:
        run(_LINE)
        staging.copy_lines(self._rows(), self._outcome, progress)

    def _rows(self) -> Iterator[tuple[object, ...]]:
        for line in self._statement.lines():
            uuid = values.croupier_id(line.id) if line.is_croupiers_id or not self._is_provider else None
            times = staging.readings_of(line.times, self._outcome.calendar)
            money = (*line.amount, line.is_negative, line.side, line.joined, line.currency)
            may_roll_back = self._is_provider and line.type in _MAY_ROLL_BACK_A_BET
            rest = (line.player, line.other_players, derived_ids.rollback_of(line.id) if may_roll_back else None)
            self._has_players |= line.player is not None
            self._has_other_players |= line.other_players is not None
            self._has_signs |= line.is_negative or line.side is not None
            self._may_be_split |= line.joined is not None
            self._outcome.failed += not line.is_applied
            yield line.row, line.id, uuid, *times, line.is_applied, line.type, *money, *rest

    def pair(self, given_signs: str | None, archived: ArchivedParts) -> None:
        """Makes the table `pair` of the lines that they applied, and `failed` of the others."""
        own = self._parties.own("txn")
        # For each kind of line, how its transaction is found. One join with an OR could use no index.
        joins = {"true": _OPERATORS_TRANSACTION}
        if self._is_provider:
            joins = {"line.uuid IS NULL": _PROVIDERS_TRANSACTION, "line.uuid IS NOT NULL": _BEGUN_BY_CROUPIER}
            run(_NAME_ROLLBACKS.format(own=own))
        run("ANALYZE line")
        player = self._player(f"{next(iter(joins.values()))} AND {own}")
        shared = {
            "amount": "with_point" if self._statement.decimal_mark() == "." else "with_comma",
            "player": _NAME_FOR_ID.format(player=player) if self._is_provider else player,
            "has_players": self._has_players or self._has_other_players,
        }
        for table, chosen in ("pair", "is_applied"), ("failed", "NOT is_applied"):
            parts = (
                _PAIR.format(txn=f"{txn} AND {own}", lines=f"{chosen} AND {lines}", **shared)
                for lines, txn in joins.items()
            )
            run(f"CREATE TEMPORARY TABLE {table} ON COMMIT DROP AS {' UNION ALL '.join(parts)}")
        run("CREATE INDEX ON pair (id)", "CREATE INDEX ON pair (root_id) WHERE root_id IS NOT NULL")
        run("ANALYZE pair", "ANALYZE failed")
        if self._is_provider:
            archived.require_lookalikes(of_rounds=False)
            damage.refuse_altered_ids("wallet_transaction", "provider_transaction_id", self._parties)
        else:
            run(_APPLIED_BEFORE_ITS_REISSUE)
        if self._may_be_split:
            damage.refuse_split_amounts()
        if self._has_signs or given_signs:
            self._outcome.notes += signs.apply(given_signs)

    def _player(self, txn: str) -> str:
        """Of several columns the likeliest, unless it names none of our players and another does."""
        agreeing = Counter[int]()
        for ours, id, first, others in scope.rows(_PLAYERS.format(txn=txn), {}) if self._has_other_players else ():
            for n, name in enumerate([first, *others]):
                if name and (values.is_same_name(name, ours) or (self._is_provider and name.partition("_")[0] == id)):
                    agreeing[n] += 1
        if not agreeing or agreeing[0]:
            return "line.player"
        [(best, _)] = agreeing.most_common(1)
        self._statement.prefer_player(best - 1)
        return f"other_players[{best}]"
