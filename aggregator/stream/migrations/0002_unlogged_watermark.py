from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("stream", "0001_initial")]

    operations = [
        migrations.RunSQL(
            "ALTER TABLE stream_watermark SET UNLOGGED", reverse_sql="ALTER TABLE stream_watermark SET LOGGED"
        )
    ]
