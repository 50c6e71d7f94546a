"""One state of the sources, and compiling it. Run as a module, it compiles the build named."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parents[2]
_FOLDERS = "golfcli", "rulesets", "man", "completions", "tools"
_FILES = "pyproject.toml", "README.md", "LICENSE"


def toolchain() -> tuple[str | None, str | None]:
    """The C compiler and Python's header, where they exist."""
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    header = Path(sysconfig.get_path("include"), "Python.h")
    return shutil.which(command.split()[0]), str(header) if header.exists() else None


class Build:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sources = folder / "sources"
        self.compiled = folder / "compiled"
        self.log = folder / "compile.log"
        self._failure = folder / "failed-with"

    def copy_sources(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        copy = Path(tempfile.mkdtemp(dir=self.folder))
        for name in _FOLDERS:
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in _FILES:
            shutil.copy(ROOT / name, copy)
        copy.chmod(0o755)
        copy.rename(self.sources)

    @property
    def has_failed(self) -> bool:
        """With the tools that there are now. Other tools deserve another try."""
        return self._failure.exists() and self._failure.read_text() == repr(toolchain())

    def forget_failure(self) -> None:
        self._failure.unlink(missing_ok=True)

    def start_compiling(self, python: Path, held: IO[str]) -> None:
        """In a process that outlives this one, and holds the lock until it is done."""
        with self.log.open("w") as log:
            subprocess.Popen(
                [python, "-m", __name__, self.folder],
                cwd=self.sources,
                stdout=log,
                stderr=log,
                pass_fds=[held.fileno()],
                start_new_session=True,
            )

    def compile(self) -> None:
        os.nice(10)
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            target = Path(scratch, "compiled")
            install = "install", "--disable-pip-version-check", "--no-deps", "--target", target
            try:
                subprocess.run(
                    [sys.executable, "-m", "pip", *install, self.sources],
                    env=os.environ | {"GOLF_COMPILE": "1"},
                    check=True,
                )
                subprocess.run(
                    [sys.executable, "-m", "golfcli", "--version"], cwd=target, check=True
                )
            except subprocess.CalledProcessError:
                self._failure.write_text(repr(toolchain()))
            else:
                target.rename(self.compiled)


if __name__ == "__main__":
    Build(Path(sys.argv[1])).compile()
