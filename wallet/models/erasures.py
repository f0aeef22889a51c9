from django.db import models
from django.db.models import Q

from wallet.models.fields import EncryptedField
from wallet.models.parties import Operator
from wallet.models.sessions import Player


class Erasure(models.Model):
    """It is added in the commit that erases a player from the ledger. `aggregator.erasure` does the rest."""

    operator = models.ForeignKey(Operator, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    # Null if the ledger did not have the name. A note or an uploaded file still may.
    player = models.OneToOneField(Player, models.PROTECT, null=True, db_constraint=False, related_name="erasure")
    began_at = models.DateTimeField(db_index=True)

    # These are emptied when it is finished, so that nothing then leads from the name to the pseudonym.
    name_hash = models.TextField(null=True)
    identifiers = EncryptedField(default=dict)  # `wallet.erasure.Identifiers`
    next_attempt_at = models.DateTimeField(null=True)
    obstacle = models.TextField(default="")  # why the last attempt did not finish it

    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["next_attempt_at"], condition=Q(finished_at=None), name="erasure_unfinished")]


class NameKey(models.Model):
    """One row: the key with which players' names are hashed.

    It never changes, since a hash cannot be made again without its name. `reencrypt` changes the key that encrypts it.
    """

    id = models.SmallIntegerField(primary_key=True, default=1)
    secret = EncryptedField()
