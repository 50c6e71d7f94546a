"""golf man and golf completions"""

import os
import shutil
import subprocess
import sys
from typing import Annotated

from typer import Argument, Option

from golfcli import folders
from golfcli.errors import InputError
from golfcli.words import listed, quoted

PAGES = {"golf": "golf.1", "golf-rules": "golf-rules.5"}
SHELLS = {"bash": "golf.bash", "zsh": "_golf", "fish": "golf.fish"}


def man(
    page: Annotated[
        str, Argument(metavar="[PAGE]", help="golf, or rules for the rule language.")
    ] = "golf",
    source: Annotated[
        bool, Option("--source", help="Print the page's roff source, to install it.")
    ] = False,
) -> None:
    """Show the manual.

    \b
    Examples:
      golf man
      golf man rules
      golf man --source > ~/.local/share/man/man1/golf.1
    """
    name = {"rules": "golf-rules", "5": "golf-rules", "1": "golf"}.get(page, page.partition(".")[0])
    if name not in PAGES:
        raise InputError(f"there is no page {quoted(page)}. The pages are golf and rules.")
    path = folders.bundled("man") / PAGES[name]
    if source:
        print(path.read_text(encoding="utf-8"), end="")
    elif not (sys.stdout.isatty() and _shown_by_man(str(path))):
        from golfcli.cli.roff import roff_as_text

        print(roff_as_text(path.read_text(encoding="utf-8")))


def _shown_by_man(path: str) -> bool:
    """Some minimal systems have a `man` that only prints an apology, so try it quietly first."""
    if not shutil.which("man"):
        return False
    trial = subprocess.run(
        ["man", path], capture_output=True, check=False, env=os.environ | {"MANPAGER": "cat"}
    )
    return b"GOLF" in trial.stdout and subprocess.run(["man", path], check=False).returncode == 0


def completions(
    shell: Annotated[str, Argument(metavar="SHELL", help="bash, zsh or fish.")],
) -> None:
    """Print a shell's completion script.

    \b
    Examples:
      source <(golf completions bash)
      golf completions zsh > ~/.zfunc/_golf
      golf completions fish > ~/.config/fish/completions/golf.fish
    """
    if shell not in SHELLS:
        raise InputError(
            f"there are no completions for {quoted(shell)}. Choose {listed(SHELLS, 'or')}."
        )
    print((folders.bundled("completions") / SHELLS[shell]).read_text(encoding="utf-8"), end="")
