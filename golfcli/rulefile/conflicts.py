"""Mistakes that no single key shows: rules that contradict each other or cannot be played."""

from collections import Counter
from collections.abc import Collection, Iterator

from golfcli.engine.cards import JOKER, Pack
from golfcli.engine.rules import MAX_CARDS, MAX_CELLS, MAX_STEPS, Power, Rules
from golfcli.engine.seating import deck_shortage, fewest_players, player_counts
from golfcli.engine.steps import Step, is_trade
from golfcli.rulefile.layers import dotted
from golfcli.rulefile.nodes import GRID, Conflict, KeyPath
from golfcli.rulefile.pattern_conflicts import pattern_conflicts
from golfcli.words import counted, listed, quoted

_DECK = [("deck", name) for name in ("packs", "players_per_pack", "jokers", "cards")]
_FLIPS = [("setup", "flip"), ("setup", "flip_where"), *GRID]
_PLACES = {
    "any": "the layout",
    "one-column": "one column",
    "apart": "different columns",
    "one-per-row": "different rows",
}


def conflicts(rules: Rules) -> Iterator[Conflict]:
    yield from _ending(rules)
    yield from _game(rules)
    yield from _deck(rules)
    yield from _cards(rules)
    yield from _power_conflicts(rules)
    if not 2 <= rules.layout.cells <= MAX_CELLS:
        problem = f"a layout has 2 to {MAX_CELLS} cells, not {rules.layout.cells}"
        yield Conflict(GRID, problem)
        return
    if rules.layout.max_cards < rules.layout.cells:
        yield Conflict(
            [("layout", "max_cards"), *GRID],
            f"layout.max_cards is {rules.layout.max_cards}, but {rules.layout.cells} are dealt",
        )
    yield from _setup_conflicts(rules)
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
        ways = "a flip" if rules.turn.place == "as-replaced" else "a take or a flip"
        yield Conflict(
            [("turn", key) for key in ("take", "place", "flip_after_discard", "flip_instead")],
            f"a hole cannot be closed: no move turns a card face up, which leaves {hidden} face "
            f"down. Allow {ways}, or a knock with cards face down.",
        )


def _game(rules: Rules) -> Iterator[Conflict]:
    game, least, most = rules.game, rules.players.min, rules.players.max
    if game.teams and least <= most and not player_counts(rules):
        yield Conflict(
            [("game", "teams"), ("players", "max"), ("players", "min")],
            f"no number of players from {least} to {most} makes {game.teams} equal teams of two "
            f"or more. Set players.max to {game.teams * max(2, -(-least // game.teams))}.",
        )
    if game.at_limit == "out" and game.limit is None:
        yield Conflict(
            [("game", "at_limit"), ("game", "limit")],
            "game.at_limit is out, but there is no limit to reach. Give game.limit, such as 100.",
        )
    elif game.at_limit == "out" and game.count == "holes-won":
        yield Conflict(
            [("game", "at_limit"), ("game", "count")],
            "game.at_limit is out, which under holes-won would put the leader out. Count "
            "holes-lost, or let the limit end the game.",
        )
    elif game.holes_for(2) is None and game.limit is None:
        yield Conflict(
            [("game", "holes"), ("game", "limit"), ("game", "deals_each")],
            "the game cannot end. Give game.holes, game.deals_each or game.limit.",
        )


def _fewest_face_down(rules: Rules) -> int:
    turn = rules.turn
    lays_up = turn.place in ("face-up", "either") or (turn.take and turn.place != "as-replaced")
    turns_up = lays_up or turn.flip_after_discard != "never"
    trades = any(is_trade(Step(step)) for power in rules.powers.values() for step in power.do)
    if (
        turns_up
        or turn.flip_instead
        or rules.snap.cards != "never"
        or (trades and rules.setup.flip)
    ):
        return 0
    dealt = rules.layout.cells - rules.setup.flip
    # After a right claim, the new card lies as one of the claimed cards did.
    claims_up = turn.place == "as-replaced" and rules.setup.flip
    return min(0 if claims_up else 1, dealt) if rules.resizes_layouts else dealt


def _most_face_down_to_close(rules: Rules) -> int:
    if rules.end.knock == "never":
        return 0
    return MAX_CELLS if rules.end.knock_max_hidden is None else rules.end.knock_max_hidden


def _deck(rules: Rules) -> Iterator[Conflict]:
    least, most = rules.players.min, rules.players.max
    fewest = fewest_players(rules, least)
    if least > most:
        problem = f"players.min is {least}, which is above players.max, {most}"
        yield Conflict([("players", "min"), ("players", "max")], problem)
    cards = Pack(rules.deck).size * rules.deck.packs_for(most)
    if cards > MAX_CARDS:
        problem = f"{most} players would use {cards:,} cards; the limit is {MAX_CARDS:,} in play"
        yield Conflict([*_DECK, ("players", "max")], problem)
    elif rules.layout.cells <= MAX_CELLS and (shortage := deck_shortage(rules, fewest)):
        yield Conflict([*_DECK, ("players", "min"), ("game", "teams"), *GRID], shortage)


