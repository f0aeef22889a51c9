"""The audit log only grows, and a proposal is never reworded. `ledger_refuse` comes with the ledger's own guards."""

from django.db import migrations

TRIGGERS = [
    ("auditentry", "kept", "BEFORE UPDATE OR DELETE OR TRUNCATE", "", "the audit log only grows"),
    ("staff", "kept", "BEFORE DELETE OR TRUNCATE", "", "nothing is ever deleted"),
    (
        "staff",
        "fixed_name",
        "BEFORE UPDATE",
        "FOR EACH ROW WHEN (OLD.username <> NEW.username)",
        "a name never changes",
    ),
    ("proposal", "kept", "BEFORE DELETE OR TRUNCATE", "", "nothing is ever deleted"),
    ("proposal", "ends_once", "BEFORE UPDATE", "FOR EACH ROW WHEN (OLD.state <> 'waiting')", "an answer never changes"),
    (
        "proposal",
        "fixed_facts",
        "BEFORE UPDATE OF id, action, table_round_id, round_id, arguments, operator_id, title, preview, reason, "
        "proposed_by_id, proposed_at",
        "",
        "what was proposed never changes",
    ),
]

OPERATIONS = [
    migrations.RunSQL(
        f"CREATE TRIGGER {name} {events} ON backoffice_{table} {rows} EXECUTE FUNCTION ledger_refuse('{message}')",
        f"DROP TRIGGER {name} ON backoffice_{table}",
    )
    for table, name, events, rows, message in TRIGGERS
]
