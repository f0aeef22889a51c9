"""The roles that a provisioning file can give to staff. The back office says what each may do."""

from django.db import models


class Role(models.TextChoices):
    SUPPORT = "support"
    FINANCE = "finance"
    ADMIN = "admin"
