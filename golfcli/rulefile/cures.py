"""The line to write in place of a stray key. Each is tried before it is suggested, and is put in
a form that can be pasted beside the file's other lines and the other suggestions."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from golfcli.engine.cards import JOKER
from golfcli.engine.rules import Rules
from golfcli.notation.cards import plain_text
from golfcli.rulefile import locate
from golfcli.rulefile.conflicts import conflicts
from golfcli.rulefile.layers import Layers, Stray, build, dotted, homes_of, nested
from golfcli.rulefile.nodes import (
    Edit,
    Entries,
    Items,
    KeyPath,
    Location,
    Mistake,
    Node,
    Scalar,
    is_related,
)
from golfcli.rulefile.remedies import STAKES, Meaning, remedy_for
from golfcli.rulefile.scalars import folded
from golfcli.rulefile.source import UnreadableError, parse_tree
from golfcli.words import listed, printable

_MOST_STRAYS = 50
_NAMES_THE_PARENT = ("base", "basedon", "from", "inherits", "parent", "variant")
_Settings = dict[KeyPath, str]


@dataclass
class _Suggestion:
    """One that is not `is_plain` only shows the form. `fault` says why it would not load."""

    stray: Stray
    settings: _Settings
    is_plain: bool = True
    is_played_to: bool = False
    doubt: str = ""
    fault: str = ""
    implied: list[KeyPath] = field(default_factory=list)


def with_cures(layers: Layers) -> list[Mistake]:
    """The layers' mistakes. The layers are of no further use, since cures are tried on them."""
    mistakes, origins = list(layers.mistakes), dict(layers.origins)
    suggestions: list[_Suggestion] = []
    # The layout goes first, since the cells of a pattern depend on it.
    for stray in sorted(layers.strays[:_MOST_STRAYS], key=_after_the_layout):
        if folded(stray.path[-1]) in STAKES.split():
            problem = "golf does not do this: it keeps scores, and has no stakes or bets."
            mistakes[stray.number] = _retold(mistakes, stray, f"{problem} Leave it out.")
        elif found := _suggestion(stray, build(Rules, layers.settings), mistakes[stray.number]):
            found.fault = _fault_in(found.settings, layers) if found.is_plain else ""
            suggestions.append(found)
    for each in suggestions:
        # Where its file sets a key, apart from the stray itself, and where other cures do.
        taken = {
            path: origin.place.line
            for path, origin in origins.items()
            if origin.layer == each.stray.layer and not _is_within(each.stray, path, origin.place)
        }
        for other in suggestions:
            if other is not each and other.stray.layer == each.stray.layer:
                line = mistakes[other.stray.number].place.line * other.is_plain
                for path in other.settings:
                    taken = {path[: n + 1]: line for n in range(len(path))} | taken
        _add_implied(each, taken, build(Rules, layers.settings))
        _fault_in({path: each.settings[path] for path in each.implied if each.is_plain}, layers)
        each.fault = each.fault or _clash(each, taken, layers)
        mistakes[each.stray.number] = _told(each, mistakes, taken)
    return mistakes


def _after_the_layout(stray: Stray) -> bool:
    return remedy_for(stray.path[-1]) is not remedy_for("layout")


def _is_within(stray: Stray, path: KeyPath, place: Location) -> bool:
    entry = stray.entry
    if entry is None:
        return stray.path[: len(path)] == path
    return entry.name.place <= place <= (entry.value.end or entry.name.place)


def _suggestion(stray: Stray, rules: Rules, mistake: Mistake) -> _Suggestion | None:
    *section, word = stray.path
    is_own_name = section[:1] == ["powers"] or (section == ["patterns"] and not remedy_for(word))
    word = section[0] if is_own_name else word
    text, homes, remedy = _yaml_of(stray.value), homes_of(word), remedy_for(word)
    if isinstance(stray.value, Entries) and remedy is remedy_for("values") and not mistake.cure:
        return _Suggestion(stray, {("values",): text})
    if folded(word) in _NAMES_THE_PARENT and not section:
        is_known = isinstance(stray.value, Scalar) and locate.find(stray.value.text.strip())
        return _Suggestion(stray, {("extends",): text if is_known else "6card"}, bool(is_known))
    if remedy and not is_own_name and (meaning := remedy.read(_words_of(stray.value), rules)):
        # Inside another section, a word may well mean something else.
        is_plain = not section or any(key.startswith(section[0]) for key in meaning) or bool(homes)
        return _Suggestion(stray, _by_path(meaning), is_plain, remedy.is_played_to)
    if mistake.cure and (remedy is None or isinstance(stray.value, Entries)):
        return None
    if len(homes) == 1 and text and tuple(homes[0].split(".")) != stray.path and not remedy:
        return _Suggestion(stray, _by_path({homes[0]: text}))
    if remedy is None:
        return None
    example = remedy.example
    shown = remedy.read(example, rules) if isinstance(example, str) else example
    settings = _by_path(shown or {})
    if is_own_name and stray.path[1:]:
        settings = {(*stray.path[:2], *path[2:]): value for path, value in settings.items()}
    return _Suggestion(stray, settings, False, remedy.is_played_to, remedy.doubt)


