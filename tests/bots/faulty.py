"""A bot that misbehaves in the way that its argument names. It notes its process id."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

fault = sys.argv[1]
Path(f"{os.getpid()}.pid").touch()
if fault == "spawns":
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    Path(f"{child.pid}.pid").touch()
if fault == "deaf":
    time.sleep(60)
for line in sys.stdin:
    message = json.loads(line)
    if fault == "logs":
        with Path("messages.jsonl").open("a") as log:
            log.write(line)
    if message["type"] != "turn":
        continue
    move = message["legal"][0]
    if fault == "crashes":
        sys.exit("the bot's own complaint")
    if fault in ("stalls", "spawns"):
        time.sleep(60)
    while fault == "floods":
        sys.stdout.write("x" * 4096)
    answers = {"cheats": "swap 99", "chatters": f"{move}\nthinking..."}
    os.write(1, f"{answers.get(fault, move)}\n".encode())
if fault == "lingers":
    time.sleep(60)
