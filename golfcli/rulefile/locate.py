"""Finding a rule set: a file as typed, the user's folder, the built-ins, then other names."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from golfcli import folders
from golfcli.errors import InputError
from golfcli.words import quoted, suggestion

DEFAULT_RULES = "6card"
SUFFIXES = (".yaml", ".yml")


def built_in_folder() -> Path:
    return folders.bundled("rulesets")


def is_built_in(path: Path) -> bool:
    return path.resolve().parent == built_in_folder().resolve()


def rule_files(folder: Path) -> dict[str, Path]:
    """The rule sets in a folder, by name."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES]
    except OSError:
        return {}
    return {path.stem: path for path in sorted(paths, key=_natural_order)}


def _natural_order(path: Path) -> tuple[int, str]:
    digits = len(path.stem) - len(path.stem.lstrip("0123456789"))
    return (digits or 99, path.stem)


def known_names() -> list[str]:
    return list(rule_files(built_in_folder()) | rule_files(folders.user_rules()))


def find(name: str, extended_by: Path | None = None) -> Path | None:
    """The file that a name or path means. An `extends` never finds its own file."""
    for path in _candidates(name, extended_by):
        try:
            if (
                path.exists()
                and not path.is_dir()
                and not (extended_by and path.samefile(extended_by))
            ):
                return path
        except (OSError, ValueError):
            continue
    return None


def could_name_rules(name: str) -> bool:
    path = find(name)
    return path is not None and path.suffix.lower() in SUFFIXES


def _candidates(name: str, extended_by: Path | None) -> Iterator[Path]:
    stem = name.rpartition(".")[0] if name.lower().endswith(SUFFIXES) else name
    if extended_by and is_built_in(extended_by):
        yield from _named(stem, built_in_folder())
        yield from _also_called(stem, built_in_folder())
        return
    here = extended_by.parent if extended_by else Path()
    yield here / name
    if name.startswith("~/"):
        yield Path(name).expanduser()
    for suffix in SUFFIXES:
        yield here / (name + suffix)
    yield from _named(stem, folders.user_rules())
    yield from _named(stem, built_in_folder())
    yield from _also_called(stem, folders.user_rules())
    yield from _also_called(stem, built_in_folder())


def _named(stem: str, folder: Path) -> Iterator[Path]:
    files = rule_files(folder)
    if stem in files:
        yield files[stem]
    yield from (path for name, path in files.items() if _same_name(name, stem))


def _also_called(stem: str, folder: Path) -> Iterator[Path]:
    for path in rule_files(folder).values():
        names = _built_in_names(path) if folder == built_in_folder() else _other_names(path)
        if any(_same_name(name, stem) for name in names):
            yield path


def _other_names(path: Path) -> tuple[str, ...]:
    """A file's mistakes are left for whoever loads it."""
    # Imported late, because completing a name needs no YAML.
    from golfcli.rulefile.layers import Layers
    from golfcli.rulefile.source import UnreadableError, read_tree

    layers = Layers(skip_unknown_keys=True)
    with suppress(UnreadableError, InputError):
        layers.add(read_tree(path, path.name))
    return layers.settings.get("also_called") or ()


_built_in_names = cache(_other_names)


def _same_name(one: str, other: str) -> bool:
    separators = str.maketrans("_ ", "--")
    return one.casefold().translate(separators) == other.casefold().translate(separators)


def not_found(name: str) -> str:
    others = [
        each for path in rule_files(built_in_folder()).values() for each in _other_names(path)
    ]
    hint = suggestion(Path(name).stem, [*known_names(), *others])
    return f"no rule set or file is called {quoted(name)}.{hint} 'golf rules list' shows them all."
