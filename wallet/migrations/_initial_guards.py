"""What a check constraint cannot say: no row leaves the ledger, no fact in it changes, and states only go forward."""

from django.db import migrations

KEPT = ["operator", "provider", "game", "session", "round", "transaction", "attempt"]

FIXED_COLUMNS = {
    "session": "id, token, operator_id, provider_id, game_id, player, currency, operator_token, created_at",
    "round": "id, operator_id, player, provider_id, provider_round_id, game_id, created_at",
    "transaction": (
        "id, round_id, operator_id, provider_id, game_id, session_id, position, operation, kind, amount, currency, "
        "round_closed, created_at, provider_transaction_id, provider_reference, caller_operator_id, terms, "
        "root_id, reissue_of_id"
    ),
    "attempt": "transaction_id, number, verdict, started_at, duration_ms, status, detail",
}

# Each row trigger has a WHEN that a confirmed bet or win never meets, so the usual path calls no function.
GUARDS = """
CREATE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ': ' || TG_ARGV[0];
END $$;

CREATE TRIGGER fixed_code BEFORE UPDATE ON wallet_operator FOR EACH ROW
WHEN ((OLD.id, OLD.code) <> (NEW.id, NEW.code)) EXECUTE FUNCTION ledger_refuse('a code never changes');

CREATE TRIGGER fixed_code BEFORE UPDATE ON wallet_provider FOR EACH ROW
WHEN ((OLD.id, OLD.code) <> (NEW.id, NEW.code)) EXECUTE FUNCTION ledger_refuse('a code never changes');

CREATE TRIGGER fixed_code BEFORE UPDATE ON wallet_game FOR EACH ROW
WHEN ((OLD.id, OLD.code, OLD.provider_id) <> (NEW.id, NEW.code, NEW.provider_id))
EXECUTE FUNCTION ledger_refuse('a code or provider never changes');

CREATE TRIGGER stays_closed BEFORE UPDATE ON wallet_round FOR EACH ROW
WHEN (OLD.closed_at IS NOT NULL AND (OLD.closed_at, OLD.closed_by_id) IS DISTINCT FROM (NEW.closed_at, NEW.closed_by_id))
EXECUTE FUNCTION ledger_refuse('a closed round stays closed');

CREATE TRIGGER fixed_currency BEFORE UPDATE ON wallet_round FOR EACH ROW
WHEN (NEW.void_count < OLD.last_position AND (OLD.session_id, OLD.currency) <> (NEW.session_id, NEW.currency))
EXECUTE FUNCTION ledger_refuse('the currency of a round in use never changes');

CREATE TRIGGER fixed_target BEFORE UPDATE ON wallet_transaction FOR EACH ROW
WHEN (OLD.target_id IS DISTINCT FROM NEW.target_id
      AND NOT (OLD.target_id IS NULL AND OLD.operation IN ('win', 'round-close') AND OLD.attempts = 0))
EXECUTE FUNCTION ledger_refuse('a target is set once, before the first attempt');

CREATE FUNCTION ledger_check_outcome_kept() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    may_change text[] := CASE
        WHEN OLD.state = 'attention' AND NEW.state = 'resolved' THEN ARRAY['state', 'resolution', 'resolved_at']
        WHEN OLD.state = 'skipped' AND OLD.awaits_balance THEN ARRAY['balance', 'awaits_balance', 'lease_until']
        ELSE ARRAY[]::text[]
    END;
BEGIN
    IF to_jsonb(OLD) - may_change <> to_jsonb(NEW) - may_change THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'wallet_transaction: an outcome never changes';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER outcome_kept BEFORE UPDATE ON wallet_transaction FOR EACH ROW
WHEN (OLD.state <> 'pending') EXECUTE FUNCTION ledger_check_outcome_kept();

CREATE FUNCTION ledger_check_same_money() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM wallet_transaction
    WHERE id = coalesce(NEW.reissue_of_id, NEW.target_id) AND round_id = NEW.round_id AND amount = NEW.amount;
    IF NOT FOUND THEN
        RAISE integrity_constraint_violation
        USING MESSAGE = 'wallet_transaction: a rollback or reissue has the round and amount of its original';
    END IF;
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER same_money AFTER INSERT ON wallet_transaction INITIALLY DEFERRED FOR EACH ROW
WHEN (NEW.reissue_of_id IS NOT NULL OR NEW.operation = 'rollback' AND NEW.state <> 'skipped')
EXECUTE FUNCTION ledger_check_same_money();

CREATE FUNCTION ledger_check_rolled_back() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM wallet_transaction WHERE root_id = NEW.id AND operation = 'rollback' AND state <> 'skipped';
    IF NOT FOUND THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'wallet_transaction: a cancelled bet needs its rollback';
    END IF;
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER rolled_back AFTER INSERT OR UPDATE ON wallet_transaction INITIALLY DEFERRED FOR EACH ROW
WHEN (NEW.state = 'cancelled') EXECUTE FUNCTION ledger_check_rolled_back();
"""

OPERATIONS = [
    migrations.RunSQL(
        [
            GUARDS,
            *(
                f"CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON wallet_{table} "
                "EXECUTE FUNCTION ledger_refuse('nothing is ever deleted')"
                for table in KEPT
            ),
            *(
                f"CREATE TRIGGER fixed_facts BEFORE UPDATE OF {columns} ON wallet_{table} "
                "EXECUTE FUNCTION ledger_refuse('what was recorded never changes')"
                for table, columns in FIXED_COLUMNS.items()
            ),
        ],
        reverse_sql=(
            "DROP FUNCTION ledger_refuse, ledger_check_outcome_kept, ledger_check_same_money, "
            "ledger_check_rolled_back CASCADE"
        ),
    )
]
