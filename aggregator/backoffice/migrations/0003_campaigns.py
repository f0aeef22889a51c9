from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0002_forms_and_accounts"), ("wallet", "0008_grants")]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[],
            options={"proxy": True, "indexes": [], "constraints": []},
            bases=("wallet.grant",),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.TextField(
                choices=[
                    ("report", "Report"),
                    ("statement", "Statement"),
                    ("import_games", "Import Games"),
                    ("campaign", "Campaign"),
                ]
            ),
        ),
    ]
