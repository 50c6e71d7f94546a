"""Transcripts of a release: each `$ command`, then its stdout, then `[exit N]` if it failed.

To fill in the output under a transcript's commands, give the release's own golf:

    python tests/support/transcripts.py PATH/TO/golf tests/released/VERSION/*.txt
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path


def recorded(path):
    """Each command with its output."""
    blocks = re.split(r"(?m)^\$ ", path.read_text(encoding="utf-8"))[1:]
    return [block.partition("\n")[::2] for block in blocks]


def rerun(path, golf):
    """Each command with its output now. They share a copy of the transcript's folder."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(path.parent, folder, dirs_exist_ok=True)
        programs = f"{Path(golf).absolute().parent}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {"PATH": programs, "GOLF_HOME": f"{folder}/home"}
        for command, _ in recorded(path):
            result = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                encoding="utf-8",
            )
            status = f"[exit {result.returncode}]\n" if result.returncode else ""
            yield command, _on_one_line(result.stdout) + status


def _on_one_line(output):
    with suppress(ValueError):
        return json.dumps(json.loads(output)) + "\n"
    return output


if __name__ == "__main__":
    for transcript in map(Path, sys.argv[2:]):
        blocks = [f"$ {command}\n{output}" for command, output in rerun(transcript, sys.argv[1])]
        transcript.write_text("".join(blocks), encoding="utf-8")
