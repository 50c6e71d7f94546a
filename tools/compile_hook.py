"""The build hook that compiles the engine with mypyc, or leaves a pure wheel if it cannot.

GOLF_COMPILE=0 skips the compiler. GOLF_COMPILE=1 makes a failure to compile an error.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_C_FLAGS = [
    "-ffp-contract=off",  # or the expert would learn differently from one processor to the next
    "-fno-math-errno",  # lets a square root be one instruction
    "-fvisibility=hidden",  # lets the compiler inline small functions across modules
    # mypyc's error paths make small functions look large to gcc. Other compilers ignore these.
    "--param=max-inline-insns-auto=120",
    "--param=inline-unit-growth=200",
    "--param=partial-inlining-entry-probability=0",
]
# mypyc does not tell the C compiler that an index is nearly always in range. Saying so makes the
# engine about 7% faster. If mypyc's code changes so that this finds nothing, only that is lost.
_BOUNDS_CHECK = rb"(= \(uint64_t\)\w+ < \(uint64_t\)\w+;\s+if )(\(\w+\))"
_SETUP = """
import re
import sys
from pathlib import Path
from mypyc.build import mypycify
from setuptools import setup

flags = ["--ignore-missing-imports", "--follow-imports=silent"]
modules = mypycify(flags + {sources!r}, opt_level="3", debug_level="0", group_name="golfcli.native")
if sys.platform != "win32":
    for path in Path("build").rglob("__native*.c"):
        path.write_bytes(re.sub({bounds_check!r}, rb"\\1(likely\\2)", path.read_bytes()))
    for module in modules:
        module.extra_compile_args = [*module.extra_compile_args, *{c_flags!r}]
setup(name="golfcli", packages=[], ext_modules=modules)
"""


class CompileHook(BuildHookInterface[Any]):
    _folder: Path | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        wanted = os.environ.get("GOLF_COMPILE")
        if version == "editable" or wanted == "0":
            return
        self._folder = folder = Path(tempfile.mkdtemp(prefix="golf-build-"))
        result = self._compile(folder)
        if result.returncode:
            if wanted == "1":
                raise RuntimeError(f"mypyc failed:\n{result.stdout}")
            self.app.display_warning("golf could not be compiled, so it will run interpreted.")
            # Installers hide that warning, so `golf --version` points to this file.
            log = folder / "compile.log"
            log.write_text(result.stdout, encoding="utf-8")
            build_data["force_include"][str(log)] = "golfcli/data/build/compile.log"
            return
        for path in (folder / "golfcli").rglob("*"):
            if path.suffix in (".so", ".pyd"):
                build_data["force_include"][str(path)] = path.relative_to(folder).as_posix()
        # The compiled code calls into librt, whose interface changes with its minor version.
        build_data["dependencies"].append(f"librt~={metadata.version('librt')}")
        build_data.update(pure_python=False, infer_tag=True)

    def _compile(self, folder: Path) -> subprocess.CompletedProcess[str]:
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(self.root, "golfcli"), folder / "golfcli", ignore=ignored)
        paths = [path for pattern in self.config["compiled"] for path in folder.glob(pattern)]
        names = sorted(path.relative_to(folder).as_posix() for path in paths)
        sources = [name for name in names if not name.endswith(tuple(self.config["interpreted"]))]
        setup = _SETUP.format(sources=sources, c_flags=_C_FLAGS, bounds_check=_BOUNDS_CHECK)
        (folder / "setup.py").write_text(setup, encoding="utf-8")
        return subprocess.run(
            [sys.executable, "setup.py", "build_ext", "--inplace"],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
