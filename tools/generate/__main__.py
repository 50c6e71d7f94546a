"""Run as `python -m tools.generate`. With `--check` it only lists the files that are stale."""

import sys
from pathlib import Path

from tools.generate import completions, manuals, reference

ROOT = Path(__file__).parents[2]


def generated_files() -> dict[str, str]:
    return {
        "man/golf.1": manuals.command_page(),
        "man/golf-rules.5": manuals.rules_page(),
        "completions/golf.bash": completions.bash(),
        "completions/_golf": completions.zsh(),
        "completions/golf.fish": completions.fish(),
        "docs/rules.md": reference.rule_reference(),
    }


def main() -> int:
    stale = {
        name: text
        for name, text in generated_files().items()
        if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text
    }
    for name, text in stale.items():
        print(name)
        if "--check" not in sys.argv:
            (ROOT / name).write_text(text, encoding="utf-8")
    return int(bool(stale) and "--check" in sys.argv)


if __name__ == "__main__":
    sys.exit(main())
