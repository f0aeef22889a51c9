import django.db.models.constraints
import django.db.models.deletion
from django.db import migrations, models

import wallet.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("reconciliation", "0001_initial"),
        ("wallet", "0011_game_endings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Company",
            fields=[
                ("id", models.IntegerField(default=1, primary_key=True, serialize=False)),
                ("stored_business", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Invoice",
            fields=[
                ("number", models.IntegerField(primary_key=True, serialize=False)),
                ("currency", models.TextField()),
                ("total", wallet.models.fields.AmountField()),
                ("issued_at", models.DateTimeField()),
                ("stored_document", models.JSONField()),
                ("pdf", models.BinaryField()),
                (
                    "cancels",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="credit_note",
                        to="billing.invoice",
                    ),
                ),
                (
                    "month",
                    models.ForeignKey(
                        db_column="month",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invoices",
                        to="reconciliation.closedmonth",
                    ),
                ),
                (
                    "operator",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="wallet.operator"
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="wallet.provider"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RateFetch",
            fields=[
                ("id", models.IntegerField(default=1, primary_key=True, serialize=False)),
                ("due_at", models.DateTimeField()),
                ("unfinished_runs", models.IntegerField(default=0)),
                ("failure", models.TextField(default="")),
            ],
        ),
        migrations.CreateModel(
            name="TotalsWatermark",
            fields=[
                (
                    "operator",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="wallet.operator",
                    ),
                ),
                ("through", models.DateTimeField()),
                ("time_zone", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="DailyTotal",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "day",
                        "operator",
                        "game",
                        "currency",
                        "brand",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("day", models.DateField()),
                ("currency", models.TextField(db_collation="C")),
                ("brand", models.TextField(db_collation="C")),
                ("category", models.TextField(null=True)),
                ("rounds", models.BigIntegerField()),
                ("stakes", wallet.models.fields.AmountField()),
                ("wins", wallet.models.fields.AmountField()),
                ("jackpot_wins", wallet.models.fields.AmountField()),
                ("promo_wins", wallet.models.fields.AmountField()),
                ("free_round_wins", wallet.models.fields.AmountField()),
                ("jackpot_contributions", wallet.models.fields.AmountField()),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.game",
                    ),
                ),
                (
                    "operator",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.operator",
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wallet.provider",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "invoice",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="payment",
                        serialize=False,
                        to="billing.invoice",
                    ),
                ),
                ("paid_on", models.DateField()),
            ],
        ),
        migrations.CreateModel(
            name="InvoiceRate",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "currency", "day", "invoice", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("currency", models.TextField()),
                ("day", models.DateField()),
                (
                    "invoice",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="billing.invoice",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("currency", models.TextField()),
                ("day", models.DateField()),
                ("rate", wallet.models.fields.AmountField()),
                ("source", models.TextField()),
                ("added_at", models.DateTimeField()),
            ],
            options={
                "indexes": [
                    models.Index(fields=["currency", "day"], name="rate_by_currency"),
                    models.Index(fields=["day"], name="rate_by_day"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("rate__gt", 0),
                            ("rate__lt", 1000000000000000),
                            models.Q(("currency", "EUR"), _negated=True),
                        ),
                        name="rate_is_usable",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("month", models.DateField()),
                ("amount", wallet.models.fields.AmountField()),
                ("currency", models.TextField()),
                ("reason", models.TextField()),
                (
                    "operator",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="wallet.operator"
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="wallet.provider"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("operator", None), ("provider", None), _connector="XOR"),
                        name="adjustment_of_one_party",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Contract",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.TextField(unique=True)),
                ("first_month", models.DateField()),
                ("last_month", models.DateField(null=True)),
                ("stored_terms", models.JSONField()),
                ("stored_business", models.JSONField()),
                (
                    "operator",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="wallet.operator"
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="wallet.provider"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("operator", None), ("provider", None), _connector="XOR"),
                        name="contract_of_one_party",
                    ),
                    models.UniqueConstraint(
                        deferrable=django.db.models.constraints.Deferrable["DEFERRED"],
                        fields=("operator", "provider", "first_month"),
                        name="contract_one_from_a_month",
                        nulls_distinct=False,
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.CheckConstraint(
                condition=models.Q(("operator", None), ("provider", None), _connector="XOR"),
                name="invoice_of_one_party",
            ),
        ),
    ]
