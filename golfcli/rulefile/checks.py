"""Mistakes that no single key shows: rules that contradict each other or cannot be played."""

from collections.abc import Iterator

from golfcli.engine.cards import JOKER, Pack
from golfcli.engine.rules import MAX_CARDS, MAX_CELLS, Rules
from golfcli.engine.seating import deck_shortage
from golfcli.engine.steps import Step, is_trade
from golfcli.rulefile.conflict import GRID, Conflict
from golfcli.rulefile.layers import KeyPath, dotted
from golfcli.rulefile.pattern_checks import pattern_conflicts
from golfcli.rulefile.power_checks import power_conflicts
from golfcli.rulefile.setup_checks import setup_conflicts
from golfcli.words import counted, listed

_DECK = [("deck", name) for name in ("packs", "players_per_pack", "jokers", "cards")]


def conflicts(rules: Rules) -> Iterator[Conflict]:
    yield from _ending(rules)
    yield from _deck(rules)
    yield from _cards(rules)
    yield from power_conflicts(rules)
    if not 2 <= rules.layout.cells <= MAX_CELLS:
        problem = f"a layout has 2 to {MAX_CELLS} cells, not {rules.layout.cells}"
        yield Conflict(GRID, problem)
        return
    yield from setup_conflicts(rules)
    yield from pattern_conflicts(rules)


def _ending(rules: Rules) -> Iterator[Conflict]:
    end = rules.end
    if not end.all_face_up and end.knock == "never":
        yield Conflict(
            [("end", "all_face_up"), ("end", "knock")],
            "a hole cannot be closed. Allow a knock with end.knock, or turn end.all_face_up on.",
        )
    elif not end.all_face_up and end.knock_from_turn > end.turn_limit:
        yield Conflict(
            [("end", "knock_from_turn"), ("end", "turn_limit"), ("end", "all_face_up")],
            f"a hole cannot be closed: end.knock_from_turn is {end.knock_from_turn}, but "
            f"end.turn_limit ends it after {counted(end.turn_limit, 'turn')} each",
        )
    elif (hidden := _fewest_face_down(rules)) > _most_face_down_to_close(rules):
        yield Conflict(
            [("turn", key) for key in ("take", "place", "flip_after_discard", "flip_instead")],
            f"a hole cannot be closed: no move turns a card face up, which leaves {hidden} face "
            "down. Allow a take or a flip, or a knock with cards face down.",
        )
    if rules.game.holes_for(2) is None and rules.game.limit is None:
        yield Conflict(
            [("game", "holes"), ("game", "limit"), ("game", "deals_each")],
            "the game cannot end. Give game.holes, game.deals_each or game.limit.",
        )


def _fewest_face_down(rules: Rules) -> int:
    turn = rules.turn
    turns_up = turn.place != "face-down" or turn.take or turn.flip_after_discard != "never"
    trades = any(is_trade(Step(step)) for power in rules.powers.values() for step in power.do)
    if (
        turns_up
        or turn.flip_instead
        or rules.snap.cards != "never"
        or (trades and rules.setup.flip)
    ):
        return 0
    dealt = rules.layout.cells - rules.setup.flip
    return min(1, dealt) if rules.resizes_layouts else dealt


def _most_face_down_to_close(rules: Rules) -> int:
    if rules.end.knock == "never":
        return 0
    return MAX_CELLS if rules.end.knock_max_hidden is None else rules.end.knock_max_hidden


def _deck(rules: Rules) -> Iterator[Conflict]:
    least, most = rules.players.min, rules.players.max
    if least > most:
        problem = f"players.min is {least}, which is above players.max, {most}"
        yield Conflict([("players", "min"), ("players", "max")], problem)
    cards = Pack(rules.deck).size * rules.deck.packs_for(most)
    if cards > MAX_CARDS:
        problem = f"{most} players would use {cards:,} cards; the limit is {MAX_CARDS:,} in play"
        yield Conflict([*_DECK, ("players", "max")], problem)
    elif rules.layout.cells <= MAX_CELLS and (shortage := deck_shortage(rules, least)):
        yield Conflict([*_DECK, ("players", "min"), *GRID], shortage)


def _named_cards(rules: Rules) -> Iterator[tuple[KeyPath, tuple[str, ...]]]:
    """Each key that names cards, with those cards."""
    yield ("values",), tuple(rules.values)
    yield ("wild",), rules.wild
    yield ("turn", "take_except"), rules.turn.take_except
    yield ("end", "redraw"), rules.end.redraw
    for name, power in rules.powers.items():
        yield ("powers", name, "cards"), power.cards
    for name, pattern in rules.patterns.items():
        yield ("patterns", name, "only"), pattern.only
        yield ("patterns", name, "except"), pattern.except_
        yield ("patterns", name, "cards"), pattern.cards


def _cards(rules: Rules) -> Iterator[Conflict]:
    pack = Pack(rules.deck)
    for path, cards in _named_cards(rules):
        for card in set(cards) - pack.aliases:
            if card != JOKER:
                holds = "A, 2 to 10, J, Q and K" if pack.has_suits else listed(pack.ranks[:20])
                problem = f"the pack cannot hold the card {card}. Its ranks are {holds}."
                yield Conflict([(*path, card), ("deck", "cards")], problem)
            elif path[-1] not in ("values", "only", "except"):
                use = "are wild" if path == ("wild",) else f"are named in {dotted(path)}"
                problem = f"jokers {use}, but the pack has none. Set deck.jokers."
                yield Conflict([(*path, card), ("deck", "jokers")], problem)
