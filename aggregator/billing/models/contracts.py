from typing import Any

import msgspec
from django.db import models
from django.db.models import Q

from aggregator.billing.document import Role
from aggregator.billing.terms import Business, Terms
from wallet.models import Operator, Provider

Party = Operator | Provider


def of_party(party: Party) -> dict[str, Any]:
    """To find or make its rows."""
    return {"operator" if isinstance(party, Operator) else "provider": party}


class OfOneParty(models.Model):
    operator = models.ForeignKey(Operator, models.PROTECT, null=True, related_name="+")
    provider = models.ForeignKey(Provider, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(condition=Q(operator=None) ^ Q(provider=None), name="%(class)s_of_one_party")
        ]

    @property
    def party(self) -> Party:
        party = self.operator or self.provider
        assert party
        return party

    @property
    def role(self) -> Role:
        return "operator" if self.operator_id else "provider"


class Contract(OfOneParty):
    """It may be corrected at any time, since an invoice keeps the terms that it was issued under."""

    code = models.TextField(unique=True)
    first_month = models.DateField()
    last_month = models.DateField(null=True)  # A later contract of the same party ends it too.
    stored_terms = models.JSONField()
    stored_business = models.JSONField()  # the party, as invoices name it

    class Meta(OfOneParty.Meta):
        constraints = [
            *OfOneParty.Meta.constraints,
            models.UniqueConstraint(
                fields=["operator", "provider", "first_month"],
                nulls_distinct=False,
                deferrable=models.Deferrable.DEFERRED,
                name="contract_one_from_a_month",
            ),
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def terms(self) -> Terms:
        return msgspec.convert(self.stored_terms, Terms)

    @property
    def business(self) -> Business:
        return msgspec.convert(
            self.stored_business | {"name": self.stored_business["name"] or self.party.name}, Business
        )


class Company(models.Model):
    """Its one row is the aggregator, as invoices name it."""

    id = models.IntegerField(primary_key=True, default=1)
    stored_business = models.JSONField()

    @classmethod
    def business(cls) -> Business | None:
        return msgspec.convert(cls.objects.values_list("stored_business", flat=True).first(), Business | None)
