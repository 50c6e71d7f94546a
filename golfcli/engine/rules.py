"""Resolved rules. Each key of the rule language is declared here and nowhere else.

The loader, the JSON Schema, the plain-English rules and the reference page all read these
declarations.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from golfcli.engine.keys import MAX_POINTS, POINTS, Choice, Either, ListOf, Map, Section, Whole, key
from golfcli.engine.steps import Step

FORMAT = 1
# What a rule set is called. These keys change no game, and are not inherited.
LABELS = ("name", "description", "also_called")
MAX_PLAYERS: Final = 16
MAX_CELLS: Final = 16
MAX_CARDS: Final = 2_000
MAX_HOLES: Final = 1_000
MAX_TURNS: Final = 1_000
MAX_STEPS: Final = 4
MINUS_VALUE = "minus-value"
LOWEST, HIGHEST = "lowest", "highest"
SHAPES = ("row", "column", "diagonal", "adjacent", "block", "any", "columns", "layout", "cells")
_CELLS = ListOf(Whole(1, MAX_CELLS))
_POINTS_OR_A_SCORE = Whole(-MAX_POINTS, MAX_POINTS, (LOWEST, HIGHEST))


@dataclass(frozen=True)
class Players:
    min: int = key(
        2, Whole(2, MAX_PLAYERS), "The fewest players.", otherwise="It takes at least {n:player}."
    )
    max: int = key(
        8, Whole(2, MAX_PLAYERS), "The most players.", "The game is for {s.min} to {n} players."
    )


@dataclass(frozen=True)
class Deck:
    packs: int = key(
        1, Whole(1, MAX_CARDS), "Packs shuffled together, at least.", "Shuffle {n:pack}."
    )
    players_per_pack: int | None = key(
        None,
        Whole(1, MAX_CARDS),
        "Adds packs until there is one for every this many players.",
        "Add packs until there is one for every {n:player}.",
        otherwise="The number of packs does not depend on the players.",
    )
    jokers: int = key(
        0,
        Whole(0, MAX_CARDS),
        "Jokers in each pack.",
        "Each pack has {n:joker}.",
        otherwise="There are no jokers.",
    )
    cards: Mapping[int | str, int] | None = key(
        None,
        Map("new card", Whole(0, MAX_CARDS)),
        "Cards without suits, in place of the 52: a map of card to copies. A card is a number, "
        "or a name such as `Peek`, which counts 0 and is in no run.",
    )
    empty: str = key(
        "reshuffle",
        Choice(("reshuffle", "end")),
        "What an empty stock does: the discards are shuffled into it, or the hole ends. With "
        "nothing to shuffle, the hole ends either way.",
        {
            "reshuffle": "If the stock runs out, shuffle all but the top discard to make another.",
            "end": "The hole ends when a turn would start on an empty stock.",
        },
    )

    @property
    def named_cards(self) -> list[str]:
        """The cards that go by a name of the rules' own, such as Peek."""
        held = [card for card, copies in (self.cards or {}).items() if copies]
        return sorted((card for card in held if isinstance(card, str)), key=str.casefold)

    def packs_for(self, players: int) -> int:
        if self.players_per_pack is None:
            return self.packs
        return max(self.packs, -(-players // self.players_per_pack))


@dataclass(frozen=True)
class Layout:
    rows: int = key(
        2,
        Whole(1, MAX_CELLS),
        "Rows of a layout, which has 2 to 16 cells.",
        otherwise="A layout has {n:row}.",
    )
    columns: int = key(
        3,
        Whole(1, MAX_CELLS),
        "Columns of a layout.",
        "Deal each player {s.cells} cards face down, in {s.rows:row} of {n}.",
    )
    max_cards: int = key(
        MAX_CELLS,
        Whole(2, MAX_CELLS),
        "The most cards that a layout may grow to. No fewer than are dealt.",
        "A layout never has more than {n} cards: any further one is not taken.",
        is_moot=lambda rules: not rules.grows_layouts,
    )

    @property
    def cells(self) -> int:
        return self.rows * self.columns


@dataclass(frozen=True)
class Setup:
    flip: int = key(
        2,
        Whole(0, MAX_CELLS),
        "Cards that each player turns up before play.",
        "Each player turns up {n:card}.",
        otherwise="No cards are turned up to start.",
    )
    flip_where: str | tuple[int, ...] = key(
        "any",
        Either(Choice(("any", "one-column", "apart", "one-per-row")), _CELLS),
        "Where those cards may lie: anywhere, in one column, each in its own column, each in its "
        "own row, or among the cells listed.",
        {
            "one-column": "The cards turned up must be in one column.",
            "apart": "No two of the cards turned up may be in one column.",
            "one-per-row": "No two of the cards turned up may be in one row.",
            tuple: "The cards turned up are chosen among cards {n}.",
        },
        otherwise="The cards turned up may lie anywhere.",
        is_moot=lambda rules: (
            rules.setup.flip < (2 if isinstance(rules.setup.flip_where, str) else 1)
        ),
    )
    peek: int = key(
        0,
        Whole(0, MAX_CELLS),
        "Cards that each player sees privately. They stay face down.",
        "Each player looks privately at {n:card}.",
        otherwise="Nobody looks at a card before play.",
    )
    peek_where: str | tuple[int, ...] = key(
        "nearest",
        Either(Choice(("nearest", "any")), _CELLS),
        "Which cards are seen: the bottom row from the left and then upward, any chosen, or "
        "those chosen among the cells listed.",
        {
            "nearest": "Start with the nearest: the bottom row, from the left.",
            "any": "Any face-down card may be chosen for that.",
            tuple: "The choice is among cards {n}.",
        },
        is_moot=lambda rules: not rules.setup.peek,
    )
    when: str = key(
        "before-play",
        Choice(("before-play", "first-turn")),
        "When the flips and the chosen peeks are made: by all before play, or by each player as "
        "their own first turn begins.",
        {"first-turn": "You choose those cards only when your own first turn begins."},
        otherwise="Everybody chooses their opening cards before play.",
        is_moot=lambda rules: not rules.setup.has_choices,
    )
    first: str = key(
        "left-of-dealer",
        Choice(
            (
                "left-of-dealer",
                "dealer",
                "matches-discard",
                "highest-showing",
                "last-closer",
                "last-winner",
                "left-of-closer",
                "highest-total",
            )
        ),
        "Who takes the first turn. Ties go to the first player from the dealer's left.",
        {
            "left-of-dealer": "The player on the dealer's left starts.",
            "dealer": "The dealer starts.",
            "matches-discard": "The first player from the dealer's left who shows the rank of "
            "the first discard starts. If nobody does, the player on the dealer's left starts.",
            "highest-showing": "The player whose face-up cards add up to the most starts.",
            "last-closer": "Whoever closed the last hole starts. If nobody did, the player "
            "whose face-up cards add up to the most starts.",
            "last-winner": "Whoever scored lowest in the last hole starts. In the first hole, "
            "the player on the dealer's left does.",
            "left-of-closer": "The player after whoever closed the last hole starts. If nobody "
            "did, the player on the dealer's left starts.",
            "highest-total": "The player with the highest total starts. On a tie, it is the first "
            "of them from the dealer's left.",
        },
    )
    discard: bool = key(
        True,
        "flag",
        "A card is turned up to start the discard pile.",
        {False: "The discard pile starts empty."},
        otherwise="One card is turned up to start the discard pile.",
    )
    discard_except: tuple[str, ...] = key(
        (),
        "cards",
        "Cards that cannot start the pile: one goes under the stock, and the next is turned.",
        "These cannot start the discard pile, and go under the stock: {n}.",
        otherwise="Any card can start the discard pile.",
        is_moot=lambda rules: not rules.setup.discard,
    )

    @property
    def chosen_peeks(self) -> int:
        return 0 if self.peek_where == "nearest" else self.peek

    @property
    def has_choices(self) -> bool:
        return self.flip + self.chosen_peeks > 0

    @property
    def first_depends_on_cards(self) -> bool:
        return self.first in ("matches-discard", "highest-showing", "last-closer")


@dataclass(frozen=True)
class TurnRules:
    flip_after_discard: str = key(
        "optional",
        Choice(("never", "optional", "always", "unless-last")),
        "Whether a player who discards the drawn card then turns one up. `unless-last`: "
        "required, but optional with one card left face down.",
        {
            "optional": "If you discard the card you drew, you may turn up one of your cards.",
            "always": "If you discard the card you drew, you must turn up one of your cards.",
            "unless-last": "If you discard the card you drew, you must turn up one of your "
            "cards, but you may leave your last one face down.",
        },
        otherwise="If you discard the card you drew, you turn nothing up.",
    )
    flip_instead: bool = key(
        False,
        "flag",
        "A player may turn up one card as the whole turn.",
        "In place of drawing, you may just turn up one of your cards.",
        otherwise="A flip cannot take the place of a turn.",
    )
    pass_: bool = key(
        False,
        "flag",
        "A player may pass in place of drawing. It counts as a turn.",
        "You may also pass, and do nothing on your turn.",
        otherwise="Nobody may pass a turn.",
    )
    place: str = key(
        "face-up",
        Choice(("face-up", "face-down", "either", "taken-up", "as-replaced")),
        "How a card swapped in lies. Face down, its owner knows it; a taken discard stays known "
        "to all and may be left face up. With `either`, so may a card from the stock. With "
        "`taken-up`, a taken discard must be. With `as-replaced`, it lies as the old card did.",
        {
            "face-up": "The new card lies face up.",
            "face-down": "The new card lies face down. One taken from the discard pile may be "
            "left face up.",
            "either": "The new card lies face down, or face up if you choose.",
            "taken-up": "A card from the stock lies face down, and one taken from the discard "
            "pile face up.",
            "as-replaced": "The new card lies face up or face down, as the old one did.",
        },
    )
    lock_face_up: bool = key(
        False,
        "flag",
        "Face-up cards are locked: they cannot be swapped, traded, snapped or given.",
        "A face-up card cannot be swapped.",
        otherwise="A face-up card can be swapped.",
    )
    take: bool = key(
        True,
        "flag",
        "The top discard may be taken.",
        {False: "Nobody may take the top discard."},
        otherwise="The top discard may be taken.",
    )
    take_except: tuple[str, ...] = key(
        (),
        "cards",
        "Cards that may not be taken from the discard pile.",
        "These may not be taken from the discard pile: {n}.",
        otherwise="No card is barred from being taken.",
        is_moot=lambda rules: not rules.turn.take,
    )
    swap_many: str = key(
        "never",
        Choice(("never", "discard", "keep")),
        "One card may replace several of a rank. After a wrong claim it is discarded, or kept as "
        "an extra card.",
        {
            "discard": "One card may replace several of yours that are of one rank. If they are "
            "not, everybody sees them, they stay, and you discard the new card.",
            "keep": "One card may replace several of yours that are of one rank. If they are "
            "not, everybody sees them, they stay, and you keep the new card as well.",
        },
        otherwise="A card replaces only one.",
    )
    powers_from: str = key(
        "stock",
        Choice(("stock", "any-discard")),
        "A power fires when its card is drawn and discarded, or also when it is swapped out.",
        {
            "stock": "Draw a power card and discard it, and you may use its power.",
            "any-discard": "Discard a power card that you drew, or swap one out of your layout, "
            "and you may use its power.",
        },
        is_moot=lambda rules: not rules.powers,
    )


@dataclass(frozen=True)
class Power:
    cards: tuple[str, ...] = key((), "cards", "The cards that have it. A card has one at most.")
    do: tuple[str, ...] = key(
        (),
        ListOf(Choice(tuple(step.value for step in Step))),
        f"Up to {MAX_STEPS} steps, offered in order. A trade can only be last, and `draw` goes "
        "only with `draw`.",
    )
    free: bool = key(False, "flag", "Its trade need not include the cards that it has looked at.")


def _never_snaps(rules: "Rules") -> bool:
    return rules.snap.cards == "never"


@dataclass(frozen=True)
class Snap:
    cards: str = key(
        "never",
        Choice(("never", "own", "any")),
        "Whose cards a player may throw onto a matching discard.",
        {
            "own": "After a turn with a draw or a take, any player may snap: throw one of their "
            "own cards onto a matching top discard. Whoever throws their last card ends the hole.",
            "any": "After a turn with a draw or a take, any player may snap: throw anybody's card "
            "onto a matching top discard. A snapper who is left with no cards ends the hole.",
        },
        otherwise="Nobody can snap.",
    )
    give: str = key(
        "must",
        Choice(("must", "may")),
        "Whether a hit on another's card must be filled with one of the snapper's own.",
        {
            "must": "Snap another player's card, and you give them one of yours in its place.",
            "may": "Snap another player's card, and you may give them one of yours in its place.",
        },
        is_moot=lambda rules: rules.snap.cards != "any",
    )
    order: str = key(
        "turn",
        Choice(("turn", "fastest")),
        "Whose snap comes first: in order from the mover, or at a hosted table the quickest.",
        {
            "turn": "Snaps are taken in order, starting with the player whose turn it was.",
            "fastest": "The quickest snap comes first.",
        },
        is_moot=_never_snaps,
    )
    match: str = key(
        "rank",
        Choice(("rank", "value")),
        "What a snapped card must share with the discard.",
        "A snap must match in {n}.",
        is_moot=_never_snaps,
    )
    once: bool = key(
        True,
        "flag",
        "The first hit ends the chance for everybody.",
        {
            True: "After the first hit, nobody else may snap.",
            False: "After a hit you may snap again, and then so may the others.",
        },
        is_moot=_never_snaps,
    )
    again: bool = key(
        False,
        "flag",
        "Under `once`, whoever hit is asked again until they pass or miss.",
        "Whoever hit may go on snapping, until they stop or miss.",
        otherwise="Whoever hit gets no further snap.",
        is_moot=lambda rules: _never_snaps(rules) or not rules.snap.once,
    )
    penalty: int = key(
        1,
        Whole(0, 4),
        "Cards taken from the stock, unseen, after a miss.",
        "After a miss, everybody sees the card, and you take {n:card} from the stock, unseen.",
        otherwise="A miss costs no card.",
        is_moot=_never_snaps,
    )


@dataclass(frozen=True)
class End:
    all_face_up: bool = key(
        True,
        "flag",
        "A player who ends a turn with no face-down card closes the hole.",
        "End your turn with every card face up, and you close the hole.",
        otherwise="Having every card face up does not close the hole.",
    )
    knock: str = key(
        "never",
        Choice(("never", "instead-of-turn", "after-turn")),
        "When a player may close the hole by knocking.",
        {
            "instead-of-turn": "In place of a turn you may knock, which closes the hole.",
            "after-turn": "At the end of your turn you may knock, which closes the hole.",
        },
        otherwise="Nobody can knock.",
    )
    knock_max_hidden: int | None = key(
        None,
        Whole(0, MAX_CELLS),
        "A player may knock only with at most this many cards face down.",
        "You may knock only with at most {n:card} face down.",
        otherwise="Face-down cards never prevent a knock.",
        is_moot=lambda rules: rules.end.knock == "never",
    )
    knock_from_turn: int = key(
        1,
        Whole(1, MAX_TURNS),
        "A player may knock from this turn of their own on.",
        "You may knock from your turn {n} on.",
        is_moot=lambda rules: rules.end.knock == "never" or rules.end.knock_from_turn == 1,
    )
    lock_closer: bool = key(
        False,
        "flag",
        "The closer's cards are locked: they cannot be looked at, traded, snapped or given.",
        "Nobody may touch the closer's cards.",
        otherwise="The closer's cards are not locked.",
        is_moot=lambda rules: not rules.powers and _never_snaps(rules),
    )
    last_turn: bool = key(
        True,
        "flag",
        "Every other player gets one turn after the hole is closed.",
        {True: "Everyone else then gets one last turn.", False: "Nobody gets another turn."},
    )
    reveal: str = key(
        "after-last-turn",
        Choice(("after-last-turn", "before-last-turn", "after-own-turn")),
        "When all cards are turned up. `after-own-turn`: the closer's on closing, and each other "
        "player's after their last turn.",
        {
            "after-last-turn": "When play ends, all cards are turned up.",
            "before-last-turn": "All cards are turned up as soon as the hole is closed.",
            "after-own-turn": "The closer's cards are turned up at once, and each other "
            "player's after their last turn.",
        },
    )
    redraw: tuple[str, ...] = key(
        (),
        "cards",
        "When the hole ends, each of these in a layout is replaced from the stock, while it lasts.",
        "At the end, each of these in a layout is replaced from the stock: {n}.",
        otherwise="No card is replaced when the hole ends.",
    )
    turn_limit: int = key(
        100,
        Whole(1, MAX_TURNS),
        "When every player has had this many turns, the hole ends with no closer.",
        "If nobody has closed after {n:turn} each, the hole ends.",
    )


@dataclass(frozen=True)
class Pattern:
    shape: tuple[str, ...] = key((), Choice(SHAPES, many=True), "Where to look: one or a list.")
    size: int | None = key(
        None,
        Whole(1, MAX_CELLS),
        "Neighbours in a `row` or `column`, cells for `any`, or columns for `columns`.",
    )
    cells: tuple[tuple[int, ...], ...] = key(
        (), "cell lists", "The lists of cells for the shape `cells`."
    )
    match: str = key(
        "rank",
        Choice(("rank", "value", "suit", "run")),
        "What must agree. A run is consecutive ranks, ace low, rising or falling in cell order.",
    )
    only: tuple[str, ...] = key((), "cards", "Every card of the match must be one of these.")
    except_: tuple[str, ...] = key((), "cards", "No card of the match may be one of these.")
    score: int | str | None = key(
        None,
        Whole(-MAX_POINTS, MAX_POINTS, (MINUS_VALUE,)),
        "What the cards count together, in place of their values. `minus-value` is minus the "
        "highest value among them, never above 0.",
    )
    bonus: int | None = key(
        None, POINTS, "Added to the owner's score. The cards keep their values."
    )
    remove: bool = key(
        False,
        "flag",
        "Face-up matches go to the discard pile at the end of the owner's turn. When a hole is "
        "scored, it means `score: 0` with `share`.",
    )
    opponents: int | None = key(None, POINTS, "Added to the score of every player of another side.")
    share: bool = key(False, "flag", "These matches may overlap any other. Not with `any`.")
    cards: tuple[str, ...] = key(
        (),
        ListOf("card"),
        "In place of `match`, `only` and `except`: the ranks that the cells hold, in any order. "
        "No wild card stands in.",
    )
    sweep: int | None = key(
        None,
        POINTS,
        "The owner scores 0 for the hole, and everyone with no such match scores this. No wild "
        "card stands in.",
    )


@dataclass(frozen=True)
class Adjustment:
    set: int | str | None = key(
        None,
        _POINTS_OR_A_SCORE,
        "First, the score becomes this. `lowest` and `highest` are those scores at the table.",
    )
    multiply: int | None = key(None, POINTS, "Then a positive score is multiplied by this.")
    add: int | str | None = key(None, _POINTS_OR_A_SCORE, "Last, this is added.")
    opponents: int | None = key(None, POINTS, "Added to the score of every player of another side.")


@dataclass(frozen=True)
class Closer:
    if_lowest: Adjustment | None = key(
        None,
        Section(Adjustment),
        "What happens to the score of a closer who is lowest.",
        "If the closer is lowest, the closer's score {n}.",
        otherwise="A closer who is lowest gets no reward.",
    )
    if_not_lowest: Adjustment | None = key(
        None,
        Section(Adjustment),
        "What happens to the score of a closer who is not.",
        "If the closer is not lowest, the closer's score {n}.",
        otherwise="A closer who is not lowest gets no penalty.",
    )
    tie: str = key(
        "neither",
        Choice(("lowest", "not-lowest", "neither")),
        "What a closer who ties for lowest counts as.",
        {
            "lowest": "A closer who ties for lowest counts as lowest.",
            "not-lowest": "A closer who ties for lowest counts as not lowest.",
            "neither": "A closer who ties for lowest gets neither reward nor penalty.",
        },
        is_moot=lambda rules: not rules.closer.matters,
    )
    at_most: int | None = key(
        None,
        POINTS,
        "A closer whose own score is above this counts as not lowest. Nothing stops the close.",
        "A closer who has more than {n} counts as not lowest.",
        otherwise="A closer can be lowest with any score.",
        is_moot=lambda rules: not rules.closer.matters,
    )

    @property
    def matters(self) -> bool:
        return self.if_lowest is not None or self.if_not_lowest is not None


@dataclass(frozen=True)
class Replacement:
    set: int = key(0, POINTS, "The score becomes this.")


@dataclass(frozen=True)
class HoleScoring:
    resets: Mapping[int, int] = key(
        {},
        Map(POINTS, POINTS),
        "A layout's score that is exactly a key becomes its value.",
        "A layout's score of {n}.",
        otherwise="No exact score is changed.",
    )
    lowest: int | Replacement = key(
        0,
        Either(POINTS, Section(Replacement)),
        "Added to the hole's lowest score, and to each that ties with it. `{set: N}` replaces it.",
        {
            int: "The lowest score of the hole gets {n:+}.",
            Replacement: "The lowest score of the hole becomes {n}.",
        },
        otherwise="The lowest score of the hole gets nothing extra.",
    )
    tied: int = key(
        0,
        POINTS,
        "Added to each score that equals another player's.",
        "Players with equal scores get {n:+} each.",
        otherwise="Equal scores get nothing extra.",
    )


@dataclass(frozen=True)
class GameRules:
    holes: int | None = key(
        9,
        Whole(1, MAX_POINTS),
        "Holes in a game, or none.",
        "Play {n:hole}.",
        otherwise="There is no set number of holes.",
        optional=True,
        is_moot=lambda rules: rules.game.deals_each is not None,
    )
    deals_each: int | None = key(
        None,
        Whole(1, MAX_POINTS),
        "If set, each player deals this many holes, whatever `holes` says.",
        "Play until everyone has dealt {n:time}.",
        otherwise="The length of the game does not depend on the players.",
    )
    limit: int | None = key(
        None,
        POINTS,
        "The game also ends after a hole that leaves a total at or above this. See `at_limit`.",
        "{s.limit_outcome} reaches {n}.",
        otherwise="No total ends the game.",
    )
    resets: Mapping[int, int] = key(
        {},
        Map(POINTS, POINTS),
        "A total that is exactly a key becomes its value, before `limit` is checked.",
        "After a hole, a total of {n}.",
        otherwise="No exact score is changed.",
    )
    resets_each: int | None = key(
        None,
        Whole(0, MAX_HOLES),
        "The most resets that one side gets in a game.",
        "That happens to a player at most {n:time} in a game.",
        otherwise="A player's total can be reset any number of times.",
        is_moot=lambda rules: not rules.game.resets,
    )
    teams: int | None = key(
        None,
        Whole(2, MAX_PLAYERS // 2),
        "The number of teams. Partners sit that many seats apart, and share a total.",
        "Play in {n} teams of one size, seated in turn round the table.",
        otherwise="There are no teams.",
    )
    team_score: str = key(
        "sum",
        Choice(("sum", "best")),
        "A team's score for a hole: the sum of its players' scores, or the lowest of them.",
        {
            "sum": "A team's score for a hole is the sum of its players' scores.",
            "best": "A team's score for a hole is the lowest of its players' scores.",
        },
        is_moot=lambda rules: rules.game.teams is None,
    )
    count: str = key(
        "points",
        Choice(("points", "holes-won", "holes-lost")),
        "What a total counts: points, the holes in which the side was lowest, or those in which "
        "it was highest. With `holes-won` the highest total leads.",
        {
            "holes-won": "A total counts holes won: the lowest score of a hole gains 1, as does "
            "any that ties with it. The highest total wins.",
            "holes-lost": "A total counts holes lost: the highest score of a hole gains 1, as "
            "does any that ties with it. The lowest total wins.",
        },
        otherwise="A total counts points.",
    )
    at_limit: str = key(
        "end",
        Choice(("end", "out")),
        "A total at `limit` ends the game, or that side drops out and the others play on.",
        {"out": "Those who are still in play on, and the last one in wins."},
        otherwise="Nobody drops out.",
    )
    tie: str = key(
        "share",
        Choice(("share", "closer", "not-closer", "countback", "play-off")),
        "What decides a tie for first place. What it leaves tied is shared.",
        {
            "closer": "A tie for first goes to whoever closed the last hole.",
            "not-closer": "A tie for first goes against whoever closed the last hole.",
            "countback": "A tie for first goes to the lowest score in the last hole, then in the "
            "hole before, and so on.",
            "play-off": "Those who tie for first play another hole, and the lowest score in it "
            "wins. If that is tied, they play again.",
        },
        otherwise="A tie for first is shared.",
    )

    @property
    def limit_outcome(self) -> str:
        return (
            "You are out once your total"
            if self.at_limit == "out"
            else "The game ends once a total"
        )

    def holes_for(self, players: int) -> int | None:
        return self.holes if self.deals_each is None else self.deals_each * players


@dataclass(frozen=True)
class Rules:
    """A complete, checked rule set."""

    format: int = key(FORMAT, Whole(1, FORMAT), "The version of the rule language.")
    name: str = key("", "text", "The file's name unless given. Not inherited.")
    description: str = key("", "text", "One line for `golf rules list`. Not inherited.")
    players: Players = key(Players(), Section(Players), "How many can play.")
    deck: Deck = key(Deck(), Section(Deck), "The cards.")
    layout: Layout = key(Layout(), Section(Layout), "Each player's grid.")
    setup: Setup = key(Setup(), Section(Setup), "What happens before the first turn.")
    turn: TurnRules = key(TurnRules(), Section(TurnRules), "What a turn allows.")
    end: End = key(End(), Section(End), "How a hole ends.")
    values: Mapping[str, int] = key(
        {},
        Map("card", POINTS),
        "Points for a rank (`K`), a coloured rank (`red K`) or a card (`QS`); the most specific "
        "wins. Otherwise A is 1, numbers are their face, J, Q and K are 10, and JK is -2.",
    )
    wild: tuple[str, ...] = key(
        (),
        "cards",
        "Cards that may stand in for others in a match.",
        "Wild cards ({n}) may stand in for any card in a match where that lowers the score, as "
        "long as one card of the match is itself.",
        otherwise="No card is wild.",
        is_moot=lambda rules: not rules.patterns,
    )
    patterns: Mapping[str, Pattern] = key(
        {}, Map("text", Section(Pattern)), "Named patterns, each with the pattern keys."
    )
    closer: Closer = key(Closer(), Section(Closer), "Rewards and penalties for closing.")
    hole: HoleScoring = key(HoleScoring(), Section(HoleScoring), "Changes to a hole's scores.")
    game: GameRules = key(GameRules(), Section(GameRules), "The sides, the end and the winner.")
    powers: Mapping[str, Power] = key(
        {}, Map("text", Section(Power)), "Named powers, each with the power keys."
    )
    snap: Snap = key(Snap(), Section(Snap), "Throwing a card onto a matching discard.")
    also_called: tuple[str, ...] = key(
        (),
        ListOf("text"),
        "Other names that find this rule set, if it is built in or in your rule folder. Not "
        "inherited.",
    )

    @property
    def resizes_layouts(self) -> bool:
        """Whether a layout can end with any number of cards."""
        return self.snap.cards != "never" or self.turn.swap_many != "never"

    @property
    def grows_layouts(self) -> bool:
        has_penalty = self.snap.cards != "never" and self.snap.penalty > 0
        return has_penalty or self.turn.swap_many == "keep"