def _by_path(meaning: Meaning) -> _Settings:
    return {tuple(key.split(".")): value for key, value in meaning.items()}


def _words_of(node: Node) -> str:
    text = node.text if isinstance(node, Scalar) else _yaml_of(node)
    return " ".join(plain_text(text).lower().split())


def _yaml_of(node: Node) -> str:
    if isinstance(node, Items):
        return f"[{', '.join(map(_yaml_of, node.items))}]"
    if isinstance(node, Entries):
        return "{" + ", ".join(f"{_yaml_of(k)}: {_yaml_of(v)}" for k, v in node.entries) + "}"
    text = node.text.strip()
    needs_quotes = node.quoted or not text.isprintable() or any(mark in text for mark in ",:[]{}#?")
    return printable(json.dumps(text, ensure_ascii=False)) if needs_quotes else text


def _fault_in(settings: _Settings, layers: Layers) -> str:
    """Add the settings to the layers, and return what is wrong with them, if anything."""
    before = len(layers.mistakes)
    for path, text in settings.items():
        if path != ("extends",):
            try:
                node = parse_tree([text], "")
            except UnreadableError as error:
                return error.mistakes[0].problem
            layers.add(nested(list(path), node, node.place))
    return next((each.problem for each in layers.mistakes[before:]), "")


def _add_implied(suggestion: _Suggestion, taken: Collection[KeyPath], rules: Rules) -> None:
    """What goes without saying, unless the file says otherwise."""
    settings = suggestion.settings
    implied: _Settings = {}
    if suggestion.is_played_to and ("game", "limit") in settings:
        length = "deals_each" if rules.game.deals_each else "holes"
        implied = {("game", key): "none" for key in ("holes", length) if getattr(rules.game, key)}
    names_joker = ("values", JOKER) in settings or JOKER in settings.get(("wild",), "")
    if names_joker and not rules.deck.jokers:
        implied = {("deck", "jokers"): "2"}
    suggestion.implied = [path for path in implied if path not in taken and path not in settings]
    suggestion.settings = {path: implied[path] for path in suggestion.implied} | settings


def _clash(suggestion: _Suggestion, taken: Mapping[KeyPath, int], layers: Layers) -> str:
    if not suggestion.is_plain:
        return ""
    for path in suggestion.settings:
        if taken.get(path):
            return f"{dotted(path)} is also set on line {taken[path]}"
    for conflict in conflicts(build(Rules, layers.settings)):
        if any(is_related(key, path) for key in conflict.keys for path in suggestion.settings):
            return conflict.problem
    return ""


def _retold(mistakes: list[Mistake], stray: Stray, advice: str) -> Mistake:
    return Mistake(mistakes[stray.number].place, f"{stray.problem} {advice}")


def _told(suggestion: _Suggestion, mistakes: list[Mistake], taken: Collection[KeyPath]) -> Mistake:
    stray, settings, entry = suggestion.stray, suggestion.settings, suggestion.stray.entry
    keys = [dotted(path) for path in settings if path not in suggestion.implied]
    if suggestion.fault:
        return _retold(mistakes, stray, f"That would be {listed(keys)}, but {suggestion.fault}")
    section = entry.path if entry else ()
    inside = {path: text for path, text in settings.items() if path[: len(section)] == section}
    in_place = _lines(inside, len(section), taken)
    added = _lines({path: settings[path] for path in settings if path not in inside}, 0, taken)
    *others, last = added + in_place
    moved = [each for each in homes_of(stray.path[-1]) if [each] == keys and "." in each]
    advice = [
        f"Did you mean {each}?"
        for each in moved
        if suggestion.is_plain and each != dotted(stray.path)
    ]
    advice += filter(None, [suggestion.doubt, "It goes outside this section." * (not in_place)])
    advice += [f"It needs the line '{each}' too." for each in others]
    advice += [f"{'Write' if suggestion.is_plain else 'For example, write'}: {last}"]
    mistake = _retold(mistakes, stray, " ".join(advice))
    if not (suggestion.is_plain and entry and entry.name.end and entry.value.end):
        return mistake
    between = ", " if entry.in_braces else "\n" + " " * (entry.name.place.column - 1)
    end = max(entry.name.end, entry.value.end)
    return mistake._replace(cure=Edit(entry.name.place, end, between.join(in_place), tuple(added)))


def _lines(settings: _Settings, depth: int, taken: Collection[KeyPath]) -> list[str]:
    """As they stand `depth` sections down. A section that is also written elsewhere gets dotted
    keys, which may recur."""
    lines = []
    for start in dict.fromkeys(path[: depth + 1] for path in settings):
        inner = {path: text for path, text in settings.items() if path[: depth + 1] == start}
        if start in settings:
            lines.append(f"{start[-1]}: {settings[start]}")
        elif start in taken:
            lines += [f"{start[-1]}.{line}" for line in _lines(inner, depth + 1, taken)]
        else:
            lines.append(f"{start[-1]}: {{{', '.join(_lines(inner, depth + 1, ()))}}}")
    return lines
