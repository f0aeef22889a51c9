from django.db import models


class Change(models.Model):
    """The outbox: what a commit changed, until it has been published.

    The table is unlogged, so it costs a bet no disk write. A crash of PostgreSQL empties it, and its reader notices.
    """

    topic = models.TextField()
    body = models.TextField()  # JSON, in a shape that the topic's writer defines
    created_at = models.DateTimeField()
