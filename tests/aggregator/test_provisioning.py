import io

import pytest
from cryptography.fernet import Fernet
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import override_settings

from aggregator.backoffice.models import AuditEntry
from ingest.models import Source, Stream
from settlement.models import Table
from wallet.models import Game, Operator, Provider

FILE = """\
[[operators]]
code = "lucky"
secrets = ["operator-secret"]
wallet_url = "https://wallet.example/croupier"
currencies = ["EUR", "JPY"]
providers = ["spinworks", "live"]

[[providers]]
code = "spinworks"
name = "Spinwörks"
secrets = ["provider-secret"]
launch_url = "https://games.example/{game}?session={session}"
games = [{ code = "gold-reels", name = "Gold Reels" }]
"""


@pytest.fixture
def provision(tmp_path, database):
    def provision(content):
        file, output = tmp_path / "parties.toml", io.StringIO()
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("provision", file, stdout=output)
        return output.getvalue().strip()

    return provision


def test_it_creates_and_is_safe_to_repeat(provision):
    assert provision(FILE) == "3 created, 0 updated, 0 unchanged"
    assert provision(FILE) == "0 created, 0 updated, 3 unchanged"

    operator = Operator.objects.get()
    assert (operator.name, operator.enabled, operator.time_zone) == ("lucky", True, "UTC")
    assert (operator.bet_deadline_ms, operator.deadline_ms) == (3000, 3000)
    assert operator.max_bets_in_flight >= 500
    assert Game.objects.get().provider.name == "Spinwörks"


def test_it_updates_what_it_names_and_leaves_the_rest(provision):
    provision(FILE)

    told = provision('[[providers]]\ncode = "spinworks"\nsecrets = ["next"]')

    assert told == "Updated provider spinworks: name, secrets, launch_url\n0 created, 1 updated, 0 unchanged"
    assert AuditEntry.objects.latest("id").text == "Updated provider spinworks: name, secrets, launch_url"
    assert (Provider.objects.get().secrets, Provider.objects.get().launch_url) == (["next"], "")
    assert Game.objects.get().enabled
    assert Operator.objects.get().enabled


def test_a_file_saved_on_windows_reads_the_same(provision):
    provision(FILE)

    assert provision(FILE.replace("\n", "\r\n").encode("utf-8-sig")) == "0 created, 0 updated, 3 unchanged"


@pytest.mark.parametrize("prefix", ["env", "ENV"])
def test_a_secret_can_come_from_the_environment(provision, monkeypatch, prefix):
    monkeypatch.setenv("LUCKY_SECRET", "from-the-environment")

    provision(FILE.replace("operator-secret", f"{prefix}:LUCKY_SECRET"))

    assert Operator.objects.get().secrets == ["from-the-environment"]


