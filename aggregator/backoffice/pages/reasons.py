"""The form for a note or a reason. It says who will read each of its texts."""

from typing import Any

from django import forms

from aggregator.backoffice.decisions import replies
from aggregator.backoffice.pages.base import pairs
from settlement.models import TableRound
from wallet.models import Operator

MAX_LENGTH = 2000


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=MAX_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        error_messages={"required": "Give a reason. It goes in the audit log."},
    )

    def __init__(self, data: Any, reader: Operator | None, reply_about: TableRound | None = None) -> None:
        """`reader` is the operator whose staff will see the reason, if any."""
        super().__init__(data)
        self.fields["reason"].help_text = (
            f"The staff of {reader.name} and of the platform will read this."
            if reader
            else "Only the platform's staff will read this."
        )
        if reply_about and (readers := replies.readers(reply_about)):
            self.fields["reply"] = forms.CharField(
                required=False,
                max_length=MAX_LENGTH,
                widget=forms.Textarea({"rows": 3}),
                label="Reply to operators",
                help_text="The staff of those that you tick will read this, on the round's page.",
            )
            self.fields["to"] = forms.MultipleChoiceField(
                required=False,
                choices=pairs(readers),
                initial=[code for code, has_asked in readers.items() if has_asked],
                widget=forms.CheckboxSelectMultiple,
                label="Send it to",
            )

    def clean(self) -> None:
        if self.cleaned_data.get("reply") and self.cleaned_data.get("to") == []:
            self.add_error("to", "Tick the operators that should read the reply.")

    def typed_reply(self) -> dict[str, Any]:
        """As `replies.send` takes it."""
        data = self.cleaned_data
        return {"text": data["reply"], "to": data["to"]} if data.get("reply") else {}
