"""Operators, providers and sources."""

from collections.abc import Iterator
from typing import Any, ClassVar

import msgspec
from django import forms
from django.contrib import admin
from django.db.models import Count
from django.http import HttpRequest

from aggregator.backoffice.lists.base import Chosen, Rows, column, provider_codes
from aggregator.backoffice.models import Staff
from aggregator.backoffice.pages.base import pairs
from aggregator.backoffice.setup import key_pairs, rotation
from aggregator.backoffice.setup.base import SWITCH, Editor
from aggregator.backoffice.setup.dialect_settings import PemField, SettingFields
from aggregator.backoffice.setup.forms import ListField, Saved, SetupForm, countries_field, edited, examined, filled_in
from aggregator.backoffice.setup.markets import AmountsField, BlockedGamesField, BrandForm, Brands, UnitForm, unit_rows
from aggregator.backoffice.templatetags.backoffice import link
from aggregator.provisioning import file
from aggregator.provisioning.dialect_keys import OF_OPERATORS, OF_PROVIDERS, Keys, KeysByDialect, dialects_with
from aggregator.provisioning.problems import Problem, Severity
from aggregator.provisioning.store import store
from ingest.models import Source, Transport
from settlement.models import LIVE
from settlement.reports import Trust
from wallet.auth import keys
from wallet.dialects.settings import Need
from wallet.models import Operator, Provider
from wallet.monitoring import signatures

CODE_AND_NAME = [column("Code", lambda row: link(row, row.code)), column("Name", lambda row: row.name)]


def _dialect(keys: KeysByDialect) -> forms.Field:
    help_text = (
        f"For {dialects_with('private_key', keys)}, Croupier makes a key pair and shows the public half on this page. "
        "Moving to a dialect that has none discards it."
    )
    return forms.ChoiceField(choices=pairs(keys), help_text=help_text)


def _dialect_confirmation() -> forms.Field:
    return forms.BooleanField(required=False, label="Change the dialect even while money is pending")


class _PartyForm(SetupForm):
    model: ClassVar[type[Operator | Provider | Source]]
    spec: ClassVar[type[file.PartySpec]]
    dialect_keys: ClassVar[KeysByDialect] = {}

    code = forms.CharField(help_text="It signs its calls under this name, which never changes.")
    name = forms.CharField(required=False)
    enabled = forms.BooleanField(required=False)
    allowed_ips = ListField(
        required=False, label="Allowed addresses", help_text="Such as 192.0.2.0/24, with commas. If empty: any."
    )

    def prepare(self) -> None:
        for field in msgspec.structs.fields(self.spec) if self.row is None else ():
            if not field.required:
                self.initial[field.name] = field.default_factory() if callable(field.default_factory) else field.default
        if self.row and self.dialect_keys and self.row.dialect not in self.dialect_keys:
            # A later release stored it. Left out of the list, it would change to the first dialect on any save.
            self.fields["dialect"].choices += pairs([self.row.dialect])  # type: ignore[attr-defined]
        if self.row is None:
            self.fields.pop("allow_dialect_change", None)

    def own_keys(self) -> Keys:
        return self.dialect_keys.get(self.cleaned_data.get("dialect", ""), Keys(("secrets",)))

    def document(self) -> dict[str, Any]:
        document = filled_in(self.cleaned_data)
        if self.own_keys().takes("private_key"):  # The private key is made here, and never passes through a browser.
            document["private_key"] = getattr(self.row, "private_key", "") or keys.new_private()
        return document

    def problems(self) -> Iterator[Problem]:
        self._secret = rotation.new_secret()
        self._plan, problems = examined(self._section(), self.document() | {"secrets": [self._secret]})
        yield from problems
        if "dialect" in self.cleaned_data and self._discards_key_pair():
            cause = "this dialect has no key pair, so Croupier's key for this partner will be discarded for good"
            yield Problem(("dialect",), cause, Severity.DOUBT)

    def save(self) -> Saved:
        keeps_secrets = self.row and (self.row.secrets or "secrets" not in self.own_keys().required)
        if keeps_secrets:
            getattr(self._plan, self._section())[0].secrets = self.row.secrets
        if self._discards_key_pair():
            key_pairs.next_key_of(self.row).delete()
        store(self._plan)
        stored = self.model.objects.get(code=self.cleaned_data["code"])
        return self.saved(stored, None if keeps_secrets else self._secret)

    def _section(self) -> str:
        return f"{self.model._meta.model_name}s"

    def _discards_key_pair(self) -> bool:
        return bool(getattr(self.row, "private_key", "")) and not self.own_keys().takes("private_key")


