"""A proposal or an entry of the audit log outlives its round's stay in the ledger."""

from django.db import migrations, models

from wallet.migrations._online import BrieflyLocking


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("backoffice", "0004_billing")]

    operations = [
        BrieflyLocking(
            [
                migrations.AlterField(
                    model,
                    "round",
                    models.ForeignKey("wallet.round", models.PROTECT, null=True, db_constraint=False, related_name="+"),
                )
                for model in ("auditentry", "proposal")
            ]
        )
    ]
