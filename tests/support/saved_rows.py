"""Set-up that hundreds of tests share is done once for real, and after that its rows are copied back."""

from django.db import connection
from psycopg import sql

from wallet.configuration import configuration


class SavedRows:
    def __init__(self, *models):
        self._models, self._inserts = models, None

    def add(self, make_rows):
        """`make_rows` must only add rows to these models, and always the same ones."""
        with connection.cursor() as cursor:
            if self._inserts:
                cursor.execute(self._inserts)
                configuration.reload()
                return
            before = {model: list(model.objects.values_list("pk", flat=True)) for model in self._models}
            make_rows()
            self._inserts = ";".join(_insert_of_new_rows(cursor, model, ids) for model, ids in before.items())


def _insert_of_new_rows(cursor, model, old_ids):
    table = model._meta.db_table
    cursor.execute(f"SELECT json_agg(t)::text FROM {table} t WHERE {model._meta.pk.column} <> ALL (%s)", [old_ids])
    rows = sql.quote(cursor.fetchone()[0])
    return f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, {rows})"
