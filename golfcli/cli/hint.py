"""golf hint"""

import sys
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, is_interactive, print_json
from golfcli.cli.options import argument, option, seat_count
from golfcli.errors import InputError, PositionError
from golfcli.progress import Reporter
from golfcli.words import listed

if TYPE_CHECKING:
    from golfcli.coach.plans import Planner
    from golfcli.engine.variant import Variant
    from golfcli.positions.rebuild import Position
    from golfcli.positions.typed import TypedPosition

# Far more than any position has, even as indented JSON.
_MAX_LINES = 1_000_000


def hint(
    layouts: Annotated[
        list[str] | None,
        argument(
            "[LAYOUT]...", "One for each player in the order of play, yours first. Default: stdin."
        ),
    ] = None,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    discards: Annotated[
        str | None, option("--discards CARDS", "The pile, top last. The top alone will do.")
    ] = None,
    holding: Annotated[
        str | None, option("--holding CARD", "The card that you have just drawn.")
    ] = None,
    closer: options.Closer = None,
    players: Annotated[
        int | None, seat_count("Seats at the table. Those with no layout are taken as unseen.")
    ] = None,
    hole: Annotated[int | None, option("--hole N", "The number of this hole.", min=1)] = None,
    totals: Annotated[
        str | None, option("--totals N,N...", "The totals so far, yours first.")
    ] = None,
    turns: Annotated[
        str | None,
        option(
            "--turns N[,N...]",
            "The turns that each has had. Default: the fewest that the cards need.",
        ),
    ] = None,
    phase: Annotated[
        str | None,
        option(
            "--phase PHASE",
            "If you are in mid-turn: holding-taken, after-discard, power, snap or after-turn.",
        ),
    ] = None,
    on_turn: Annotated[
        str | None, option("--on-turn NAME", "At a chance to snap, whose turn it is.")
    ] = None,
    as_json: options.AsJson = False,
    plain: options.Plain = False,
) -> None:
    """Rank every move in a position from a real table.

    \b
    Examples:
      golf hint -r classic 'Me: 7 ? K / ? 9 ?' 'Bob: 3 9 ? / ? 9 ?' --discards '5S 4H'
      golf hint -r 4card '? ? / (Q) (2)' --holding A
      golf hint -r classic --json < turn.json

    ? is a face-down card, and (7) one that you have seen. Stdin has one layout a line, or one turn
    message of the bot protocol. On a terminal, golf asks for the rules and the position, and then
    for each card that you draw or flip.
    """
    from golfcli.engine.variant import Variant
    from golfcli.positions.typed import TypedPosition

    options.at_most_one(json=as_json, plain=plain)
    reporter = ConsoleReporter(animates=not plain)
    given = [line for each in layouts or [] for line in each.splitlines() if line.strip()]
    typed = TypedPosition(
        given, players, discards, holding, closer, hole, totals, turns, phase, on_turn
    )
    is_given = bool(given) and given != ["-"]
    if is_given or not is_interactive():
        variant = Variant(options.chosen_rules(rules, changes))
        read = _typed_position if is_given else _piped_position
        _advise(read(typed, variant, reporter), reporter, as_json, plain)
        return
    from golfcli.cli.hint_questions import TableTalk, ask_for_rules

    load = partial(options.chosen_rules, changes=changes)
    variant = Variant(ask_for_rules(load, plain) if rules is None else load(rules))
    talk = TableTalk(typed, variant, plain)
    asked: TypedPosition | None = talk.position()
    notes: Reporter = reporter
    while asked:
        # What is taken for granted is said once.
        position, notes = _typed_position(asked, variant, notes), Reporter()
        planner = _advise(position, reporter, as_json, plain)
        steps = planner.steps(planner.options[0])
        asked = None if as_json else talk.following(asked, position.view, steps)


def _advise(position: "Position", reporter: Reporter, as_json: bool, plain: bool) -> "Planner":
    from golfcli.bots.expert.cache import learned_model
    from golfcli.coach.plans import Planner, require_move

    view, variant = position.view, position.view.variant
    require_move(view)
    model = learned_model(variant, view.players, reporter)
    planner = Planner(model, view, position.names)
    if as_json:
        print_json({"moves": planner.hints()})
        return planner
    from golfcli.display.coaching import whole_turns
    from golfcli.display.screen import Screen
    from golfcli.table.board import Board

    screen = Screen(sentences=plain)
    board = Board(screen, view, position.names, card_names=position.card_names)
    screen.show([*board.position(), *whole_turns(screen, planner)])
    return planner


def _piped_position(typed: "TypedPosition", variant: "Variant", reporter: Reporter) -> "Position":
    import json

    from golfcli.notation.text import read_lines
    from golfcli.positions.rebuild import position_of
    from golfcli.records.reader import MAX_RECORD_LINE

    read = islice(read_lines(sys.stdin.buffer, MAX_RECORD_LINE), _MAX_LINES)
    typed.layouts = lines = [line for line in read if line.strip()]
    if not lines:
        raise InputError("there is no position. Give the layouts as arguments or on stdin.")
    if not lines[0].lstrip().startswith("{"):
        return _typed_position(typed, variant, reporter)
    if typed.options():
        raise InputError(
            f"a turn message states the whole position. Drop {listed(typed.options())}."
        )
    try:
        turn = json.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"stdin must hold one turn message and no more, as JSON: {error}"
        ) from None
    position = position_of(turn, variant)
    if turn.get("seat") is None:
        reporter.note("The message names no seat, so it is taken as seat 0's.")
    return position


def _typed_position(typed: "TypedPosition", variant: "Variant", reporter: Reporter) -> "Position":
    from golfcli.engine.phases import Phase
    from golfcli.positions.typed import read_position

    try:
        position = read_position(typed, variant)
    except PositionError as error:
        raise InputError(f"{error}. Give --{error.needs}." if error.needs else str(error)) from None
    view = position.view
    if missing := position.names[len(typed.layouts) :]:
        reporter.note(
            f"No layout was given for {listed(missing)}, whose cards are taken as unseen."
        )
    if typed.turns is None and not variant.procedure.closes_face_up:
        reporter.note(
            f"This is taken as your turn {view.turns_taken(0) + 1} of the hole. That bears on when "
            "to knock, so give --turns if it is later."
        )
    if typed.discards is None and view.phase() is Phase.TURN_START:
        reporter.note("No --discards were given, so the pile is taken as empty.")
    if typed.totals is not None:
        reporter.note(
            "Moves are ranked by this hole's points. Late in the last hole, the advice says if "
            "the totals favour another."
        )
    return position
