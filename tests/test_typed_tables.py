"""Tables of named layouts in every mix of separators: read whole, or refused if a card is wrong."""

import random

import pytest

from golfcli.errors import InputError
from golfcli.notation.cards import spoken, with_symbol
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load
from golfcli.scoring import job
from golfcli.scoring.outputs import Output

NAMES = ["Ann", "Mary Jane", "Zoë", "grandma", "Player 2", "O'Neil", "Jo", "李明", "Ed"]
CARDS = [rank + suit for rank in [*"A23456789JQK", "10"] for suit in "SHDC"]
TITLES = ["", "", "Golf night\n\n", "Date,25/12/2026\n", "Note,at the lake,,\n", "Hole 3\n"]


def typed_table(rng, spoil=None):
    """Some text, and the names and cards in it. `spoil` changes one player's typed cards."""
    names = rng.sample(NAMES, rng.choice([2, 3]))
    layouts = [rng.sample(CARDS, 6) for _ in names]
    spell = rng.choice([str, str.lower, with_symbol, spoken])
    typed = [list(map(spell, cards)) for cards in layouts]
    if spoil:
        spoil(rng.choice(typed), rng.choice([0, 2, 5]))
    after_name = rng.choice([": ", " ", ",", "\t", ";", " | ", "\n", ":\n", " - "])
    between = rng.choice([" ", ",", ", ", "\t", ";"])
    below = rng.choice([" / ", between, "\n", "; "])
    players = [
        name + after_name + between.join(cards[:3]) + below + between.join(cards[3:])
        for name, cards in zip(names, typed, strict=True)
    ]
    text = rng.choice(TITLES) + rng.choice(["\n", "\n\n"]).join(players)
    return text, list(zip(names, layouts, strict=True))


def mistype(cards, cell):
    cards[cell] += "z"


class Collected(Output):
    def __init__(self):
        self.players = []

    def add(self, scorer, layout, explanation):
        self.players.append((explanation.name, explanation.cards))


@pytest.fixture
def read(monkeypatch):
    # Looking for rules that a wrong layout would fit takes longer than all the rest.
    monkeypatch.setattr(job, "_built_ins_that_fit", lambda layout: [])
    scoring = job.ScoringJob(load("classic"), Reporter())

    def players_in(text):
        output = Collected()
        scoring.run(scoring.layouts(text.splitlines()), output)
        return output.players

    return players_in


def test_every_player_is_read_whole(read):
    for seed in range(600):
        text, players = typed_table(random.Random(seed))
        assert read(text) == players, text


@pytest.mark.parametrize("spoil", [mistype, list.pop])
def test_a_player_with_a_wrong_or_missing_card_is_never_skipped(read, spoil):
    for seed in range(400):
        text, _ = typed_table(random.Random(seed), spoil)
        with pytest.raises(InputError):
            read(text)