def _named_cards(rules: Rules) -> Iterator[tuple[KeyPath, tuple[str, ...]]]:
    """Each key that names cards, with those cards."""
    yield ("values",), tuple(rules.values)
    yield ("wild",), rules.wild
    yield ("setup", "discard_except"), rules.setup.discard_except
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


def _power_conflicts(rules: Rules) -> Iterator[Conflict]:
    for name, power in rules.powers.items():
        for key, problem in _faults(power):
            keys = [("powers", name, key), ("powers", name)]
            yield Conflict(keys, f"the power {quoted(name)} {problem}")
    yield from _shared_cards(rules)


def _faults(power: Power) -> Iterator[tuple[str, str]]:
    steps = [Step(each) for each in power.do]
    if not power.cards:
        yield "cards", "needs cards, as in cards: [7, 8]"
    if not steps:
        yield "do", "needs steps, as in do: [look-own]"
    if len(steps) > MAX_STEPS:
        yield "do", f"has {len(steps)} steps; the limit is {MAX_STEPS}"
    if any(map(is_trade, steps[:-1])):
        yield "do", "has a step after its trade, but a trade can only be the last step"
    if Step.DRAW in steps and len(set(steps)) > 1:
        yield "do", "mixes draw with other steps, but draw goes only with draw"


def _shared_cards(rules: Rules) -> Iterator[Conflict]:
    pack = Pack(rules.deck)
    # For each card, the first power that has it and what that power calls it.
    owners: dict[int, tuple[str, str]] = {}
    for name, power in rules.powers.items():
        for called in power.cards:
            claims = [owners.setdefault(card, (name, called)) for card in pack.called(called)]
            for other, as_other in sorted({claim for claim in claims if claim[0] != name}):
                yield Conflict(
                    [("powers", name, "cards", called), ("powers", other, "cards", as_other)],
                    f"the card {max(called, as_other, key=len)} has two powers, {quoted(other)} "
                    f"and {quoted(name)}. A card may have only one.",
                )


def _setup_conflicts(rules: Rules) -> Iterator[Conflict]:
    setup = rules.setup
    if setup.first == "matches-discard" and not setup.discard:
        yield Conflict(
            [("setup", "first"), ("setup", "discard")],
            "setup.first is matches-discard, but there is no card to match: with setup.discard "
            "off, the discard pile starts empty",
        )
    if setup.when == "first-turn" and setup.first_depends_on_cards:
        yield Conflict(
            [("setup", "when"), ("setup", "first")],
            f"setup.first is {setup.first}, which goes by the face-up cards, but with setup.when "
            "first-turn none is up yet. Choose another setup.first, such as left-of-dealer.",
        )
    if bad_lists := list(_cell_lists(rules)):
        yield from bad_lists
        return
    every_cell = range(1, rules.layout.cells + 1)
    if setup.flip > (room := _most_flips_among(every_cell, rules)):
        where = setup.flip_where
        place = _PLACES[where] if isinstance(where, str) else "the cells of setup.flip_where"
        problem = f"setup.flip is {setup.flip}, but only {room} can be turned up in {place}"
        yield Conflict(_FLIPS, problem)
        return
    cells = every_cell if isinstance(setup.peek_where, str) else setup.peek_where
    flipped = (
        0 if setup.peek_where == "nearest" else min(setup.flip, _most_flips_among(cells, rules))
    )
    if setup.peek > (unseen := len(cells) - flipped):
        left = f"a player has only {unseen} to peek at"
        if flipped and cells is not every_cell:
            left = f"the flips could leave only {unseen} of cells {listed(cells)} to peek at"
        keys = [("setup", "peek"), ("setup", "peek_where"), *_FLIPS]
        yield Conflict(keys, f"setup.peek is {setup.peek}, but {left}")


def _cell_lists(rules: Rules) -> Iterator[Conflict]:
    count = rules.layout.cells
    for key in "flip_where", "peek_where":
        cells = getattr(rules.setup, key)
        if isinstance(cells, str):
            continue
        if len(set(cells)) < len(cells):
            yield Conflict([("setup", key)], f"setup.{key} names a cell twice")
        if max(cells, default=0) > count:
            problem = f"setup.{key} names cell {max(cells)}, but the cells are 1 to {count}"
            yield Conflict([("setup", key), *GRID], problem)


def _most_flips_among(cells: Collection[int], rules: Rules) -> int:
    """How many of these cells `flip_where` would let one player turn up."""
    where, width = rules.setup.flip_where, rules.layout.columns
    by_column = Counter((cell - 1) % width for cell in cells)
    if not isinstance(where, str):
        return len(set(cells) & set(where))
    return {
        "any": len(cells),
        "one-column": max(by_column.values(), default=0),
        "apart": len(by_column),
        "one-per-row": len({(cell - 1) // width for cell in cells}),
    }[where]
