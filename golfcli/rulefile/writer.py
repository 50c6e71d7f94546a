"""Rules as YAML text that a person can go on editing."""

import textwrap
from collections.abc import Mapping
from typing import Any

import yaml

from golfcli.engine.keys import Section, key_called
from golfcli.engine.rules import LABELS, Rules
from golfcli.notation.rules import rules_data
from golfcli.rulefile.differences import changed_keys
from golfcli.rulefile.prose import pattern_sentence, power_sentence, sentence
from golfcli.words import printable


def resolved_yaml(rules: Rules) -> str:
    """Every key, with nothing left to inherit."""
    return _commented(rules_data(rules), rules, with_comments=False)


def house_rule_file(rules: Rules, parent: Rules, extends: str) -> str:
    """A short commented file with only what differs from its parent."""
    data = {key: rules_data(rules)[key] for key in LABELS} | {"extends": extends}
    data = {key: value for key, value in data.items() if value} | changed_keys(parent, rules)
    heading = _comment(f"House rules: whatever is not set here is as in {extends}.", "")
    return heading + _commented(data, rules, with_comments=True)


def _commented(data: Mapping[str, Any], rules: Rules, with_comments: bool) -> str:
    text = ""
    for name, value in data.items():
        if isinstance(value, Mapping) and value:
            text += f"{name}:\n"
            for inner, item in value.items():
                if with_comments:
                    text += _comment(_explanation(rules, name, inner), "  ")
                text += f"  {flow_yaml(inner, is_key=True)}: {flow_yaml(item)}\n"
        else:
            text += f"{name}: {flow_yaml(value)}\n"
    return text


def _explanation(rules: Rules, name: str, inner: str) -> str:
    if name == "patterns" and inner in rules.patterns:
        return pattern_sentence(rules.patterns[inner])
    if name == "powers" and inner in rules.powers:
        return power_sentence(rules.powers[inner])
    return (
        sentence(rules, name, inner)
        if isinstance(key_called(Rules, name).value_type, Section)
        else ""
    )


def _comment(text: str, indent: str) -> str:
    return "".join(f"{indent}# {line}\n" for line in textwrap.wrap(printable(text), 96))


def flow_yaml(value: Any, is_key: bool = False) -> str:
    if value is None:
        return "none"
    if isinstance(value, Mapping):
        entries = (
            f"{flow_yaml(key, is_key=True)}: {flow_yaml(item)}" for key, item in value.items()
        )
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(flow_yaml(item, is_key=True) for item in value) + "]"
    if is_key and str(value).removeprefix("-").isdigit():
        return str(value)
    style = '"' if isinstance(value, str) and _needs_quotes(value) else None
    listed = yaml.safe_dump(
        [value], default_flow_style=True, default_style=style, allow_unicode=True, width=1 << 30
    )
    return listed.strip()[1:-1]


def _needs_quotes(text: str) -> bool:
    return text.lower() == "none" or not text.isprintable()
