import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import wallet.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("backoffice", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.TextField(
                choices=[("report", "Report"), ("statement", "Statement"), ("import_games", "Import Games")]
            ),
        ),
        migrations.CreateModel(
            name="NextKey",
            fields=[
                ("party", models.TextField(primary_key=True, serialize=False)),
                ("private_key", wallet.models.fields.EncryptedField()),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("digest", models.TextField(primary_key=True, serialize=False)),
                ("received_at", models.DateTimeField()),
                ("answered_at", models.DateTimeField(null=True)),
                ("location", models.TextField(default="")),
                ("answer", wallet.models.fields.EncryptedField(default=dict)),
                ("is_erased", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Handover",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
    ]
