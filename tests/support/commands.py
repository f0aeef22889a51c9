"""Croupier's commands as real processes, on the real clock."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from aggregator.local import programs
from aggregator.local.ports import free_port
from aggregator.local.stack import answers
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]
_FROM_THE_TEST_RUN = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "CROUPIER_ENCRYPTION_KEYS", "CROUPIER_DATA")


def environment(**settings):
    return {name: value for name, value in os.environ.items() if name not in _FROM_THE_TEST_RUN} | settings


def croupier(*arguments, cwd, checkout=ROOT, **settings):
    argv = [sys.executable, checkout / "manage.py", *map(str, arguments)]
    return subprocess.run(argv, cwd=cwd, env=environment(**settings), capture_output=True, text=True, timeout=200)


def postgresql_program(name, *arguments):
    return subprocess.run([programs.installed() / name, *arguments], check=True, stdout=subprocess.PIPE).stdout


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Server:
    """A command that serves until it is stopped."""

    def __init__(self, *arguments, cwd, port=None, probe="/readyz", **settings):
        self.port = port or free_port()
        self.url, self.log = f"http://127.0.0.1:{self.port}", cwd / f"{arguments[0]}-{self.port}.log"
        argv = [sys.executable, ROOT / "manage.py", *map(str, arguments), f"--port={self.port}"]
        with self.log.open("a") as log:
            self.process = psutil.Popen(argv, cwd=cwd, env=environment(**settings), stdout=log, stderr=log)
        eventually(lambda: self.process.poll() is not None or answers(self.url + probe), 90)
        assert self.process.poll() is None, self.log.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def child(self, word):
        """The running child that has this word in its command line."""
        [child] = (c for c in self.process.children() if is_alive(c) and word in map(os.path.basename, words(c)))
        return child

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
            self.process.resume()
        return self.process.wait(60)


def words(process):
    return " ".join(process.cmdline()).split()
