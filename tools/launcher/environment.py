"""The virtual environment. It has the dependencies, and a path to one build of golf.

A build is never changed, so a game goes on unharmed while the sources change or compile.
"""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path
from typing import IO

from tools.launcher.build import ROOT, Build
from tools.launcher.locks import lock

_COMMAND = '#!/bin/sh\nexec "${0%/*}/python" -P -m golfcli "$@"\n'
_BUILDS_KEPT = 3


class Environment:
    def __init__(self, folder: Path, fingerprint: str) -> None:
        self.folder = folder
        self.python = folder / "bin" / "python"
        self.build = Build(folder / "builds" / fingerprint.replace(" ", "-"))
        self.compile_lock = folder.with_name(f"{folder.name}.compiling")
        self._fingerprint = fingerprint
        self._packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))

    def prepare(self) -> None:
        """Make `bin/golf` run the sources as they are now, compiled if that is done."""
        with lock(self.folder.with_name(f"{self.folder.name}.lock")) as held:
            self._install_dependencies(held)
            if not self.build.sources.exists():
                self._drop_old_builds()
                self.build.copy_sources()
                self._cache_bytecode()
            self._use_build()

    def _install_dependencies(self, held: IO[str]) -> None:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        # An environment does not survive a move, or the loss of its Python.
        wanted = "\n".join([str(self.folder), *project["dependencies"]])
        stamp = self.folder / "dependencies"
        if self.python.exists() and stamp.exists() and stamp.read_text() == wanted:
            return
        print("golf: setting up, which takes some seconds...", flush=True)
        stamp.unlink(missing_ok=True)
        pip = str(self.python), "-m", "pip", "--disable-pip-version-check"
        for command in (
            (sys.executable, "-m", "venv", "--clear", str(self.folder)),
            (*pip, "install", "--no-compile", *project["dependencies"]),
        ):
            # With the lock, so that the next golf waits for it even if this one is killed.
            result = subprocess.run(
                command,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                pass_fds=[held.fileno()],
                check=False,
            )
            if result.returncode:
                sys.exit(f"{result.stdout}golf: setting up failed; the cause is above.")
        golf = self.python.with_name("golf")
        golf.write_text(_COMMAND)
        golf.chmod(0o755)
        stamp.write_text(wanted)

    def _cache_bytecode(self) -> None:
        """In the background: left to pip, it would delay the first prompt."""
        subprocess.Popen(
            [self.python, "-m", "compileall", "-qq", self.build.sources, self._packages],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _drop_old_builds(self) -> None:
        builds = sorted(self.folder.glob("builds/*"), key=lambda path: -path.stat().st_mtime)
        for old in builds[_BUILDS_KEPT - 1 :]:
            shutil.rmtree(old, ignore_errors=True)

    def _use_build(self) -> None:
        is_compiled = self.build.compiled.exists()
        # While this has the fingerprint of the sources, `./golf` starts golf with no more ado.
        stamp = self.folder / "compiled"
        stamp.unlink(missing_ok=True)
        path = self._packages / "golf.new"
        path.write_bytes(bytes(self.build.compiled if is_compiled else self.build.sources))
        path.replace(self._packages / "golf.pth")
        if is_compiled:
            stamp.write_text(self._fingerprint)
