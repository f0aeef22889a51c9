from typing import Any

from django.apps import apps
from django.db import transaction
from django.utils import timezone

from aggregator.backoffice.models import AuditEntry
from aggregator.management.base import PlainCommand
from wallet.models.fields import EncryptedField


class Command(PlainCommand):
    help = "Encrypts every stored secret with the first of CROUPIER_ENCRYPTION_KEYS, so that the others can be dropped."

    def handle(self, **_: Any) -> None:
        count = 0
        with transaction.atomic():
            for model in apps.get_models():
                if names := [field.name for field in model._meta.fields if isinstance(field, EncryptedField)]:
                    rows = model._base_manager
                    # Locked, or a secret that staff change meanwhile would be put back. No bet waits for this lock.
                    for id, *secrets in rows.select_for_update(no_key=True).values_list("pk", *names):
                        count += rows.filter(pk=id).update(**dict(zip(names, secrets, strict=True)))
            text = f"Encrypted the secrets of {count} records with the first key"
            AuditEntry.objects.create(at=timezone.now(), action="reencrypted", text=text)
        self.stdout.write(text)
