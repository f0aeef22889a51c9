"""The two builds as running processes."""

import os
import signal
import socket
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import psutil

from aggregator.local.ports import free_port
from aggregator.local.processes import Child, Supervisor
from aggregator.management.commands.serve import KEEP_ALIVE_S

CORES = os.cpu_count() or 1


@dataclass(frozen=True)
class Build:
    name: str
    workers: int
    threads: int = 1
    has_stream: bool = True
    checkout: str | None = None  # of other code than this, which runs on this code's tables
    settings: tuple[tuple[str, str], ...] = ()

    @property
    def players(self):
        """Enough to saturate it."""
        return self.workers * (256 if self.name == "Croupier" else 4 * self.threads)

    def __str__(self):
        threads = f" of {self.threads} threads" if self.threads > 1 else ""
        place = f", in {self.checkout}" if self.checkout else ""
        place += "".join(f", with its own {name}" for name, _ in self.settings)
        return f"{self.name}, {self.workers} worker{'s' * (self.workers > 1)}{threads}{place}"


ON_EVERY_CORE = Build("Croupier", CORES)


class App(Supervisor):
    """Between its passes Croupier is paused, so that its sweeps take nothing from the other build."""

    is_warm = False

    def __init__(self, stack, build):
        super().__init__()
        self.build, self.port, log = build, free_port(), stack.data / "app.log"
        if build.name == "Croupier":
            serve = stack.command("serve", f"--port={self.port}", f"--workers={build.workers}", log=log)
            workers = [replace(stack.command("worker", log=log), name=f"worker {n}") for n in range(build.workers)]
            self._planned = [*workers, stack.command("beat", log=log), serve]
            for child in self._planned:
                child.options["env"] = child.options["env"] | {"CROUPIER_STREAM": str(build.has_stream)}
                child.options["env"] |= build.settings
                if build.checkout:
                    child.options["env"]["PYTHONPATH"] = build.checkout
        else:
            argv = [sys.executable, "-m", "gunicorn", "tests.benchmarks.conventional_wsgi", "--preload"]
            argv += [f"--bind=127.0.0.1:{self.port}", f"--workers={build.workers}", f"--threads={build.threads}"]
            argv += [f"--keep-alive={KEEP_ALIVE_S}"]  # At the default of 2 s, a busy worker drops waiting calls.
            settings = {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.conventional_settings", "HOME": str(stack.data)}
            self._planned = [Child("gunicorn", argv, {"env": stack.environment | settings}, log)]

    def __enter__(self):
        for child in self._planned:
            self.start(child)
        child.wait_until(lambda: listens(self.port) and self._is_idle())
        self._signal(signal.SIGSTOP)
        return self

    def __exit__(self, *_):
        self._signal(signal.SIGCONT)
        for child in self.children.values():
            child.process.terminate()
        for child in self.children.values():
            child.process.wait()

    @contextmanager
    def awake(self):
        self._signal(signal.SIGCONT)
        try:
            yield self
        finally:
            self._signal(signal.SIGSTOP)

    def processes(self, role):
        """Those that do the work: `serve` with several workers is only their parent."""
        families = [family(child) for name, child in self.children.items() if name.startswith(role)]
        busy = (process for each in families for process in each[1:] or each)
        return [process for process in busy if "resource_tracker" not in " ".join(process.cmdline())]

    def _signal(self, number):
        if self.build.name == "Croupier":
            processes = [process for child in self.children.values() for process in family(child)]
            for process in processes if number == signal.SIGSTOP else reversed(processes):
                process.send_signal(number)

    def _is_idle(self):
        before = cpu_s(self.children.values())
        time.sleep(0.3)
        return cpu_s(self.children.values()) - before < 0.1


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def family(child):
    parent = psutil.Process(child.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_s(children):
    total = 0
    for process in (process for child in children for process in family(child)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
