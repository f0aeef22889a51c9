"""Makes a report in a process of its own, so that a long one takes no time from the bets in this one."""

import logging
import subprocess
import threading
from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import BinaryIO

from django.db import connection

from aggregator.cli import own_command
from wallet.errors import Code, Refusal

AT_ONCE = 2
WAIT_FOR_A_TURN_S = 10
DEADLINE_S = 1800

_turns = threading.BoundedSemaphore(AT_ONCE)

logger = logging.getLogger(__name__)


def make(options: Iterable[str]) -> BinaryIO:
    """Runs `report` with these options. The file is whole before it is sent, so no slow reader holds the database."""
    connection.close()
    if not _turns.acquire(timeout=WAIT_FOR_A_TURN_S):
        raise Refusal(Code.UNAVAILABLE, "other reports are being made; ask again")
    output = TemporaryFile()  # noqa: SIM115 - the caller closes it
    try:
        argv, environment = own_command("report", *options)
        subprocess.run(
            ["nice", *argv], env=environment, stdout=output, stderr=subprocess.PIPE, timeout=DEADLINE_S, check=True
        )
    except subprocess.SubprocessError as error:
        output.close()
        logger.error("A report failed: %s", (getattr(error, "stderr", None) or b"").decode(errors="replace")[-2000:])
        raise Refusal(Code.UNAVAILABLE, "the report could not be made; ask again, or for a shorter period") from None
    finally:
        _turns.release()
    return output
