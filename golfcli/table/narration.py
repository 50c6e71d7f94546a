"""A turn, or the end of a hole, in words."""

from rich.text import Text

from golfcli.display import scores
from golfcli.display.cards import Size, draw_panels
from golfcli.display.screen import Lines, Screen
from golfcli.engine import moves
from golfcli.engine.game import GameState
from golfcli.engine.rules import MAX_HOLES
from golfcli.table.journal import Entry, HoleResult, Step
from golfcli.words import listed


def told(screen: Screen, game: GameState, entry: Entry, name: str, with_secrets: bool) -> Text:
    """One entry as a sentence. Without secrets, it names only the cards that all have seen."""
    made = [moves.kind_of(step.move) for step in entry.steps]
    keeps_secret = (
        game.hole.procedure.places_face_down and moves.DRAW in made and moves.SWAP in made
    )
    phrases = []
    for index, step in enumerate(entry.steps):
        kind = moves.kind_of(step.move)
        is_secret = kind == moves.PEEK or (kind == moves.DRAW and keeps_secret)
        card = Text("a card") if is_secret and not with_secrets else screen.card(step.card)
        if kind != moves.PASS:
            phrases.append(_phrase(step, card, is_repeat=bool(index) and made[index - 1] == kind))
    if entry.removed:
        phrases.append(Text(f"cleared cells {listed(cell + 1 for cell in entry.removed)}"))
    if entry.closes:
        phrases.append(Text("closed the hole", "bold"))
    *first, last = phrases
    joined = Text(", ").join(first) + " and " + last if first else last
    return Text.assemble((name, "bold"), " ", joined, ".")


def _phrase(step: Step, card: Text, is_repeat: bool) -> Text:
    cell = moves.cell_of(step.move) + 1
    template = {
        moves.DRAW: "reshuffled the discards, drew {}" if step.after_reshuffle else "drew {}",
        moves.TAKE: "took {}",
        moves.SWAP: f"swapped it for {{}} in cell {cell}",
        moves.SWAP_UP: f"swapped it face up for {{}} in cell {cell}",
        moves.DISCARD: "discarded it",
        moves.FLIP: f"flipped {{}} in cell {cell}",
        moves.PEEK: f"peeked at {{}} in cell {cell}",
        moves.KNOCK: "knocked",
    }[moves.kind_of(step.move)]
    parts = template.split("{}")
    return card.join(map(Text, ["", *parts[1:]] if is_repeat else parts))


def hole_result(
    screen: Screen, game: GameState, number: int, result: HoleResult, size: Size = Size.FULL
) -> Lines:
    if result.closer != moves.NOBODY:
        ending = f"{result.explanations[result.closer].name} closed it."
    else:
        ending = (
            "Nobody closed before the turn limit."
            if result.hit_turn_limit
            else "The stock ran out."
        )
    panels = [scores.panel_of(each, game.variant.columns) for each in result.explanations]
    return [
        *screen.wrapped(Text.assemble((f"Hole {number} is over.", "bold"), f" {ending}")),
        *draw_panels(screen, panels, size),
        *(line for each in result.explanations for line in scores.summed(screen, each)),
    ]


def game_result(screen: Screen, game: GameState, standings: scores.Standings, undos: int) -> Lines:
    notes = []
    if game.scorecard.stopped_at_max_holes():
        notes.append(f"No game goes past {MAX_HOLES:,} holes, so this one ends here.")
    if undos:
        notes.append(f"Undo was used {'once' if undos == 1 else f'{undos} times'}.")
    verdict = Text(f"Game over. {scores.verdict(standings)}", "bold")
    return screen.wrapped(Text(" ").join([verdict, *map(Text, notes)]))
