from django.db import models

from wallet.models.fields import EncryptedField


class NextKey(models.Model):
    """The RSA key that Croupier will sign with for a party, once the party has taken up its public half."""

    party = models.TextField(primary_key=True)  # such as "operator lucky"
    private_key = EncryptedField()
