"""What can be typed at a sheet."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from golfcli.display.screen import definitions
from golfcli.engine.bits import mask_of
from golfcli.engine.changes import check_join, check_leave, check_length, check_stop
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.seating import check_player_count
from golfcli.errors import InputError
from golfcli.files import typed_path
from golfcli.notation.changes import name_and_number, old_and_new, typed_length
from golfcli.notation.dates import typed_date
from golfcli.notation.labels import card_count
from golfcli.notation.named_cards import mark_names
from golfcli.sheet.card import card
from golfcli.sheet.hole_editor import HoleEditor
from golfcli.sheet.model import Deal, Player, Sheet
from golfcli.sheet.names import check_new_name
from golfcli.sheet.open_sheet import OpenSheet
from golfcli.sheet.tally import Tally, ended
from golfcli.table.registry import Registry, first_word, nothing_more
from golfcli.words import name_key, printable, quoted, suggestion

SHEET_COMMANDS = Registry[OpenSheet](
    {"?": "help", "exit": "quit", "scores": "card", "hole": "fix", "correct": "fix"}
)
ENTRIES = {
    "12": "The next player's total, before any closer's rule. A sum such as 10+2 will do.",
    "Ann 12": "A player's total. Add 'gives 10' for points for opponents, or 'closed'.",
    "Ann: 3 Q 9 / 2 K A": "A player's layout, written as for golf score.",
    "12 7": "Everyone's totals, in order.",
    "Ann -": "A player sits the hole out, and is charged its highest score.",
}
# What follows these is a new name or a file's, in which a # is no comment.
_TAKE_NEW_NAMES = ("join", "rename", "export")
_TAKE_NOTHING = ("undo", "end", "again", "card", "quit")


def run(keeper: OpenSheet, line: str) -> None:
    """Take one line. A bad one changes nothing."""
    if first_word(line)[0].lower() in _TAKE_NEW_NAMES:
        line = re.sub(r"\s#(\s.*)?$", "", line).strip()
    elif not (line := keeper.names.without_comment(line)):
        return
    word, rest = first_word(line)
    command = SHEET_COMMANDS.exactly(word)
    enter = partial(_enter, keeper, line)
    if command is None:
        try:
            keeper.edit(None, enter)
        except InputError:
            _refuse_unknown_word(keeper, line)
            raise
    elif not _enter_for_namesake(keeper, line, None, enter):
        if command.name in _TAKE_NOTHING:
            nothing_more(command.name, rest)
        command.run(keeper, rest)


def _enter_for_namesake(
    keeper: OpenSheet, line: str, number: int | None, enter: Callable[[HoleEditor], None]
) -> bool:
    """A player may have a command's name. False means that the line is the command after all."""
    name, rest = keeper.names.leading(line), first_word(line)[1]
    if name is None or keeper.names.find(rest) is not None:
        return False
    try:
        keeper.edit(number, enter)
    except InputError:
        if name in keeper.sheet.names and not name.islower():
            raise
        return False
    return True


def _enter(keeper: OpenSheet, line: str, editor: HoleEditor) -> None:
    if keeper.tally.waiting_for(editor.number):
        editor.read(line)
        return
    # Only the closer is missing, so anything else would overwrite this hole by accident.
    try:
        editor.read_closer(line)
    except InputError:
        raise InputError(
            "first say who closed this hole: 'closer NAME' or 'closer nobody'"
        ) from None


def _refuse_unknown_word(keeper: OpenSheet, line: str) -> None:
    """A first word that is no name and begins no cards is answered as a command."""
    word, rest = first_word(line)
    names, deck = keeper.names, keeper.sheet.rules.deck
    if not word.isalpha() or ":" in line or names.leading(line) or names.find(word) is not None:
        return
    hint = suggestion(word, [*SHEET_COMMANDS.commands, *keeper.sheet.names])
    first, after = (card_count(mark_names(text, deck)) for text in (line.split()[0], rest))
    if first or (after > 1 and not hint):
        return
    if word.lower() == "save":
        hint = " Every entry is saved, and 'export FILE' writes a copy."
    raise InputError(f"{quoted(word)} is not a command or a player.{hint} Type help for the list.")


@SHEET_COMMANDS.command("closer NAME")
def _closer(keeper: OpenSheet, rest: str) -> None:
    """Say who closed the hole, or nobody."""
    sheet, number = keeper.sheet, keeper.tally.open_hole
    # Where the rules do not wait for a closer, the hole is already complete when it is named.
    is_afterthought = (
        number > 1 and not sheet.hole(number).entries and sheet.hole(number - 1).closer is None
    )
    keeper.edit(number - 1 if is_afterthought else None, lambda editor: editor.read_closer(rest))


