"""Follows the table rounds over a WebSocket, and prints each as it changes. It does all of a client's duties."""

import json
import os
import random
import sys
import time
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect

URL = os.environ.get("CROUPIER_URL", "http://127.0.0.1:8000").replace("http", "ws", 1) + "/api/v1/ws"
HEADERS = {"Authorization": "Bearer lucky-example-stream-key"}
DISPLACED, FORBIDDEN = 4001, 4003

rounds, cursor, pause_s = {}, "", 1
while True:
    try:
        with connect(
            f"{URL}?{urlencode({'channels': 'rounds', 'from_seq': cursor})}", additional_headers=HEADERS
        ) as ws:
            alive_at = time.monotonic()
            while True:
                message = json.loads(ws.recv(timeout=max(0, alive_at + 60 - time.monotonic())))
                if message.get("global_seq") != cursor:  # A heartbeat whose cursor stands still is no sign of life.
                    alive_at = time.monotonic()
                if message["type"] == "resync_required" or message.get("gap_detected"):
                    cursor = ""  # so that the next connection gets a snapshot
                    break
                if message["type"] == "connected" and not message["resumed"]:
                    rounds, cursor = {}, ""
                if message["type"] == "snapshot:complete":
                    pause_s = 1
                    print("following", flush=True)
                for row in message.get("data", ()):
                    rounds[row["id"]] = row
                    print(row["table"], row["state"], row["result"] and row["result"].get("winner"), flush=True)
                cursor = message.get("global_seq", cursor)
    except ConnectionClosed as closed:
        if closed.rcvd and closed.rcvd.code in (DISPLACED, FORBIDDEN):
            sys.exit(closed.rcvd.reason)
    except (OSError, InvalidHandshake):  # which includes the timeout
        pass
    time.sleep(pause_s * random.uniform(1, 1.25))
    pause_s = min(2 * pause_s, 30)
