"""golf drill"""

from itertools import islice
from typing import TYPE_CHECKING, Annotated

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, print_json
from golfcli.cli.options import option
from golfcli.errors import InputError
from golfcli.words import as_sentence, counted, printable

if TYPE_CHECKING:
    from golfcli.bots.expert.model import Model
    from golfcli.engine.rules import Rules


def drill(
    name: options.Person = None,
    rules: Annotated[
        str | None,
        option("--rules -r RULES", "Only under these rules. Puzzles: $GOLF_RULES, else 6card."),
    ] = None,
    count: Annotated[int, option("--count N", "Positions to practise.", min=1, max=1000)] = 10,
    kind: Annotated[
        str | None, option("--kind KIND", "Only one kind of mistake, such as missed-match.")
    ] = None,
    new: Annotated[bool, option("--new", "Fresh puzzles, even if mistakes are due.")] = False,
    seed: options.Seed = None,
    as_json: Annotated[bool, option("--json", "List the positions, and ask nothing.")] = False,
    plain: options.Plain = False,
) -> None:
    """Practise on your own mistakes, or on fresh puzzles.

    \b
    Examples:
      golf drill
      golf drill Ann --kind missed-match
      golf drill --new --rules cambio --count 5

    A position that you miss comes back next time, and one that you solve after ever more days.
    With none due, golf makes puzzles. A pipe gives one move a line.
    """
    from golfcli.bots.expert.cache import learned_model
    from golfcli.coach.mistakes import kind_called
    from golfcli.engine.rng import fresh_seed
    from golfcli.engine.seating import fewest_players
    from golfcli.engine.variant import Variant
    from golfcli.files import locked
    from golfcli.history.career import Career
    from golfcli.history.drills import due_drills, fresh_drills
    from golfcli.history.schedule import Schedule
    from golfcli.history.selection import Selection

    options.at_most_one(json=as_json, plain=plain)
    reporter = ConsoleReporter(animates=not plain)
    only = None if kind is None else kind_called(kind)
    career, selection = Career(name, "golf drill", reporter), Selection(None, None, rules)
    if career.doubt:
        reporter.note(as_sentence(career.doubt))

    def model_for(rules: "Rules", players: int) -> "Model":
        variant = Variant(rules)
        return learned_model(variant, players, reporter)

    schedule, drills = Schedule(career.name), []
    if not new:
        games = career.appearances(selection, only_finished=False)
        drills = list(islice(due_drills(career.name, games, schedule, selection, only), count))
    if not drills:
        chosen = options.chosen_rules(rules, None)
        players, seed = fewest_players(chosen), fresh_seed() if seed is None else seed
        fresh = fresh_drills(career.name, model_for(chosen, players), players, seed, only)
        drills = list(islice(fresh, count))
        such = f"{'such ' * bool(only)}puzzle"
        if not drills:
            raise InputError(
                f"golf found no {such} in {printable(chosen.name)}: no position where one move is "
                "clearly better than the natural one. Try other --rules."
            )
        if len(drills) < count:
            reporter.note(f"golf found only {counted(len(drills), such)}.")
    if as_json:
        print_json([each.as_data() for each in drills])
        return
    from golfcli.cli.drill_questions import practise

    with locked(schedule.path):
        # It is read again under the lock, so that no other golf's answers are written over.
        practise(drills, Schedule(career.name), model_for, plain)
