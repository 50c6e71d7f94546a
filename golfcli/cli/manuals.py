"""golf man and golf completions"""

from typing import Annotated

from golfcli import folders
from golfcli.cli.options import argument, option
from golfcli.errors import InputError
from golfcli.words import listed, quoted

PAGES = {"golf": "golf.1", "golf-rules": "golf-rules.5"}
SHELLS = {"bash": "golf.bash", "zsh": "_golf", "fish": "golf.fish"}


def man(
    page: Annotated[str, argument("[PAGE]", "golf, or rules for the rule language.")] = "golf",
    source: Annotated[
        bool, option("--source", "Print the page's roff source, to install it.")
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
    else:
        from pydoc import pager

        pager(path.with_suffix(".txt").read_text(encoding="utf-8"))


def completions(
    shell: Annotated[str, argument("SHELL", "bash, zsh or fish.")],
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
