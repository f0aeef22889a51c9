from django.db import models

from wallet.models.fields import EncryptedField


class Submission(models.Model):
    """A form that was sent. `once` keeps it, so that a repeat does not act again."""

    digest = models.TextField(primary_key=True)  # keyed, since a form may hold a password
    received_at = models.DateTimeField()
    answered_at = models.DateTimeField(null=True)
    location = models.TextField(default="")  # where the answer redirected to, if it did
    answer = EncryptedField(default=dict)  # It may show a secret, so it is soon erased.
    is_erased = models.BooleanField(default=False)
