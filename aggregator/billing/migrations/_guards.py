"""What the database lets nobody do to closed months, rates and invoices. `ledger_refuse` comes with the ledger."""

from django.db import migrations

NEVER_CHANGED = {
    "reconciliation_closedmonth": "a closed month never changes",
    "reconciliation_operatormonth": "a closed month never changes",
    "billing_rate": "rates are only ever added",
    "billing_invoice": "an issued invoice never changes",
    "billing_invoicerate": "an issued invoice never changes",
}

# Two invoices that are inserted at once want the same number, so one fails. Each check therefore sees all before it.
GUARDS = """
CREATE FUNCTION billing_refuse(cause text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = cause;
END $$;

CREATE FUNCTION billing_check_month_order() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM billing_refuse('months close in order')
    WHERE extract(day FROM NEW.month) <> 1
       OR NEW.month <> (SELECT max(month) + interval '1 month' FROM reconciliation_closedmonth);
    RETURN NEW;
END $$;

CREATE TRIGGER in_order BEFORE INSERT ON reconciliation_closedmonth
FOR EACH ROW EXECUTE FUNCTION billing_check_month_order();

CREATE FUNCTION billing_check_cut() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM billing_refuse('a closed month never changes') FROM reconciliation_closedmonth WHERE month >= NEW.month;
    PERFORM billing_refuse('a month begins where the last one ended') FROM reconciliation_operatormonth
    WHERE operator_id = NEW.operator_id AND month = NEW.month - interval '1 month'
      AND midnights[cardinality(midnights)] <> NEW.midnights[1];
    RETURN NEW;
END $$;

CREATE TRIGGER follows_on BEFORE INSERT ON reconciliation_operatormonth
FOR EACH ROW EXECUTE FUNCTION billing_check_cut();

CREATE FUNCTION billing_check_days_open() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM billing_refuse('a closed month never changes') FROM changed
    WHERE day < (SELECT max(month) + interval '1 month' FROM reconciliation_closedmonth);
    RETURN NULL;
END $$;

CREATE TRIGGER open_insert AFTER INSERT ON billing_dailytotal REFERENCING NEW TABLE AS changed
EXECUTE FUNCTION billing_check_days_open();
CREATE TRIGGER open_update AFTER UPDATE ON billing_dailytotal REFERENCING OLD TABLE AS changed
EXECUTE FUNCTION billing_check_days_open();
CREATE TRIGGER open_delete AFTER DELETE ON billing_dailytotal REFERENCING OLD TABLE AS changed
EXECUTE FUNCTION billing_check_days_open();
CREATE TRIGGER kept BEFORE UPDATE OF day OR TRUNCATE ON billing_dailytotal
EXECUTE FUNCTION ledger_refuse('a closed month never changes');

CREATE VIEW billing_standing AS
SELECT number, operator_id, provider_id, month, currency, total FROM billing_invoice AS invoice
WHERE cancels_id IS NULL AND NOT EXISTS (SELECT FROM billing_invoice WHERE cancels_id = invoice.number);

CREATE FUNCTION billing_check_invoice() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    latest billing_standing;
BEGIN
    PERFORM billing_refuse('an invoice has the next number')
    WHERE NEW.number <> (SELECT coalesce(max(number), 0) + 1 FROM billing_invoice);
    SELECT * INTO latest FROM billing_standing
    WHERE operator_id = NEW.operator_id OR provider_id = NEW.provider_id ORDER BY month DESC LIMIT 1;
    PERFORM billing_refuse('a party has one standing invoice for a month, and they are issued in month order')
    WHERE NEW.cancels_id IS NULL AND NEW.month <= latest.month;
    PERFORM billing_refuse('a credit note cancels the latest standing invoice, exactly')
    WHERE NEW.cancels_id IS NOT NULL AND (NEW.cancels_id, NEW.month, NEW.currency, -NEW.total)
          IS DISTINCT FROM (latest.number, latest.month, latest.currency, latest.total);
    RETURN NEW;
END $$;

CREATE TRIGGER next_in_series BEFORE INSERT ON billing_invoice FOR EACH ROW EXECUTE FUNCTION billing_check_invoice();

CREATE FUNCTION billing_check_rates_unused() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    LOCK TABLE billing_invoice IN SHARE MODE;  -- An invoice that is being issued may be using it.
    PERFORM billing_refuse('a rate that a standing invoice used is never replaced')
    FROM changed JOIN billing_invoicerate USING (currency, day) JOIN billing_standing ON number = invoice_id;
    RETURN NULL;
END $$;

CREATE TRIGGER unused AFTER INSERT ON billing_rate REFERENCING NEW TABLE AS changed
EXECUTE FUNCTION billing_check_rates_unused();
"""

OPERATIONS = [
    migrations.RunSQL(
        GUARDS,
        "DROP VIEW billing_standing; DROP FUNCTION billing_refuse, billing_check_month_order, billing_check_cut, "
        "billing_check_days_open, billing_check_invoice, billing_check_rates_unused CASCADE",
    ),
    *(
        migrations.RunSQL(
            f"CREATE TRIGGER kept BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} EXECUTE FUNCTION ledger_refuse('{why}')",
            f"DROP TRIGGER kept ON {table}",
        )
        for table, why in NEVER_CHANGED.items()
    ),
]
