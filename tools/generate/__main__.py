"""Run as `python -m tools.generate`. With `--check` it only lists the files that are stale."""

import sys
from pathlib import Path

from tools.generate import completions, manuals, pages, reference

ROOT = Path(__file__).parents[2]


def generated_files() -> dict[str, str]:
    man_pages = manuals.command_page(), manuals.rules_page()
    return {
        **{f"man/{page.name}.{page.section}": pages.as_roff(page) for page in man_pages},
        **{f"man/{page.name}.txt": pages.as_text(page) for page in man_pages},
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
