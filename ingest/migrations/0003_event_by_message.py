"""Without this index, removing a message would read every event."""

from django.db import migrations, models

from wallet.migrations._online import add_index


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("ingest", "0002_archived_events")]

    operations = [
        add_index(migrations.AddIndex("event", models.Index(fields=["message"], name="event_by_message")), app="ingest")
    ]