class _Parties(Editor):
    secret_is_for = "Send this secret to the partner by a safe channel. Calls between you are signed with it."
    encrypted: tuple[str, ...] = ("secrets", "private_key", "settings")
    buttons = rotation.BUTTONS | key_pairs.BUTTONS

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        return rows.defer(*self.encrypted).order_by("code")

    def panel(self, row: Any, staff: Staff) -> dict[str, Any]:
        private_key, used_at = getattr(row, "private_key", ""), signatures.last_uses(row)
        public_keys = keys.each_public(getattr(row, "public_key", ""))
        next_key = private_key and key_pairs.next_key_of(row).first()
        return {
            "panel": "backoffice/parts/secrets.html",
            "secrets": [(name, used_at.get(name)) for name in map(signatures.fingerprint, row.secrets)],
            "public_keys_used_at": [used_at.get(signatures.fingerprint(pem)) for pem in public_keys],
            "our_key": private_key and key_pairs.shown(private_key),
            "next_key": next_key and key_pairs.shown(next_key.private_key),
        }


class _OperatorOrProviderForm(_PartyForm):
    catalogue_keys: ClassVar[tuple[str, ...]]

    def prepare(self) -> None:
        super().prepare()
        self.initial["units"] = unit_rows(self.row.units) if self.row else []
        self.add_rows("units", UnitForm, self.initial["units"], extra=1)
        self._add_settings()

    def _add_settings(self) -> None:
        """They follow the choice of dialect."""
        dialect = self.data.get("dialect", self.initial["dialect"])
        self._settings = SettingFields(self.dialect_keys, dialect, (self.row and self.row.settings) or {})
        names = list(self.fields)
        self.fields |= self._settings.fields
        self.initial.update(self._settings.initial)
        self.order_fields([*names[: names.index("dialect") + 1], "allow_dialect_change", *self._settings.fields])

    def document(self) -> dict[str, Any]:
        apart = (*self.catalogue_keys, *self._settings.fields)
        document = {key: value for key, value in super().document().items() if key not in apart}
        document |= self._settings.document(self.cleaned_data)
        if self.formsets["units"].has_changed():
            document["units"] = self.formsets["units"].by_currency(self.rows)
        return document | edited(self, self.catalogue_keys)


class OperatorForm(_OperatorOrProviderForm):
    model, spec, dialect_keys = Operator, file.OperatorSpec, OF_OPERATORS
    groups = {
        "Limits": ("max_bet", "hold_wins_over"),
        "Markets": ("jurisdiction", "blocked_countries", "blocked_games"),
    }
    catalogue_keys = (*groups["Limits"], *groups["Markets"])

    wallet_url = forms.CharField(label="Wallet URL", help_text="Croupier adds the path of each call to its end.")
    dialect = _dialect(OF_OPERATORS)
    allow_dialect_change = _dialect_confirmation()
    currencies = ListField(help_text="Such as EUR, JPY, BTC.")
    time_zone = forms.CharField(
        help_text="Such as Europe/Malta. Its reports' days are cut by it, except in closed months."
    )
    has_all_providers = forms.BooleanField(required=False, label="May launch every provider's games")
    providers = forms.MultipleChoiceField(required=False, label="Or only those of", widget=forms.CheckboxSelectMultiple)
    bet_deadline_ms = forms.IntegerField(label="Deadline for a bet, in ms")
    deadline_ms = forms.IntegerField(label="Deadline for a win or rollback, in ms")
    max_bets_in_flight = forms.IntegerField(label="Most bets at the wallet at once, from each process")
    max_owed_in_flight = forms.IntegerField(label="Most wins and rollbacks at the wallet at once, from each process")
    jurisdiction = forms.CharField(
        required=False, help_text="Such as MT or CA-ON. It is then offered only the games that are certified there."
    )
    blocked_countries = countries_field("They apply to all its brands.")
    blocked_games = BlockedGamesField()
    max_bet = AmountsField(
        required=False, label="Largest bet", help_text="Such as EUR 100, JPY 15000. A brand's may be lower."
    )
    hold_wins_over = AmountsField(
        required=False, label="Hold a round's wins over", help_text="Such as EUR 50000. Staff must release them."
    )

    def prepare(self) -> None:
        operator, brands = (self.row.code, self.row.brands) if self.row else ("", [])
        self.add_rows("brands", BrandForm, brands, extra=1, kind=Brands, operator=operator)
        super().prepare()
        self.initial["brands"] = brands
        self.fields["blocked_games"].show_for(operator, self.initial["blocked_games"] or [])  # type: ignore[attr-defined]
        self.fields["providers"].choices = pairs([*provider_codes(), LIVE])  # type: ignore[attr-defined]
        self.initial["has_all_providers"] = self.initial["providers"] is None

    def document(self) -> dict[str, Any]:
        document = super().document() | {"brands": self.formsets["brands"].document(self.rows)}
        if document.pop("has_all_providers"):
            document.pop("providers", None)
        return document

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.cleaned_data["has_all_providers"] and self.cleaned_data.get("providers"):
            yield Problem(("providers",), "untick these, or untick “May launch every provider's games”")


