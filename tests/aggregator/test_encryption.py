from io import StringIO

import pytest
from cryptography.fernet import Fernet
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.test import override_settings

from aggregator.backoffice.models import Staff
from ingest.models import Source
from wallet.models import Operator, Provider

OLD, NEW = settings.CROUPIER_ENCRYPTION_KEYS[0], Fernet.generate_key().decode()


def stored_secrets():
    return [
        *Operator.objects.order_by("code").values_list("secrets", "private_key"),
        *Provider.objects.order_by("code").values_list("secrets", "private_key"),
        *Source.objects.order_by("code").values_list("secrets"),
        *Staff.objects.values_list("totp_secret"),
    ]


@pytest.mark.parametrize("wallet_dialect", ["hub88"])
def test_after_reencrypt_the_old_key_can_be_dropped(world, office):
    Staff.objects.filter(username=office.hire()).update(totp_secret="JBSWY3DPEHPK3PXP")
    before = stored_secrets()

    with override_settings(CROUPIER_ENCRYPTION_KEYS=[NEW, OLD]):
        call_command("reencrypt", stdout=StringIO())

    with override_settings(CROUPIER_ENCRYPTION_KEYS=[NEW]):
        assert stored_secrets() == before
        assert world.seat().bet().status == 200
    with pytest.raises(ImproperlyConfigured):
        stored_secrets()


def test_reencrypt_changes_nothing_if_one_secret_cannot_be_read(world, office):
    staff = Staff.objects.filter(username=office.hire())
    with override_settings(CROUPIER_ENCRYPTION_KEYS=[Fernet.generate_key().decode()]):
        Provider.objects.filter(code="cardhouse").update(private_key="under a lost key")

    with override_settings(CROUPIER_ENCRYPTION_KEYS=[NEW, OLD]), pytest.raises(ImproperlyConfigured, match="lacks"):
        call_command("reencrypt")

    assert staff.get().totp_secret == ""
    assert Operator.objects.get(code="lucky").secrets == ["lucky-secret"]
