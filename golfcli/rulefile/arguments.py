"""Resolved rules as `--rules` and `--set`, for a command that must work without their file."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import is_dataclass

from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.rulefile import locate
from golfcli.rulefile.differences import changed_keys
from golfcli.rulefile.loader import load
from golfcli.rulefile.writer import flow_yaml


def rule_arguments(rules: Rules) -> list[str]:
    """From the rule set of the same name, or from a built-in if that is shorter."""
    choices = []
    for name in dict.fromkeys([rules.name, *locate.known_names()]):
        with suppress(InputError):
            settings = _settings(load(name), rules)
            if _plays_the_same(load(name, settings), rules):
                arguments = ["-r", name, *(word for each in settings for word in ("--set", each))]
                if not settings:
                    return arguments
                choices.append(arguments)
    if not choices:
        raise InputError("these rules cannot be written as options. Use --rules with their file.")
    return min(choices, key=len)


def _settings(parent: Rules, rules: Rules) -> list[str]:
    settings = []
    for key, value in changed_keys(parent, rules).items():
        # A pattern's name could have a dot in it, so only a section's keys are dotted.
        if is_dataclass(getattr(rules, key)) and isinstance(value, Mapping):
            settings += [f"{key}.{inner}={flow_yaml(item)}" for inner, item in value.items()]
        else:
            settings.append(f"{key}={flow_yaml(value)}")
    return settings


def _plays_the_same(one: Rules, other: Rules) -> bool:
    return not changed_keys(one, other) and list(one.patterns) == list(other.patterns)
