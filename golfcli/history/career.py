"""The games and sheets that one person took part in, with their play in each judged."""

from collections import Counter
from typing import NamedTuple

from golfcli.bots.names import bot_spelling, is_bot
from golfcli.errors import InputError
from golfcli.history.analysis import OwnPlay, own_play
from golfcli.history.selection import Selection, usual_spellings
from golfcli.library.index import Library, SavedGame
from golfcli.library.results import GameResult
from golfcli.progress import Reporter
from golfcli.words import YOU, listed, name_key, printable, quoted, suggestion

# A game counts half as much toward habits, levels and drills as one this many games later.
_HALF_LIFE = 8


class Appearance(NamedTuple):
    """`number` is that in `golf games`. `weight` is 1 for the latest game with a judged move."""

    number: int
    game: SavedGame
    seat: int
    play: OwnPlay
    weight: float

    @property
    def result(self) -> GameResult:
        return self.game.result


class Career:
    """With no name given, it is that of whoever has finished the most games."""

    def __init__(self, name: str | None, command: str, reporter: Reporter) -> None:
        self._reporter, self._library = reporter, Library(reporter)
        self._saved = dict(reversed(self._library.sound_games().items()))
        played = [
            (game.result.players[seat], game.result.is_over)
            for game in self._saved.values()
            for seat in game.result.people
        ]
        spellings, finished = usual_spellings(player for player, _ in played), Counter[str]()
        for player, is_over in played:
            finished[name_key(player)] += is_over
        people = [spellings[key] for key, _ in finished.most_common()]
        if name is None and people[1:]:
            reporter.note(
                f"Nobody has finished more games than {printable(people[0])}. '{command} NAME' "
                f"is for another: {printable(listed(people[1:9], 'or'))}."
            )
        name = next(iter(people), YOU) if name is None else name
        if is_bot(bot_spelling(name)) and name_key(name) not in spellings:
            raise InputError(f"{quoted(name)} is a bot. 'golf standings' has its wins.")
        self.name = spellings.get(name_key(name), name)
        # What to say if others have played, but nobody of this name.
        self.doubt = ""
        if people and name_key(name) not in spellings:
            self.doubt = (
                f"no saved game has a player called {quoted(name)}.{suggestion(name, people)} "
                "'golf games' lists the games and sheets."
            )

    def appearances(self, selection: Selection, only_finished: bool) -> list[Appearance]:
        """The oldest first."""
        numbers = {game.identity.id: number for number, game in self._saved.items()}
        seats = [
            (self._own_file(game), seat)
            for game in selection.in_its_days(selection.under_its_rules(self._saved.values()))
            for seat in game.result.people
            if (game.result.is_over or not only_finished)
            and game.result.took_part(seat)
            and name_key(game.result.players[seat]) == name_key(self.name)
        ]
        paths = dict.fromkeys(game.path for game, _ in seats if game.kind == "game")
        judged, later_games, found = own_play(list(paths), self._reporter), 0, []
        for game, seat in reversed(seats):
            play = judged[game.path][game.position][seat] if game.path in judged else OwnPlay()
            weight = 0.5 ** (later_games / _HALF_LIFE)
            found.append(Appearance(numbers[game.identity.id], game, seat, play, weight))
            later_games += play.holes > 0
        return found[::-1]

    def _own_file(self, game: SavedGame) -> SavedGame:
        """golf's own file has just this game, where the user's copy may have thousands."""
        own = self._library.records.own_files(game.identity.id)
        return own[0] if own and own[0].freshness == game.freshness else game
