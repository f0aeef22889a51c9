"""Games' details, markets and units, and the triggers that number each change to a party or game."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models
from django.db.models.functions import Collate

from wallet.migrations._online import BrieflyLocking
from wallet.models.fields import AmountField

CATEGORIES = ["slots", "live", "table", "crash", "instant", "lottery", "virtual", "other"]

TRIGGERS = """
INSERT INTO wallet_configchange (id, committed_at) VALUES (0, now());

CREATE TRIGGER kept BEFORE UPDATE OR DELETE OR TRUNCATE ON wallet_unit
EXECUTE FUNCTION ledger_refuse('a unit keeps its size for ever');

-- Before any row is locked, so that two writers cannot deadlock. 5 is `wallet.database.Lock.CONFIGURATION`.
CREATE FUNCTION config_take_turns() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(5, 0);
    RETURN NULL;
END $$;

CREATE FUNCTION config_change_id() RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    own bigint := nullif(current_setting('croupier.config_change', true), '');
BEGIN
    IF own IS NULL THEN
        INSERT INTO wallet_configchange (committed_at) VALUES (clock_timestamp()) RETURNING id INTO own;
        PERFORM set_config('croupier.config_change', own::text, true);
    END IF;
    RETURN own;
END $$;

-- A long import takes the time of its end, so that whoever read the games meanwhile still hears of it.
CREATE FUNCTION config_time_commit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE wallet_configchange SET committed_at = clock_timestamp() WHERE id = NEW.id;
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER time_commit AFTER INSERT ON wallet_configchange INITIALLY DEFERRED FOR EACH ROW
EXECUTE FUNCTION config_time_commit();

CREATE FUNCTION config_number_game() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.provider_game_code := coalesce(nullif(NEW.provider_game_code, ''), NEW.code);
    NEW.disabled_as := CASE WHEN NOT NEW.enabled THEN NEW.disabled_as END;
    NEW.change_id := OLD.change_id;
    IF TG_OP = 'INSERT' OR NEW IS DISTINCT FROM OLD THEN
        NEW.change_id := config_change_id();
    END IF;
    RETURN NEW;
END $$;

CREATE FUNCTION config_number_provider() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.change_id := config_change_id();
    NEW.market_change_id := CASE
        WHEN (NEW.enabled, NEW.blocked_countries, NEW.jurisdictions)
            = (OLD.enabled, OLD.blocked_countries, OLD.jurisdictions) THEN OLD.market_change_id
        ELSE NEW.change_id
    END;
    RETURN NEW;
END $$;

CREATE FUNCTION market_terms(operator wallet_operator) RETURNS jsonb LANGUAGE sql STABLE AS $$
    SELECT jsonb_object_agg(key, value) FROM jsonb_each(to_jsonb(operator)) WHERE key IN (
        'enabled', 'currencies', 'providers', 'jurisdiction', 'blocked_countries', 'blocked_games', 'brands'
    )
$$;

CREATE FUNCTION config_number_operator() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.change_id := config_change_id();
    IF TG_OP = 'UPDATE' AND market_terms(OLD) <> market_terms(NEW) THEN
        INSERT INTO wallet_pastmarket (operator_id, ended_by_id, terms) VALUES (OLD.id, NEW.change_id, market_terms(OLD));
    END IF;
    RETURN NEW;
END $$;
""" + "".join(
    f"""
    CREATE TRIGGER take_turns BEFORE INSERT OR UPDATE ON wallet_{table} EXECUTE FUNCTION config_take_turns();
    CREATE TRIGGER numbered BEFORE INSERT OR UPDATE ON wallet_{table} FOR EACH ROW
    EXECUTE FUNCTION config_number_{table}();"""
    for table in ("game", "provider", "operator")
)


def texts() -> Any:
    return ArrayField(models.TextField(), default=list, db_default=[])


def choices(*values: str) -> list[tuple[str, str]]:
    return [(value, value.title()) for value in values]


def change(**options: Any) -> Any:
    return models.ForeignKey(
        "wallet.configchange", models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+", **options
    )


def of_both_parties() -> dict[str, Any]:
    units = models.JSONField(default=dict, db_default={})
    return {"blocked_countries": texts(), "units": units, "change": change(db_default=0)}


FIELDS: dict[str, dict[str, Any]] = {
    "operator": {
        **of_both_parties(),
        "jurisdiction": models.TextField(null=True),
        "blocked_games": texts(),
        "brands": models.JSONField(default=list, db_default=[]),
    },
    "provider": {
        **of_both_parties(),
        "api_url": models.TextField(default="", db_default=""),
        "opaque_players": models.BooleanField(default=False, db_default=False),
        "jurisdictions": texts(),
        "market_change": change(db_default=0),
    },
    "game": {
        "provider_game_code": models.TextField(default="", db_default=""),
        "disabled_as": models.TextField(null=True, choices=choices("new", "retired")),
        "change": change(db_default=0),
        "studio": models.TextField(null=True),
        "category": models.TextField(choices=choices(*CATEGORIES), default="other", db_default="other"),
        "rtp": AmountField(null=True),
        "volatility": models.TextField(null=True, choices=choices("low", "medium", "high")),
        "max_multiplier": AmountField(null=True),
        "thumbnail_url": models.TextField(null=True),
        "released_on": models.DateField(null=True),
        "free_rounds": models.BooleanField(default=False, db_default=False),
        "demo": models.BooleanField(default=True, db_default=True),
        **{name: texts() for name in ("tags", "languages", "platforms", "currencies")},
        **{name: texts() for name in ("blocked_countries", "jurisdictions")},
    },
}

OPERATIONS = [
    migrations.CreateModel(
        "ConfigChange",
        [
            ("id", models.BigAutoField(primary_key=True, serialize=False)),
            ("committed_at", models.DateTimeField(db_index=True)),
        ],
    ),
    migrations.CreateModel(
        "PastMarket",
        [
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("operator_id", models.IntegerField(db_index=True)),
            ("ended_by", change()),
            ("terms", models.JSONField()),
        ],
    ),
    migrations.CreateModel(
        "Unit",
        [
            ("code", models.TextField(primary_key=True, serialize=False)),
            ("currency", models.TextField()),
            ("exponent", models.SmallIntegerField()),
        ],
    ),
    *(migrations.AddField(model, name, field) for model, fields in FIELDS.items() for name, field in fields.items()),
    migrations.RunSQL("""
        UPDATE wallet_game SET provider_game_code = code, category = CASE
            WHEN provider_id = (SELECT id FROM wallet_provider WHERE code = 'live') THEN 'live' ELSE category
        END"""),
    migrations.AddIndex("game", models.Index(Collate("code", "C"), name="game_in_order")),
    migrations.AddIndex("game", models.Index(fields=["change"], name="game_by_change")),
    migrations.AddIndex("game", models.Index(fields=["name", "id"], name="game_by_name")),
    migrations.AddConstraint(
        "game", models.UniqueConstraint(fields=["provider", "provider_game_code"], name="game_provider_key")
    ),
    migrations.RunSQL([TRIGGERS]),
]


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("wallet", "0005_brands_and_units")]

    operations = [BrieflyLocking(OPERATIONS)]