def test_secrets_are_encrypted_at_rest_and_readable_after_a_new_key_is_added(provision):
    provision(FILE)

    with connection.cursor() as cursor:
        cursor.execute("SELECT o::text || p::text FROM wallet_operator o, wallet_provider p")
        assert "-secret" not in cursor.fetchone()[0]
    with override_settings(CROUPIER_ENCRYPTION_KEYS=[Fernet.generate_key(), *settings.CROUPIER_ENCRYPTION_KEYS]):
        assert Operator.objects.get().secrets == ["operator-secret"]


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("wallet_url", "walet_url", "operators[0].walet_url: is not a known key"),
        ("[[providers]]", "[[provider]]", "provider: is not a known key"),
        ("[[operators]]", "[operators]", "operators: must be a list"),
        ('currencies = ["EUR", "JPY"]', "", "operators[0].currencies: is required"),
        ('"JPY"', '"jpy"', "operators[0].currencies[1]: must be an upper-case code"),
        ('"lucky"', "7", "operators[0].code: must be a string"),
        ('"lucky"', '"lucky casino"', "operators[0].code: must be 1 to 64 ASCII"),
        ("https://wallet", "wallet", "operators[0].wallet_url: must be an http"),
        ("/croupier", "/?key=operator-secret", "operators[0].wallet_url: must have no query"),
        ('["operator-secret"]', "[]", "operators[0].secrets: must have at least 1 item"),
        ('["operator-secret"]', '"operator-secret"', "operators[0].secrets: must be a list"),
        ("operator-secret", "operator-secret ", "operators[0].secrets[0]: must not begin or end with a space"),
        ("operator-secret", "env:NOT_SET", "operators[0].secrets[0]: the environment variable 'NOT_SET' is not set"),
        ("currencies", 'time_zone = "Malta"\ncurrencies', "operators[0].time_zone: 'Malta' is not a time zone"),
        ("currencies", 'allowed_ips = ["192.0.2.1/24"]\ncurrencies', "operators[0].allowed_ips[0]: must be an address"),
        ("currencies", "bet_deadline_ms = 3001\ncurrencies", "operators[0].bet_deadline_ms: must be at most 3000"),
        ("currencies", 'dialect = "soap"\ncurrencies', "operators[0].dialect: must be one of native"),
        ('"live"]', '"spinwork"]', "operators[0].providers: there is no provider spinwork"),
        ('code = "spinworks"', 'code = "live"', "providers[0].code: live is kept for live tables"),
        ("{session}", "{token}", "providers[0].launch_url: {token} is not one of {session}"),
        ("Gold Reels", r"Gold\u0000", "providers[0].games[0].name: must not hold control characters"),
        ("}]", '}, { code = "gold-reels" }]', "games[1].code: gold-reels is also the code of providers[0].games[0]"),
        ('"provider-secret"', "provider-secret", "is not valid TOML: Invalid value (at line 11, column 12)"),
        ('["EUR", "JPY"]', "[" * 5000, "is nested too deeply"),
        ("currencies", "a." * 100_000 + "currencies", "is nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_refused_with_its_place_and_nothing_is_stored(provision, good, bad, message):
    with pytest.raises(CommandError) as refusal:
        provision(FILE.replace(good, bad))

    assert message in str(refusal.value)
    assert "-secret" not in str(refusal.value)
    assert not Provider.objects.exists()


def test_a_game_cannot_move_to_another_provider(provision):
    provision(FILE)

    with pytest.raises(CommandError, match="gold-reels is a game of provider spinworks"):
        provision(FILE.replace('code = "spinworks"', 'code = "cardhouse"'))


def test_a_file_that_cannot_be_read_says_why(provision, tmp_path):
    with pytest.raises(CommandError, match="line 10 is not UTF-8"):
        provision(FILE.encode("cp1252"))
    with pytest.raises(CommandError, match="names nothing"):
        provision("")
    with pytest.raises(CommandError, match="over the limit"):
        provision(b"#" * (16 * 1024 * 1024 + 1))
    with pytest.raises(CommandError, match="cannot be read: No such file"):
        call_command("provision", tmp_path / "missing.toml")


LIVE_FILE = f"""{FILE}
[[sources]]
code = "studio-one"
secrets = ["source-secret"]
tables = ["B001", "B002"]

[[tables]]
code = "bac-1"
game = "baccarat"
limits = {{ EUR = {{ min = "1", max = "5000" }} }}
pays = {{ tie = 9 }}
bindings = [{{ source = "studio-one", table = "B001", priority = 1 }}]
"""
SECOND_TABLE = '[[tables]]\ncode = "bac-2"\ngame = "baccarat"\nbindings = [{ source = "studio-one", table = "B001" }]\n'


def test_sources_and_tables_are_created_and_updated(provision):
    assert provision(LIVE_FILE) == "5 created, 0 updated, 0 unchanged"
    assert provision(LIVE_FILE) == "0 created, 0 updated, 5 unchanged"
    source, table = Source.objects.get(), Table.objects.get()
    assert (source.trust, source.transports, table.void_after_seconds) == ("standard", ["https", "websocket"], 600)

    assert provision(LIVE_FILE.replace('table = "B001"', 'table = "B002"')).endswith(
        ": bindings\n0 created, 1 updated, 4 unchanged"
    )
    assert [feed.stream.name for feed in table.feeds.all()] == ["B002"]


def test_a_stream_can_move_to_another_table_in_one_file(provision):
    provision(LIVE_FILE)

    provision(f'{SECOND_TABLE}[[tables]]\ncode = "bac-1"\ngame = "baccarat"')

    assert str(Stream.objects.get().feed.table) == "bac-2"


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('game = "baccarat"', 'game = "roulette"', "tables[0].game"),
        ('game = "baccarat"\n', 'game = "dragon_tiger"\n', "tables[0].game"),
        ('code = "bac-1"', 'code = "gold-reels"', "tables[0].code"),
        ('code = "bac-1"', 'code = "bac/1"', "tables[0].code"),
        ('min = "1"', "min = 0.1", "tables[0].limits.EUR.min"),
        ('min = "1"', 'min = "5001"', "tables[0].limits.EUR.max"),
        ("{ EUR =", "{ eur =", "tables[0].limits.eur"),
        ("tie = 9", "tye = 9", "tables[0].pays.tye"),
        ("tie = 9", 'tie = "-1"', "tables[0].pays.tie"),
        ("tie = 9", "tie = 1001", "tables[0].pays.tie"),
        ('source = "studio-one"', 'source = "studio-1"', "tables[0].bindings[0].source"),
        ('table = "B001"', 'table = "B003"', "tables[0].bindings[0].table"),
        (
            "priority = 1 }",
            'priority = 2 }, { source = "studio-one", table = "B002" }',
            "tables[0].bindings[1].priority",
        ),
        ("[[tables]]", f"{SECOND_TABLE}[[tables]]", "tables[0].bindings[0]"),
        ("[[sources]]", '[[sources]]\ntrust = "high"', "sources[0].trust"),
        ("[[sources]]", '[[sources]]\ntransports = ["ws"]', "sources[0].transports[0]"),
    ],
)
def test_a_mistake_in_a_source_or_table_is_refused_with_its_place(provision, old, new, place):
    provision(LIVE_FILE)

    with pytest.raises(CommandError) as refused:
        provision(LIVE_FILE.replace(old, new))

    assert f": {place}: " in str(refused.value)
    assert provision(LIVE_FILE) == "0 created, 0 updated, 5 unchanged"