@SHEET_COMMANDS.command("totals N...")
def _totals(keeper: OpenSheet, rest: str) -> None:
    """Everyone's totals, where they could be taken for a layout."""
    keeper.edit(None, lambda editor: editor.read_totals(rest))


@SHEET_COMMANDS.command("fix HOLE ENTRY")
def _fix(keeper: OpenSheet, rest: str) -> None:
    """Correct any hole, as in 'fix 2 Ann 14' or 'fix 2 closer Bob'."""
    number, entry = _hole_and_entry(keeper, rest)
    word, after = first_word(entry)
    read = {"closer": HoleEditor.read_closer, "totals": HoleEditor.read_totals}.get(word.lower())
    enter = partial(HoleEditor.read, line=entry)
    if read is None:
        keeper.edit(number, enter)
    elif not _enter_for_namesake(keeper, entry, number, enter):
        keeper.edit(number, lambda editor: read(editor, after))


def _hole_and_entry(keeper: OpenSheet, text: str) -> tuple[int, str]:
    """From `2 Ann 14`, `Ann 2 14` or `closer 2 Bob`. The word `hole` may go before the number."""
    first = keeper.names.leading(text) or re.split(r"[\s:,]", text)[0]
    hole_then_rest = re.compile(r"(?:hole +)?(\d{1,9})[\s:,]+(.+)", re.IGNORECASE)
    if found := hole_then_rest.fullmatch(text):
        return int(found[1]), found[2]
    if found := hole_then_rest.fullmatch(text[len(first) :].lstrip(" :,")):
        is_name = keeper.names.leading(text) or first.lower() not in ("closer", "totals")
        return int(found[1]), f"{first}{':' * bool(is_name)} {found[2]}"
    raise InputError("say which hole and what it should be, as in 'fix 2 Ann 14'")


@SHEET_COMMANDS.command("undo")
def _undo(keeper: OpenSheet, rest: str) -> None:
    """Take back the last change."""
    keeper.undo()


@SHEET_COMMANDS.command("join NAME [TOTAL] [after NAME]")
def _join(keeper: OpenSheet, rest: str) -> None:
    """Add a player, who starts from TOTAL, or else is charged for the holes so far."""
    keeper.require_running()
    check_join(keeper.tally.card)
    sheet, number = keeper.sheet, keeper.tally.open_hole
    number += not keeper.tally.waiting_for()
    if sheet.holes and sheet.rules.game.deals_each:
        # It counts the players at the start.
        sheet = replace(sheet, length=sheet.planned_holes)
    rest, place = _with_place(keeper, rest)
    name, start = name_and_number(rest)
    gone = [name_key(each.name) if each.last_hole is not None else None for each in sheet.players]
    if name_key(name) in gone:
        seat = gone.index(name_key(name))
        if place is not None:
            raise InputError(f"{printable(name)} has a seat already, and comes back to it")
        if start is not None:
            raise InputError(f"{printable(name)} has a total already. handicap can change it.")
        player = replace(sheet.players[seat], last_hole=None)
    else:
        check_new_name(name, sheet.names)
        seat, player = len(sheet.players), Player(name)
        if start is not None:
            player = Player(name, start=start, first_hole=number)
    sheet = sheet.with_player(seat, player).with_missed_holes(seat, number)
    sheet.check_seating(number)
    keeper.change(sheet if place is None else sheet.with_seat_moved(seat, place))
    total = keeper.tally.totals[seat if place is None else place]
    keeper.reporter.note(f"{printable(player.name)} joins at hole {number}, with {total}.")


def _with_place(keeper: OpenSheet, text: str) -> tuple[str, int | None]:
    """The text without its `after NAME` or `before NAME`, and the seat that this means."""
    found = re.fullmatch(r"""("[^"]*".*?|[^"].*?),? +(after|before) +(.+)""", text, re.IGNORECASE)
    if not found:
        return text, None
    is_whole_name = keeper.names.find(found[3]) is not None
    neighbour, total = (found[3], None) if is_whole_name else name_and_number(found[3])
    rest = found[1] if total is None else f"{found[1]} {total}"
    return rest, keeper.names.seat(neighbour) + (found[2].lower() == "after")


@SHEET_COMMANDS.command("leave NAME")
def _leave(keeper: OpenSheet, rest: str) -> None:
    """A player goes. Their total stays as it is, and they cannot win."""
    keeper.require_running()
    sheet, number, seat = keeper.sheet, keeper.tally.open_hole, keeper.names.seat(rest)
    player = sheet.players[seat]
    check_leave(_after_leavers(keeper.tally), seat, printable(player.name))
    started = enumerate(sheet.holes[number - 1 :], number)
    played = [at for at, hole in started if hole.entries.get(seat) or hole.closer == seat]
    last_hole = max(played, default=number - 1)
    keeper.change(sheet.with_player(seat, replace(player, last_hole=last_hole)))


