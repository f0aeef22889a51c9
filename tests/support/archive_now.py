"""Archives all that is finished, for real processes, in which no month ends. With `--wait`, it waits for a line of
input between writing the files and removing the rows."""

import sys

import django
from django.utils import timezone

django.setup()

from aggregator.archive import removing, running
from wallet.models import Operator


def remove_when_told(*arguments, remove=removing.remove):
    print("written", flush=True)
    sys.stdin.readline()
    return remove(*arguments)


if "--wait" in sys.argv:
    removing.remove = remove_when_told
ends = dict.fromkeys(Operator.objects.values_list("id", flat=True), timezone.now())
sys.exit("\n".join(running.archive(ends).failures) or None)
