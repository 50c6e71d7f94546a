"""Loading rules, and scoring a layout under them."""

import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache

from golfcli.api.arguments import RulesLike, variant_from
from golfcli.engine.rules import Rules
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation import protocol
from golfcli.notation.explanation import Explanation
from golfcli.notation.layouts import plain_layout, read_layouts
from golfcli.notation.rules import rules_data
from golfcli.notation.typed import TypedLayout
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
    scorer = _scorer_for(variant_from(rules), threading.get_ident())
    return scorer.explained(_only_layout(layout, scorer.rules))


def score(layout: str | Sequence[str], rules: RulesLike = None) -> int:
    """One layout's total."""
    scorer = _scorer_for(variant_from(rules), threading.get_ident())
    return scorer.total(_only_layout(layout, scorer.rules))


@lru_cache(maxsize=32)
def _scorer_for(variant: Variant, thread: int) -> TypedScorer:
    return TypedScorer(variant.rules, Reporter().warn)


def _only_layout(layout: str | Sequence[str], rules: Rules) -> TypedLayout:
    text = layout if isinstance(layout, str) else ", ".join(layout)
    if plain := plain_layout(text, rules):
        return plain
    layouts = list(read_layouts(text.splitlines(), rules, Reporter().note))
    if len(layouts) != 1:
        raise InputError(f"expected one layout, but found {len(layouts)}")
    return layouts[0]
