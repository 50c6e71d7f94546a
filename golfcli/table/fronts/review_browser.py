"""A review to leaf through at a terminal: the verdict, then the board at each mistake."""

from collections.abc import Callable
from dataclasses import dataclass

from prompt_toolkit.keys import Keys
from rich.text import Text

from golfcli.bots.background import BackgroundLearner
from golfcli.coach.plans import Planner
from golfcli.coach.review import Decision, Reviewer
from golfcli.coach.verdict import Verdict, verdicts
from golfcli.display import reviews
from golfcli.display.cards import Size
from golfcli.display.screen import Lines
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import SPELLINGS
from golfcli.engine.places import place_of
from golfcli.engine.scorecard import Scorecard
from golfcli.notation.places import as_typed
from golfcli.table.board import Board
from golfcli.table.client import Client, PlayOptions
from golfcli.table.fronts.base import Front
from golfcli.table.fronts.keyboard import read_key
from golfcli.table.loop import play
from golfcli.table.prompts import last_turn_warning
from golfcli.table.recorded_session import RecordedSession
from golfcli.words import counted, printable

_LETTERS: dict[str, str] = {
    **dict.fromkeys((Keys.Right, Keys.Down, Keys.ControlM, Keys.ControlJ, " "), "n"),
    **dict.fromkeys((Keys.Left, Keys.Up, Keys.ControlH), "p"),
    **dict.fromkeys((Keys.Escape, Keys.ControlD), "q"),
    Keys.Home: "v",
    Keys.ControlI: "s",
}
_CHART_HEIGHTS = (10, 6, 4, 2)


