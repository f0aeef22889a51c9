"""The one function through which an erasure rewords the audit log, proposals and notes."""

from django.db import migrations, models

from wallet.migrations._online import BrieflyLockingSQL

REWORD = """
CREATE OR REPLACE FUNCTION erase_from_records(erasure_id bigint, entries json, proposals json, notes json)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM wallet_erasure WHERE id = erasure_id AND finished_at IS NULL) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'records are reworded only for an unfinished erasure';
    END IF;
    UPDATE backoffice_proposal AS own SET
        (title, reason, outcome, preview, arguments) = (new.title, new.reason, new.outcome, new.preview, new.arguments)
    FROM json_populate_recordset(NULL::backoffice_proposal, proposals) AS new WHERE own.id = new.id;
    UPDATE backoffice_auditentry SET text = value FROM json_each_text(entries) WHERE id = key::bigint;
    UPDATE settlement_note SET text = value FROM json_each_text(notes) WHERE id = key::bigint;
END $$"""

GUARDS = [
    """
    CREATE OR REPLACE TRIGGER kept
    BEFORE UPDATE OF id, at, staff_id, action, operator_id, table_round_id, round_id, proposal_id OR DELETE OR TRUNCATE
    ON backoffice_auditentry EXECUTE FUNCTION ledger_refuse('the audit log only grows');
    CREATE OR REPLACE TRIGGER only_erased BEFORE UPDATE OF text ON backoffice_auditentry
    EXECUTE FUNCTION ledger_refuse_outside('erase_from_records', 'the audit log only grows')""",
    """
    CREATE OR REPLACE TRIGGER fixed_facts
    BEFORE UPDATE OF id, action, table_round_id, round_id, operator_id, proposed_by_id, proposed_at
    ON backoffice_proposal EXECUTE FUNCTION ledger_refuse('what was proposed never changes');
    CREATE OR REPLACE TRIGGER only_erased BEFORE UPDATE OF arguments, title, preview, reason ON backoffice_proposal
    EXECUTE FUNCTION ledger_refuse_outside('erase_from_records', 'what was proposed never changes');
    CREATE OR REPLACE TRIGGER ends_once BEFORE UPDATE ON backoffice_proposal FOR EACH ROW WHEN (OLD.state <> 'waiting')
    EXECUTE FUNCTION ledger_refuse_outside('erase_from_records', 'an answer never changes')""",
    """
    CREATE OR REPLACE TRIGGER fixed_facts BEFORE UPDATE OF id, round_id, code, created_at ON settlement_note
    EXECUTE FUNCTION ledger_refuse('what was recorded never changes');
    CREATE OR REPLACE TRIGGER only_erased BEFORE UPDATE OF text ON settlement_note
    EXECUTE FUNCTION ledger_refuse_outside('erase_from_records', 'what was recorded never changes')""",
]

ACTIONS = ("settle", "void", "refund", "reissue", "settle_outside", "issue", "credit", "erase")


class Migration(migrations.Migration):
    atomic = False

    dependencies = [
        ("backoffice", "0005_archived_rounds"),
        ("settlement", "0003_archived_bets"),
        ("wallet", "0013_erasure"),
    ]

    operations = [
        *map(BrieflyLockingSQL, [REWORD, *GUARDS]),
        migrations.AlterField(
            "proposal", "action", models.TextField(choices=[(name, name.replace("_", " ").title()) for name in ACTIONS])
        ),
    ]
