"""Loading rules, and scoring a layout under them."""

from collections.abc import Mapping, Sequence

from golfcli.api.arguments import RulesLike, rules_from, variant_from
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.notation import protocol
from golfcli.notation.explanation import Explanation
from golfcli.notation.layouts import read_layouts
from golfcli.notation.rules import rules_data
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load
from golfcli.scoring.typed_scorer import TypedScorer


def load_rules(name: RulesLike = None, changes: Mapping[str, object] | None = None) -> Rules:
    """Load a rule set by name or path, or from a mapping such as the protocol's `rules`.

    `changes` acts as one more file: `{"values.K": 0}`.
    """
    return load(rules_data(name) if isinstance(name, Rules) else name, [changes] if changes else [])


def card_values(rules: RulesLike = None) -> dict[str, int]:
    """The points of every card in the pack, by the name that a `Turn` gives it."""
    return protocol.card_values(variant_from(rules))


def explain(layout: str | Sequence[str], rules: RulesLike = None) -> Explanation:
    """One layout's score with its matches. The layout is text as for `golf score`, or cards."""
    resolved, quiet = rules_from(rules), Reporter()
    text = layout if isinstance(layout, str) else ", ".join(layout)
    layouts = list(read_layouts(text.splitlines(), resolved, quiet.note))
    if len(layouts) != 1:
        raise InputError(f"expected one layout, but found {len(layouts)}")
    return TypedScorer(resolved, quiet.warn).explained(layouts[0])


def score(layout: str | Sequence[str], rules: RulesLike = None) -> int:
    """One layout's total."""
    return explain(layout, rules).total
