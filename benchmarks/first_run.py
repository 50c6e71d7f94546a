"""The wait for `./golf` in a fresh clone, beside the time that pip takes for the dependencies."""

import sys
import tempfile
import tomllib
from pathlib import Path

from measure import heading, measure, row

ROOT = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    with tempfile.TemporaryDirectory() as folder:
        plain, golf = Path(folder, "plain"), Path(folder, "clone", "golf")
        measure(sys.executable, "-m", "venv", plain)
        measure("git", "clone", "--quiet", ROOT, golf.parent)
        heading("In a fresh clone", "Seconds")
        pip = measure(plain / "bin" / "pip", "install", "-qq", *project["dependencies"])
        row("`pip install` of the dependencies alone", f"{pip.seconds:.1f}")
        play = "env", f"GOLF_HOME={folder}", golf, "play"
        with tempfile.TemporaryFile() as nothing:
            row(
                "`./golf play`, to its first prompt", f"{measure(*play, stdin=nothing).seconds:.1f}"
            )
        row("Then until the engine is compiled", f"{measure(golf, '--version').seconds:.0f}")