@dataclass
class ReviewBrowser:
    """Between holes it starts from the hole that has just ended, given as `latest_hole`."""

    front: Front
    clear_screen: Callable[[], None]
    learner: BackgroundLearner
    reviewer: Reviewer
    latest_hole: int | None
    has_next_game: bool

    def __post_init__(self) -> None:
        self._screen, self._verdicts = self.front.screen, verdicts(self.reviewer)
        self._player, self._note = 0, ""
        # None is the verdict's page.
        self._mistake: Decision | None = None

    @property
    def _verdict(self) -> Verdict:
        return self._verdicts[self._player]

    def run(self) -> bool:
        """Whether the reader wants the next game."""
        while True:
            self._draw()
            key = read_key()
            letter = _LETTERS.get(key.key, key.data.lower()) if key else "q"
            if letter == "q" or (letter == "g" and self.has_next_game):
                return letter == "g"
            self._note = ""
            self._press(letter)

    def _press(self, letter: str) -> None:
        latest = self._verdict.mistakes_in(self.latest_hole)
        pages = [None, *self._verdict.mistakes]
        listed = {str(at): each for at, each in enumerate(reviews.costliest(latest), 1)}
        if letter == "n" and latest and self._mistake is None:
            self._mistake = latest[0]
        elif letter in ("n", "p"):
            step = 1 if letter == "n" else -1
            self._mistake = pages[(pages.index(self._mistake) + step) % len(pages)]
        elif letter in listed:
            self._mistake = listed[letter]
        elif letter in ("v", "s"):
            self._mistake = None
            self._player = (self._player + (letter == "s")) % len(self._verdicts)
        elif letter == "t" and self._mistake:
            self._note = self._try_again(self._mistake)

    def _try_again(self, mistake: Decision) -> str:
        """Play the rest of the hole from a mistake, unsaved, and say how it went."""
        replay, seat = self.reviewer.replay, mistake.seat
        session = RecordedSession(replay.lines[: mistake.lines], practising=seat)
        client = Client(session, self.front, self.learner, PlayOptions(is_practice=True))
        play(client)
        if session.holes_played < mistake.hole:
            return ""
        self.front.ask(client)
        cards = session.onlooker.scorecard, replay.game.scorecard
        now, then = (_outcome(card, mistake.hole, seat) for card in cards)
        return f"This time {now}. In the game {then}."

    def _draw(self) -> None:
        footer = self._screen.wrapped(self._keys())
        room = self._screen.console.height - len(footer) - 1
        pages = self._mistake_pages(self._mistake) if self._mistake else self._verdict_pages()
        page = next((each for each in pages if len(each) <= room), pages[-1][:room])
        self.clear_screen()
        self._screen.show([*page, *[Text()] * (len(page) < room), *footer])

    def _keys(self) -> Text:
        mistakes, is_verdict = len(self._verdict.mistakes), self._mistake is None
        listed = len(reviews.costliest(self._verdict.mistakes_in(self.latest_hole)))
        offers = [
            ("n", f"next ({counted(mistakes, 'mistake')})", is_verdict and mistakes),
            (f"1-{listed}" if listed > 1 else "1", "that move", is_verdict and listed),
            ("n", "next", not is_verdict),
            ("p", "previous", not is_verdict),
            ("t", "try it again from here", not is_verdict),
            ("v", "verdict", not is_verdict),
            ("s", "switch player", is_verdict and len(self._verdicts) > 1),
            ("g", "next game", is_verdict and self.has_next_game),
            ("q", "quit", True),
        ]
        return Text("   ").join(
            Text.assemble((key, "bold cyan"), f" {meaning}")
            for key, meaning, is_offered in offers
            if is_offered
        )

    def _verdict_pages(self) -> list[Lines]:
        """The same page in ever fewer lines."""
        screen, rules = self._screen, self.reviewer.replay.game.variant.rules
        title = Text.assemble((f"Review of {printable(rules.name)}.", "bold"))
        for each in self._verdicts if len(self._verdicts) > 1 else []:
            label = f"{each.name}: {each.grade.letter if each.grade else '-'}"
            is_shown = each is self._verdict
            title += Text(f" [{label}]", "bold cyan") if is_shown else Text(f"  {label} ")
        return [
            [
                *screen.wrapped(title),
                *reviews.overview(screen, self._verdict, self.latest_hole, height),
            ]
            for height in _CHART_HEIGHTS
        ]

    def _mistake_pages(self, mistake: Decision) -> list[Lines]:
        screen, verdict = self._screen, self._verdict
        view = RecordedSession(self.reviewer.replay.lines[: mistake.lines]).views[mistake.seat]
        better = mistake.best.then or mistake.best.move
        place = place_of(better.owner(view.seat), better.cell)
        marked = [place] * ("N" in SPELLINGS[better.verb])
        board = Board(screen, view, verdict.names, marked=marked)
        place_in_list = f"{verdict.mistakes.index(mistake) + 1} of {len(verdict.mistakes)}"
        title = Text.assemble(
            (f"Mistake {place_in_list}.", "bold"),
            f" {reviews.when(mistake)}: {mistake.mistake.deed}.",
        )
        plan = Planner(self.reviewer.model, view, verdict.names).in_words(mistake.best)
        played = as_typed(mistake.played.move, view.seat, verdict.names)
        held = (
            "" if view.holding() == HIDDEN else Text(", holding ") + screen.card(mistake.card) + ","
        )
        said = [
            last_turn_warning(view, verdict.names),
            Text.assemble(
                verdict.name,
                held,
                f" played '{played}', which lost about {mistake.loss:.1f} points.",
                style="red",
            ),
            Text(f"Better: {plan} ({mistake.mistake.remedy}).", "green"),
            Text(self._note, "bold"),
        ]
        words = [line for text in said if text for line in screen.wrapped(text, 2)]
        heading = screen.wrapped(board.with_note(title))
        boards = [board.cards(Size.LARGE), *board.bodies()]
        pages = [
            [*heading, *each, *words]
            for each in boards
            if all(line.cell_len <= screen.width for line in each)
        ]
        return [*pages, [*heading, *words]]


def _outcome(card: Scorecard, hole: int, seat: int) -> str:
    scores = card.holes[hole - 1]
    lead = card.sides.lead(scores, seat)
    standing = f"{counted(abs(lead), 'point')} {'ahead' if lead > 0 else 'behind'}"
    return f"the score was {scores[seat]}, {standing if lead else 'level'}"