class ProviderForm(_OperatorOrProviderForm):
    model, spec, dialect_keys = Provider, file.ProviderSpec, OF_PROVIDERS
    groups = {"Markets": ("blocked_countries", "jurisdictions")}
    catalogue_keys = (
        *("api_url", "api_lists_games", "api_takes_grants", "replay_url", "opaque_players"),
        *groups["Markets"],
    )

    dialect = _dialect(OF_PROVIDERS)
    allow_dialect_change = _dialect_confirmation()
    public_key = PemField(
        required=False,
        label="Its public key",
        help_text=f"For {dialects_with('public_key', OF_PROVIDERS)}: the text of its PEM file.",
    )
    launch_url = forms.CharField(
        required=False, label="Launch URL", help_text="Such as https://games.example/{game}?session={session}"
    )
    game_url = forms.CharField(
        required=False,
        label="Game URL",
        help_text=f"For {dialects_with('game_url', OF_PROVIDERS)}: where to ask for each launch's URL instead.",
    )
    auto_close_after_seconds = forms.IntegerField(
        required=False, label="Close an idle round after, in seconds", help_text="For a provider that closes no rounds."
    )
    api_url = forms.CharField(
        required=False, label="API URL", help_text="Where Croupier asks for its list of games, and grants free rounds."
    )
    api_lists_games = forms.BooleanField(required=False, initial=True, label="That API has a list of games")
    api_takes_grants = forms.BooleanField(required=False, initial=True, label="That API takes grants of free rounds")
    replay_url = forms.CharField(
        required=False,
        label="Replay URL",
        help_text="Such as https://games.example/replay/{round_id}. It may also have {game} and {player_id}.",
    )
    opaque_players = forms.BooleanField(
        required=False,
        label="Give it Croupier's player ids in place of the operators' names",
        help_text=f"For {dialects_with('opaque_players', OF_PROVIDERS)}. It will take every player for a new one.",
    )
    blocked_countries = countries_field("They apply to all its games.")
    jurisdictions = ListField(
        required=False, help_text="Where its games are certified, such as MT, GB. A game's own list comes first."
    )

    def prepare(self) -> None:
        super().prepare()
        for key in ("public_key", "game_url"):  # The page hides them as it does the settings of other dialects.
            takers = (name for name, own in self.dialect_keys.items() if own.takes(key))
            self.fields[key].dialects = " ".join(takers)  # type: ignore[attr-defined]

    def document(self) -> dict[str, Any]:
        document = super().document()
        if not self.own_keys().takes("opaque_players") and not document.get("opaque_players"):
            document.pop("opaque_players", None)
        if any(setting.need is Need.WITH_API_URL for setting in self.own_keys().settings):
            # Left out, it would neither require those settings nor let them be emptied.
            document["api_url"] = self.cleaned_data.get("api_url", "")
        return document

    def save(self) -> Saved:
        # It may be unticked on the way to a dialect whose plan cannot say so.
        self._plan.providers[0].opaque_players = self.cleaned_data["opaque_players"]
        return super().save()


class SourceForm(_PartyForm):
    model, spec = Source, file.SourceSpec

    trust = forms.ChoiceField(
        choices=pairs(Trust), help_text="A trusted source is believed even where its result fails its check."
    )
    transports = forms.MultipleChoiceField(choices=pairs(Transport.values), widget=forms.CheckboxSelectMultiple)
    tables = ListField(
        r"\s*,\s*",
        required=False,
        label="Tables that it may publish",
        help_text="By its own names, with commas. If empty: any.",
    )


@admin.register(Operator)
class Operators(_Parties):
    slug, title, noun, editor = "operators", "Operators", "operator", OperatorForm
    list_display = [
        *CODE_AND_NAME,
        column("Wallet", lambda operator: operator.wallet_url),
        column("Currencies", lambda operator: ", ".join(operator.currencies)),
        SWITCH,
    ]


@admin.register(Provider)
class Providers(_Parties):
    slug, title, noun, editor = "providers", "Providers", "provider", ProviderForm
    list_display = [*CODE_AND_NAME, column("Games", lambda provider: provider.game_count), SWITCH]

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).exclude(code=LIVE)  # It must never have a secret.

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        return super().narrow(rows.annotate(game_count=Count("games")), chosen, staff)


@admin.register(Source)
class Sources(_Parties):
    slug, title, noun, editor = "sources", "Sources", "source", SourceForm
    about = "The studios' feeders."
    encrypted, buttons = ("secrets",), rotation.BUTTONS
    list_display = [
        *CODE_AND_NAME,
        column("Trust", lambda source: source.trust),
        column("Transports", lambda source: ", ".join(source.transports)),
        SWITCH,
    ]
