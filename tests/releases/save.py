"""Saves a database of this version, what it answered, and what is public, for every later version to be held to.

Run it once for each release, from the top of a checkout: .venv/bin/python -m tests.releases.save
"""

from tests.support.stack import django_on_throw_away_servers

with django_on_throw_away_servers():
    from tests.releases.history import save

    save()
