"""The slim index of archived ids. The ledger reads it, through `archived_parts`, and `aggregator.archive` writes it."""

from django.contrib.postgres.fields import ArrayField
from django.db import models


class IndexPage(models.Model):
    """The hashes from its first up to the next page's. A row for each would take five times the space."""

    first_hash = models.BigIntegerField(primary_key=True)
    hashes = ArrayField(models.BigIntegerField())
    part_ids = ArrayField(models.IntegerField())  # one for each hash


class IndexCollision(models.Model):
    """A part was read, and lacks this key, though it has one with the same hash."""

    pk = models.CompositePrimaryKey("key", "part_id")
    key = models.TextField(db_collation="C")
    part_id = models.IntegerField()
