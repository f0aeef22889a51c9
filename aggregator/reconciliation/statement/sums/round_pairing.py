"""Finds the ledger's rounds for each line. A ledger's round is one player's, so a line may stand for several."""

from aggregator.providers import derived_ids
from aggregator.providers.registry import PREFIXING_ROUND_IDS
from aggregator.reconciliation import scope
from aggregator.reconciliation.scope import Parties
from aggregator.reconciliation.statement.staging import PLAYER_SAMPLE_LINES, run
from aggregator.reconciliation.statement.sums.reading import SumStatement
from wallet.models import Provider

# Every round that some line's id could mean. A game tells rounds apart only where it is a part of their id.
_KNOWN = """
    SELECT names.name, round.id, normalize(btrim(round.player)) AS player, round.currency,
           (SELECT code FROM wallet_operator WHERE id = round.operator_id) AS operator, {game} AS game
    FROM (SELECT DISTINCT name, uuid FROM line) AS names JOIN wallet_round AS round ON {named} AND {own}"""
_GAME = "(SELECT code FROM wallet_game WHERE id = round.game_id)"
_BY_PROVIDERS_ID = "round.provider_round_id = names.name"
_BY_CROUPIERS_ID = "round.id = names.uuid"
_BY_PRIZES_ID = f"round.provider_round_id = '{derived_ids.round_of('')}' || names.name"
# For a dialect that `prefixes_round_ids`.
_BY_SECOND_PART = """
    round.provider_id IN ({providers}) AND round.provider_round_id ~ '^[^/:]*/'
    AND substr(round.provider_round_id, strpos(round.provider_round_id, '/') + 1) = names.name"""

# A provider may know a player only by Croupier's id, to which some protocols add "_EUR".
_WITH_PLAYERS = """
    line LEFT JOIN (
        SELECT player.id AS player_id, player.name AS player_name, code AS players_operator
        FROM wallet_player AS player JOIN wallet_operator AS operator ON operator.id = operator_id
    ) AS by_id ON {is_provider} AND player_id = split_part({player}, '_', 1)"""
_AGREEING_COLUMNS = f"""
    SELECT place - 1 FROM (SELECT * FROM line WHERE other_players IS NOT NULL LIMIT {PLAYER_SAMPLE_LINES}) AS line,
        unnest(line.player || other_players) WITH ORDINALITY AS written (player, place)
    WHERE (line.name, normalize(written.player)) IN (SELECT name, player FROM known)
       OR {{is_provider}} AND EXISTS (SELECT FROM wallet_player WHERE id = split_part(written.player, '_', 1))
    GROUP BY place ORDER BY place = 1 DESC, count(*) DESC LIMIT 1"""

_OPTIONAL = ("player", "operator", "currency", "game")
_UNPAIRED_LINES = """
    SELECT * FROM listed
    WHERE number = first_number AND NOT EXISTS (SELECT FROM pair WHERE pair.number = listed.number)"""
_UNPAIRED_ROUNDS = "SELECT * FROM known WHERE NOT EXISTS (SELECT FROM pair WHERE pair.id = known.id)"
_INSERT = """
    INSERT INTO pair SELECT DISTINCT ON (known.id) line.number, line.round, known.id, known.currency,
           CASE WHEN known.player <> line.player THEN known.player END
    FROM ({lines}) AS line JOIN ({rounds}) AS known ON known.name = line.round AND {agreeing}
     AND (line.game = known.game) IS NOT FALSE AND (line.operator = known.operator) IS NOT FALSE
    ORDER BY known.id, line.number"""
_NUMBERED = "SELECT *, row_number() OVER (PARTITION BY {alike} ORDER BY {order}) AS place FROM ({rows}) AS rows"


def find_known(parties: Parties) -> None:
    """Makes the table `known`."""
    ways = {_BY_PROVIDERS_ID: "NULL", _BY_PRIZES_ID: "NULL"} | ({_BY_CROUPIERS_ID: "NULL"} if parties.operator else {})
    providers = Provider.objects.filter(dialect__in=PREFIXING_ROUND_IDS)
    if parties.provider:
        providers = providers.filter(id=parties.provider.id)
    if ids := [str(id) for id in providers.values_list("id", flat=True)]:
        ways[_BY_SECOND_PART.format(providers=", ".join(ids))] = _GAME
    # One join with an OR could use no index.
    parts = (_KNOWN.format(named=named, game=f"{game}::text", own=parties.own("round")) for named, game in ways.items())
    run(f"CREATE TEMPORARY TABLE known ON COMMIT DROP AS {' UNION ALL '.join(parts)}", "ANALYZE known")


def key_and_source(statement: SumStatement, *, is_provider: bool) -> tuple[dict[str, str], str]:
    """The SQL for what tells one line's rounds from another's, and for the rows that it reads.

    Of several player columns it takes the likeliest, unless that names none of our players and another does.
    """
    player = "line.player"
    for (place,) in list(scope.rows(_AGREEING_COLUMNS.format(is_provider=is_provider), {})):
        if place:
            statement.prefer_player(place - 1)
            player = f"other_players[{place}]"
    if "game" in statement.fields and not list(scope.rows("SELECT FROM known WHERE game IS NOT NULL LIMIT 1", {})):
        statement.leave_out_game()
    key = {
        "round": "name",
        "player": f'normalize(btrim(coalesce(player_name, {player}))) COLLATE "C"',
        "operator": "coalesce(operator, players_operator)",
        "currency": "currency",
        "game": "game",
    }
    return key, _WITH_PLAYERS.format(is_provider=is_provider, player=player)


def pair() -> None:
    """Makes the table `pair`: each key's first line, with each of its rounds or with none. No round is in twice."""
    run("CREATE TEMPORARY TABLE pair (number int, name text, id uuid, currency text, other_player text) ON COMMIT DROP")
    stated = ", ".join(f"{name} IS NOT NULL" for name in _OPTIONAL[:-1])
    # Lines that state the same things are joined by equality, however many players share a round. The fullest go first.
    for pattern in sorted(scope.rows(f"SELECT DISTINCT {stated} FROM listed", {}), reverse=True):
        agreeing = " AND ".join(
            f"line.{name} = known.{name}" if is_stated else f"line.{name} IS NULL"
            for name, is_stated in zip(_OPTIONAL, pattern, strict=False)
        )
        run(_INSERT.format(lines=_UNPAIRED_LINES, rounds=_UNPAIRED_ROUNDS, agreeing=agreeing), "ANALYZE pair")
    # What is left is paired one to one: first where only the currency differs, and then whoever the player is.
    for alike, agreeing in (", player", "line.player = known.player AND "), ("", ""):
        lines = _NUMBERED.format(alike=f"round{alike}", order="number", rows=_UNPAIRED_LINES)
        rounds = _NUMBERED.format(alike=f"name{alike}", order="id", rows=_UNPAIRED_ROUNDS)
        run(_INSERT.format(lines=lines, rounds=rounds, agreeing=f"{agreeing}line.place = known.place"))
    run(f"INSERT INTO pair SELECT number, round FROM ({_UNPAIRED_LINES}) AS unknown")
    run("CREATE INDEX ON pair (id)", "ANALYZE pair")
