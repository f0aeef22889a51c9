from wallet.models import Grant


class Campaign(Grant):
    """A campaign has no row of its own. Any of its grants stands for it."""

    class Meta:
        proxy = True
