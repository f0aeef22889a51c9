"""The form for what a grant gives. The API's own checks decide whether it can be granted."""

from typing import Any

from django import forms
from django.utils import timezone

from aggregator.backoffice.pages.base import MomentField, ReadField, add_refusal
from aggregator.promotions import granting
from aggregator.promotions.granting import FreeRounds
from wallet import upgrades
from wallet.configuration import configuration
from wallet.errors import Refusal
from wallet.protocol import bodies, wire


def _codes(text: str) -> list[str]:
    """One to a line, or with commas. A code may itself have a comma in it."""
    known = configuration.reload().games_by_code
    parts = (part for line in text.splitlines() for part in ([line] if line.strip() in known else line.split(",")))
    return list(dict.fromkeys(filter(None, map(str.strip, parts))))


def check(operator_id: int, terms: FreeRounds) -> None:
    """Raises Refusal. Until an upgrade is finished, an older worker could take a campaign's job, and fail at it."""
    upgrades.require_finished()
    config = configuration.reload()
    granting.checked(config, config.operators[operator_id], terms, timezone.now())


class TermsForm(forms.Form):
    campaign = forms.CharField(required=False, help_text="The wallet gets this name with each bet and win.")
    games = ReadField(_codes, widget=forms.Textarea({"rows": 2}), help_text="Their codes, all of one provider.")
    count = forms.IntegerField(label="Free rounds for a player", min_value=1, max_value=granting.MOST_ROUNDS)
    stake = forms.CharField(label="Stake of each round", help_text="Such as 0.20")
    currency = ReadField(str.upper, help_text="Such as EUR")
    starts_at = MomentField("If empty: at once.", required=False, label="Starts")
    expires_at = MomentField(label="Expires")
    brand = forms.CharField(required=False, help_text="Its code, if the operator has brands.")
    country = ReadField(str.upper, required=False, help_text="If given, the games must be offered there.")

    def terms(self, operator_id: int, grant_id: str, player: str) -> FreeRounds | None:
        """For a valid form. None if they are refused, which the form then says."""
        values: dict[str, Any] = {name: self.cleaned_data[name] or None for name in TermsForm.base_fields}
        values |= {name: values[name].isoformat() for name in ("starts_at", "expires_at") if values[name]}
        values |= {"count": wire.Number(str(values["count"])), "grant_id": grant_id, "player": player}
        try:
            check(operator_id, terms := bodies.read(wire.Fields(values), FreeRounds))
        except Refusal as refusal:
            add_refusal(self, refusal)
            return None
        return terms