def test_every_mistake_in_a_file_is_told_at_once(provision):
    wrong = {'"JPY"': '"jpy"', "https://wallet": "wallet", "tie = 9": "tie = 1001", 'min = "1"': 'min = "5001"'}
    content = LIVE_FILE
    for good, bad in wrong.items():
        content = content.replace(good, bad)

    with pytest.raises(CommandError) as refusal:
        provision(content)

    places = [line.split(": ")[1] for line in str(refusal.value).splitlines()]
    assert places == [
        "operators[0].wallet_url",
        "operators[0].currencies[1]",
        "tables[0].pays.tie",
        "tables[0].limits.EUR.max",
    ]


def test_a_likely_slip_in_a_file_is_stored_with_a_warning(provision, capsys):
    slips = LIVE_FILE.replace('"JPY"]', '"EURO", "BTC"]\nstream_keys = [{ name = "lobby", key = "abc" }]')
    slips = slips.replace('min = "1", max = "5000"', 'min = "0.001", max = "0.009"')

    assert provision(slips + '[[providers]]\ncode = "SPINWORKS"\nsecrets = ["s"]').startswith("7 created")

    assert [line.partition(": warning: ")[2] for line in capsys.readouterr().err.splitlines()] == [
        "operators[0].currencies: EURO is not a currency that Croupier knows; the nearest is EUR",
        "operators[0].stream_keys[0].key: is easy to guess; use 16 random characters or more",
        "providers[1].code: differs only in its capitals from spinworks",
        "tables[0].limits.EUR.max: no stake fits these limits, since stakes in EUR go in steps of 0.01",
    ]
