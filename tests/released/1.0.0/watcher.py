"""A bot that copies every message to a file, and makes its last legal move."""

import json
import sys
from pathlib import Path

with Path("heard.jsonl").open("w") as heard:
    for line in sys.stdin:
        heard.write(line)
        message = json.loads(line)
        if message["type"] == "turn":
            print(message["legal"][-1], flush=True)
