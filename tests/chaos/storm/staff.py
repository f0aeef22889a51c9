"""Support staff, in a process of their own: they reissue all that was refused, and now and then change a setting."""

import random
import time
from contextlib import suppress

import django
from django.db import Error, connection

django.setup()

from wallet import database, ledger
from wallet.models import Operator, Transaction
from wallet.rules.commands import Reissue

SETTINGS = {"deadline_ms": (500, 3000, 3000), "max_owed_in_flight": (20, 500, 500), "bet_deadline_ms": (1000, 3000)}

database.use_own_connection()
while True:
    time.sleep(1)
    with suppress(Error):
        ledger.remedy_all(Reissue, Transaction.objects.filter(state="attention").select_related("round")[:100])
        if random.random() < 0.1:
            name = random.choice(list(SETTINGS))
            Operator.objects.update(**{name: random.choice(SETTINGS[name])})
    connection.close()
