"""Who may log in, and what each role may do. `access` says to which records."""

from datetime import timedelta
from enum import StrEnum
from typing import ClassVar

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from aggregator.provisioning.roles import Role
from wallet.models import Operator
from wallet.models.fields import EncryptedField

HANDOVER_MATTERS_FOR = timedelta(days=1)


class Right(StrEnum):
    READ = "read"
    DISPUTE = "dispute"  # raise one, and write notes
    REMEDY = "remedy"  # act on the attention and pending queues
    DECIDE = "decide"  # end a dispute, or a held, abnormal or stale round
    BLOCK = "block"  # block or unblock a player, and end sessions
    GRANT = "grant"  # grant or cancel free rounds
    ERASE = "erase"  # a player
    SET_MAINTENANCE = "set_maintenance"
    REPORT = "report"
    BILL = "bill"  # rates, closing a month, and issuing invoices
    ISSUE_KEYS = "issue_keys"
    CONFIGURE = "configure"


_RIGHTS = {
    Role.SUPPORT: {Right.READ, Right.DISPUTE, Right.REMEDY, Right.DECIDE, Right.BLOCK},
    Role.FINANCE: {Right.READ, Right.REPORT, Right.BILL},
    Role.ADMIN: set(Right),
}
_PLATFORM_ONLY = {Right.DECIDE, Right.BILL, Right.CONFIGURE}


class StaffManager(BaseUserManager["Staff"]):
    def create_superuser(self, username: str, password: str | None) -> "Staff":
        """For Django's `createsuperuser`. Nobody stands above a platform admin."""
        staff = Staff(username=username, role=Role.ADMIN)
        staff.set_password(password)
        staff.save()
        return staff


class Staff(AbstractBaseUser):
    """An account is disabled, never deleted: the audit log names it for ever."""

    username = models.CharField(max_length=150, unique=True)
    role = models.TextField(choices=Role)
    operator = models.ForeignKey(Operator, models.PROTECT, null=True, related_name="+")  # null for platform staff
    is_active = models.BooleanField(default=True)
    totp_secret = EncryptedField(default="")
    totp_spent_step = models.BigIntegerField(default=0)  # A code works once.

    objects: ClassVar[StaffManager] = StaffManager()

    USERNAME_FIELD = "username"
    is_staff = True

    class Meta:
        verbose_name = "account"

    @property
    def is_platform(self) -> bool:
        return self.operator_id is None

    def get_session_auth_hash(self) -> str:
        """A new second factor ends the sessions that did without it, as a new password does."""
        return salted_hmac("staff session", self.password + self.totp_secret, algorithm="sha256").hexdigest()

    def may(self, right: Right) -> bool:
        return right in _RIGHTS[Role(self.role)] and (self.is_platform or right not in _PLATFORM_ONLY)

    def end_sessions(self) -> None:
        """For when it is disabled or enabled. A disabled account's sessions are only refused, and would come back."""
        open_now = Session.objects.filter(expire_date__gt=timezone.now())
        own = [session.pk for session in open_now if session.get_decoded().get(SESSION_KEY) == str(self.pk)]
        Session.objects.filter(pk__in=own).delete()

    def may_be_acting_as(self, other: "Staff") -> bool:
        """Whether it has lately made or reset that account, itself or through others that it made or reset."""
        recent = Handover.objects.filter(at__gt=timezone.now() - HANDOVER_MATTERS_FOR)
        held = {self.id}
        while more := set(recent.filter(by__in=held).values_list("account", flat=True)) - held:
            held |= more
        return other.id in held


class Handover(models.Model):
    """An admin made an account, reset its password or removed its second factor, and so could log in as it."""

    account = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    by = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    at = models.DateTimeField()
