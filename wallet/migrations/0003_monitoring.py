from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0002_wins_in_doubt"),
    ]

    operations = [
        migrations.CreateModel(
            name="RefusedSignatures",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "role", "party_id", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("role", models.TextField()),
                ("party_id", models.IntegerField()),
                ("count", models.BigIntegerField()),
                ("cause", models.TextField()),
                ("last_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="SavedBatch",
            fields=[
                ("process_id", models.UUIDField(primary_key=True, serialize=False)),
                ("number", models.BigIntegerField()),
                ("saved_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="SigningKeyUse",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "role", "party_id", "fingerprint", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("role", models.TextField()),
                ("party_id", models.IntegerField()),
                ("fingerprint", models.TextField()),
                ("last_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="alert",
            name="clearing_post_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="alert",
            index=models.Index(
                condition=models.Q(("clearing_post_at__isnull", False)),
                fields=["clearing_post_at"],
                name="alert_clearing_due",
            ),
        ),
    ]
