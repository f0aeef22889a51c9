"""Machines on a private network, as Linux namespaces. All of it vanishes with the processes that hold them."""

import os
import signal
import subprocess
from itertools import count
from pathlib import Path

import psutil
import pytest

from aggregator.local.processes import Child
from tests.shipping import debian


class Network:
    """The test's own machine is on it too, at address 1."""

    def __init__(self, supervisor, folder):
        if os.geteuid() != 0 or subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode:
            pytest.skip("network namespaces cannot be made here: that needs root, with CAP_SYS_ADMIN")
        self.supervisor, self.folder, self._hosts = supervisor, folder, count(1)
        taken = {each.address.rpartition(".")[0] for port in psutil.net_if_addrs().values() for each in port}
        subnets = (f"198.18.{(os.getpid() + n) % 256}" for n in range(256))  # a range that is reserved for tests
        self._subnet = next(subnet for subnet in subnets if subnet not in taken)
        self._switch = self.hold_namespace("switch")
        _run(self._switch, "ip", "-batch", "-", input="link add switch type bridge\nlink set switch up\n")
        self.plug_in(os.getpid(), f"croupier{os.getpid()}")

    def hold_namespace(self, name):
        holder = self.supervisor.start(Child(f"{name}'s network", ["unshare", "--net", "sleep", "infinity"]))
        holder.wait_until(lambda: psutil.Process(holder.process.pid).name() == "sleep")
        return holder.process.pid

    def plug_in(self, pid, interface="eth0"):
        """Returns the address that the namespace of that process then has."""
        host = next(self._hosts)
        cable = f"link add port{host} up master switch type veth peer name {interface} netns {pid}"
        _run(self._switch, "ip", *cable.split())
        _run(pid, "ip", "address", "add", f"{self._subnet}.{host}/24", "dev", interface)
        _run(pid, "ip", "link", "set", interface, "up")
        return f"{self._subnet}.{host}"


class Machine:
    def __init__(self, network, name):
        self.name, self._supervisor, self.folder = name, network.supervisor, network.folder / name
        self._pid = network.hold_namespace(name)
        self.address = network.plug_in(self._pid)
        _run(self._pid, "ip", "link", "set", "lo", "up")
        self.folder.mkdir()
        os.chown(self.folder, *_NOBODY)

    def boot(self, commands, environment):
        """Its processes and shared memory are in namespaces too, so that none outlives it."""
        as_nobody = "setpriv --reuid={} --regid={} --clear-groups".format(*_NOBODY)
        script = "mount -t tmpfs shm /dev/shm; " + "".join(f"{as_nobody} {each} & " for each in commands) + "wait"
        argv = [*_enter(self._pid), "unshare", "--pid", "--ipc", "--mount-proc", "--kill-child", "sh", "-c", script]
        env = debian.options()["env"] | {"PATH": os.defpath, "HOME": str(self.folder)} | environment
        options, log = {"env": env, "cwd": self.folder}, self.folder.with_suffix(".log")
        self._supervisor.start(Child(self.name, argv, options, log, signal.SIGKILL))

    def kill(self):
        child = self._supervisor.children[self.name]
        processes = psutil.Process(child.process.pid).children(recursive=True)
        child.stop()
        assert not psutil.wait_procs(processes[1:], 60)[1]

    def cut_off(self, *others):
        """From these machines, or else from all. Packets are dropped as they arrive or leave, and no reset is sent."""
        addresses = f"{{ {', '.join(other.address for other in others)} }}" if others else "0.0.0.0/0"
        rules = f"""table ip cut {{
            chain input {{ type filter hook input priority 0; iif eth0 ip saddr {addresses} drop; }}
            chain output {{ type filter hook output priority 0; oif eth0 ip daddr {addresses} drop; }}
        }}"""
        _run(self._pid, "nft", "--file", "-", input=rules + "\n")

    def reconnect(self):
        _run(self._pid, "nft", "delete", "table", "ip", "cut")


_NOBODY = 65534, 65534


def _enter(pid):
    return ["nsenter", f"--net={Path('/proc', str(pid), 'ns/net')}"]


def _run(pid, program, *arguments, input=None):
    argv, env = [*_enter(pid), debian.program(program), *arguments], debian.options()["env"] | {"PATH": os.defpath}
    done = subprocess.run(argv, input=input, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
