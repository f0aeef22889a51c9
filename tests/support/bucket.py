"""A real S3 server on loopback: SeaweedFS, which is installed from conda-forge the first time."""

import json
import signal
from contextlib import contextmanager

import psutil
import requests

from aggregator.local import programs
from aggregator.local.ports import free_port
from aggregator.local.processes import Child

VERSION = "4.18"
KEYS = {"AWS_ACCESS_KEY_ID": "test-key-id", "AWS_SECRET_ACCESS_KEY": "test-secret-key"}
_SERVERS = ("master", "volume", "filer", "s3")


class Bucket:
    prefix = "croupier"

    def __init__(self, folder):
        title = f"SeaweedFS {VERSION}"
        installed = programs.install(
            f"seaweedfs-{VERSION}", [f"seaweedfs={VERSION}"], title=title, failure="SeaweedFS is not installed: {}"
        )
        ports = {f"{server}.port{kind}": free_port() for server in _SERVERS for kind in ("", ".grpc")}
        self.endpoint, self._filer = (f"http://127.0.0.1:{ports[name]}" for name in ("s3.port", "filer.port"))
        self.environment = KEYS | {"AWS_ENDPOINT": self.endpoint, "AWS_ALLOW_HTTP": "true"}
        login = dict(zip(("accessKey", "secretKey"), KEYS.values(), strict=True))
        identity = {"name": "croupier", "credentials": [login], "actions": ["Read", "List", "Write"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        options = ports | {"ip": "127.0.0.1", "ip.bind": "127.0.0.1", "master.telemetry": "false", "dir": folder}
        options |= {"s3": "true", "s3.config": folder / "s3.json", "s3.port.iceberg": 0, "master.peers": "none"}
        options |= {"master.volumeSizeLimitMB": 16, "volume.max": 32, "volume.minFreeSpace": "10MiB"}
        options |= {"volume.preStopSeconds": 0} | {f"{name}.localSocket": f"{name}.sock" for name in ("filer", "s3")}
        argv = [installed / "weed", "server", *(f"-{name}={value}" for name, value in options.items())]
        self._child = Child("weed", argv, {"cwd": folder, "env": {}}, folder / "log", stop_signal=signal.SIGKILL)
        self._http = requests.Session()
        self._http.trust_env = False

    @property
    def url(self):
        return f"s3://casino/{self.prefix}"

    def start(self):
        self._child.start()
        self._child.wait_until(self._is_ready)
        listening = (each for each in psutil.Process(self._child.process.pid).net_connections() if not each.raddr)
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}

    def stop(self):
        self._child.stop()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def paused(self):
        self._child.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._child.process.send_signal(signal.SIGCONT)

    def names(self, table):
        """Of March's objects, as the server itself lists them."""
        folder = f"{self._filer}/buckets/casino/{self.prefix}/{table}/2027-03/"
        entries = self._http.get(folder, headers={"Accept": "application/json"}, timeout=10).json()["Entries"]
        return {entry["FullPath"].removeprefix(f"/buckets/casino/{self.prefix}/") for entry in entries or ()}

    def _is_ready(self):
        """Storing a file in the bucket's folder makes the bucket."""
        try:
            self._http.get(self.endpoint, timeout=5)
            return self._http.put(f"{self._filer}/buckets/casino/ready", b"x" * 5000, timeout=20).ok
        except requests.RequestException:
            return False