def _after_leavers(tally: Tally) -> Scorecard:
    """The card as it will be once those who finish the open hole before they go have gone."""
    card = Scorecard(tally.sheet.rules, tally.card.players)
    card.copy_from(tally.card)
    card.left |= mask_of(at for at, each in enumerate(tally.sheet.players) if each.last_hole)
    return card


@SHEET_COMMANDS.command("rename OLD NEW")
def _rename(keeper: OpenSheet, rest: str) -> None:
    """Give a player another name."""
    old, name = old_and_new(rest, keeper.names.leading(rest) or "")
    sheet, seat = keeper.sheet, keeper.names.seat(old)
    check_new_name(name, sheet.names[:seat] + sheet.names[seat + 1 :])
    keeper.change(sheet.with_player(seat, replace(sheet.players[seat], name=name)))


@SHEET_COMMANDS.command("handicap NAME POINTS")
def _handicap(keeper: OpenSheet, rest: str) -> None:
    """Add POINTS once to a player's total, in place of any earlier handicap."""
    name, points = name_and_number(rest)
    if points is None:
        raise InputError("give a name and the points to add, as in 'handicap Ann -10'")
    sheet, seat = keeper.sheet, keeper.names.seat(name)
    keeper.change(sheet.with_player(seat, replace(sheet.players[seat], handicap=points)))


@SHEET_COMMANDS.command("dealer NAME")
def _dealer(keeper: OpenSheet, rest: str) -> None:
    """Say who deals this hole. The deal goes on from them."""
    keeper.require_running()
    sheet, number, seat = keeper.sheet, keeper.tally.open_hole, keeper.names.seat(rest.lstrip(": "))
    if seat not in keeper.tally.seats_at(number) or sheet.hole(number).was_missed_by(seat):
        raise InputError(f"{printable(sheet.names[seat])} is not playing this hole")
    keeper.change(replace(sheet, named_deal=Deal(number, seat)))


@SHEET_COMMANDS.command("date DATE")
def _date(keeper: OpenSheet, rest: str) -> None:
    """Say when the game was played, as in 'date 2026-01-31' or 'date yesterday'."""
    date = typed_date(rest.lstrip(": "), "date", keeper.sheet.identity.date.time())
    keeper.change(keeper.sheet.with_date(date))
    keeper.named_date = date
    keeper.reporter.note(f"The game is dated {date:%A %Y-%m-%d}.")


@SHEET_COMMANDS.command("holes N")
def _holes(keeper: OpenSheet, rest: str) -> None:
    """Make the game N holes long, even after it has ended. +N adds so many."""
    length = typed_length(rest, keeper.tally.card)
    check_length(keeper.tally.card, length)
    keeper.change(replace(keeper.sheet, length=length, ended_after=None))


@SHEET_COMMANDS.command("end")
def _end(keeper: OpenSheet, rest: str) -> None:
    """End the game now, with a winner."""
    tally = keeper.tally
    check_stop(tally.card)
    if not tally.is_over:
        if keeper.sheet.hole(tally.open_hole).entries:
            keeper.reporter.warn(f"hole {tally.open_hole} is not complete, and does not count")
        keeper.change(ended(tally))


@SHEET_COMMANDS.command("again")
def _again(keeper: OpenSheet, rest: str) -> None:
    """Start a new sheet with the same rules, for those who are still here."""
    sheet = keeper.sheet
    players = tuple(Player(each.name) for each in sheet.players if each.last_hole is None)
    check_player_count(sheet.rules, len(players))
    if not sheet.holes:
        raise InputError("nothing is on this sheet yet")
    keeper.start_again(Sheet(sheet.rules, players))
    if any(player.handicap for player in sheet.players):
        keeper.reporter.note("The new game has no handicaps.")


@SHEET_COMMANDS.command("export FILE")
def _export(keeper: OpenSheet, rest: str) -> None:
    """Write the card to FILE as CSV, or in golf's own format if FILE ends in .json."""
    if not rest:
        raise InputError("give a file's name, as in 'export card.csv'")
    keeper.save()
    keeper.take_saved(keeper.store.export(keeper.sheet, typed_path(rest)))


@SHEET_COMMANDS.command("card")
def _card(keeper: OpenSheet, rest: str) -> None:
    """Show the running card."""
    keeper.screen.show(card(keeper.screen, keeper.tally))


@SHEET_COMMANDS.command("help")
def _help(keeper: OpenSheet, rest: str) -> None:
    """List what can be typed."""
    commands = {each.usage: each.summary for each in SHEET_COMMANDS.commands.values()}
    keeper.screen.show(definitions(keeper.screen, ENTRIES | commands))


@SHEET_COMMANDS.command("quit")
def _quit(keeper: OpenSheet, rest: str) -> None:
    """Leave. 'golf sheet --resume' goes on."""
    keeper.has_quit = True
