"""`golf score` gives the right number or names the cause. It never misreads."""

import io
import json
import random
import subprocess

import pytest
from hypothesis import given, strategies
from support import BUILT_INS, GOLF, write
from support.terminal import Terminal

import golfcli
from golfcli.engine.cards import Pack
from golfcli.errors import InputError
from golfcli.notation.cards import spoken, with_symbol
from golfcli.notation.layouts import read_layouts
from golfcli.notation.quick_rows import dressed_cells, quick_cells
from golfcli.notation.rows import read_any_cells
from golfcli.notation.text import read_lines

THIRTY_ONE = [
    "3s qh 9c\n2s kd ah",
    "3♠ Q♥ 9♣\n2♤ K♦\ufe0f A♡",
    "♠3 ♡Q ♣9 / ♠ 2 ♦ K ♥ A",
    "3 ♠ Q ❤️ 9 ♣ / 2♠K♦A♥",
    "S3 HT C9 / S2 D10 HA",
    "🂣 🂽 🃙\n🂢🃎🂱",
    "the 3 of spades, Queen of hearts, 9 of clubs, 2 of spades, King of diamonds, and the Ace "
    "of hearts.",
    "a three, a queen, a nine, a deuce, a king and an ace",
    "three queen nine two king ace",
    "a 3 q 9 2 k",
    "I have the 3 of spades, queen of hearts, 9 of clubs, 2 of spades, king of diamonds and "
    "ace of hearts",
    "3 Q 9; 2 K A",
    "3,Q,9;2,K,A",
    "3, Q, 9 / 2, K, A",
    "3 Q 9, 2 K A",
    "3 Q 9 | 2 K A",
    "3/Q/9/2/K/A",
    "3\nQ\n9\n2\nK\nA",
    "3\tQ\t9\t\n2\tK\tA\t\n\t\t\t",
    '\ufeff"3";"Q";"9"\r\n"2";"K";"A"\r\n;;\r\n',
    "sep=,\n,3.0,Q,9\n,2,K,A",
    "3,Q,9\r2,K,A\r",
    "3 Q 9\n\n2 K A\n\n",
    "３　Ｑ　９／２　Ｋ　Ａ",
    "[3] [Q] [9]\n[2] [K] [A]",
    '[["3", "Q", "9"], ["2", "K", "A"]]',
    "| 3 | Q | 9 |\n|---|---|---|\n| 2 | K | A |",
    "| 1 | 2 | 3 |\n|:-:|:-:|:-:|\n| 3 | Q | 9 |\n| 2 | K | A |",
    "| Left | Middle | Right |\n|---|---|---|\n| **3** | Q | 9 |\n| 2 | K | A |",
    "+---+---+---+\n| 3 | Q | 9 |\n+---+---+---+\n| 2 | K | A |\n+---+---+---+",
    "```\n3 Q 9\n2 K A\n```",
    "c1,c2,c3\n3,Q,9\n2,K,A",
    "1,2,3,4,5,6\n3,Q,9,2,K,A",
    "Top: 3 Q 9\nBottom: 2 K A",
    "Sunday at the lake\n\n3 Q 9  # top\n# nothing\n2 K A",
    "Hole 3 of 9\n3 Q 9\n2 K A\n\nExported 2026-05-01 12:30",
    "Date: 2026-05-01\nHole: 4\n3 Q 9 / 2 K A",
    "25/12/2026\n3 Q 9\n2 K A",
    "Date,25/12/2026\n3,Q,9\n2,K,A",
    "Note,played at the lake,\n3,Q,9\n2,K,A",
    "Top,,,Bottom,,\n3,Q,9,2,K,A",
    "3 Q 9 / 2 K A = 30",
    "Hole,Cards\n4,3 Q 9 / 2 K A",
    "Golf scores,,\n,,\n3,Q,9\n2,K,A",
    "3 Q 9 / 2 K A".encode("utf-16"),
    "3 Q 9 / 2 K A".encode("utf-16-be"),
    "Café\n\n3 Q 9 / 2 K A".encode("cp1252"),
    "3-Q-9 / 2-K-A",
    "3S-QH-9C-2S-KD-AH",
    "1) 3 Q 9\n2) 2 K A",
    "T-Rex\n3 Q 9\n2 K A",
    "Holes 1-9\n3 Q 9\n2 K A",
    'Hole,Cards\n4,"3 Q 9\n2 K A"',
]


@pytest.mark.parametrize("text", THIRTY_ONE, ids=ascii)
def test_one_layout_however_it_is_typed(golf, text):
    assert golf("score", stdin=text)[:2] == (0, "31\n")


TABLES = [
    "Zoë: 3 Q 9 / 2 K A\nJack: A A A / 2 2 2",
    "Results:\n\nZoë:\n3 Q 9\n2 K A\n\nJack:\nA A A\n2 2 2",
    "Zoë\n3 Q 9\n2 K A\nJack\nA A A\n2 2 2",
    "Sunday at the lake\n\nZoë\n\n3 Q 9 2 K A\n\nJack\n\nA A A 2 2 2",
    "Zoë 3 Q 9 / 2 K A\nJack A A A / 2 2 2",
    "Zoë: 3 Q 9\n     2 K A\nJack: A A A\n      2 2 2",
    "- **Zoë:** 3, Q, 9, 2, K, A\n- **Jack**: A, A, A, 2, 2, 2",
    "Zoë,3,Q,9,2,K,A\nJack,A,A,A,2,2,2",
    "Spieler;1.0;2.0;3.0;4.0;5.0;6.0\nZoë;3;Q;9;2;K;A\nJack;A;A;A;2;2;2\nTotal;3;;;;;",
    "Zoë,3,Q,9\n,2,K,A\nJack,A,A,A\nJack,2,2,2",
    "Player,1,2,3,4,5,6\nZoë,3,Q,9,2,K,A\nJack,A,A,A,2,2,2",
    "Name,Cards\nZoë,3S QH 9C / 2S KD AH\nJack,A A A / 2 2 2",
    "Zoë\t3S QH 9C 2S KD AH\nJack\tA A A 2 2 2",
    "Zoë, 3, Q, 9; 2, K, A\nJack, A, A, A; 2, 2, 2",
    "Name,Cards\nZoë,3 Q 9 / 2 K A\nName,Cards\nJack,A A A / 2 2 2",
    "Name     Cards\nZoë      3 Q 9 2 K A\nJack     A A A 2 2 2",
    "Zoë,3,Q,9\n2,K,A\nJack,A,A,A\n2,2,2",
    'Hole;Cards;Name;Total\n4;"3 Q 9 / 2 K A";Zoë;31\n4;"A A A / 2 2 2";Jack;',
    "1. Zoë: 3 Q 9 / 2 K A\n2. Jack: A A A / 2 2 2",
    "[25/12/2026, 10:32:07] Zoë: 3 Q 9 / 2 K A\n[25/12/2026, 10:33:00] Jack: A A A / 2 2 2",
    "12/25/26, 9:32 PM - Zoë: 3 Q 9 2 K A\n9:33 Bo: well played\n9:34 <Jack> A A A 2 2 2",
    "Zoë — Today at 10:32\n3 Q 9 / 2 K A\nJack — Today at 10:33\nA A A / 2 2 2",
    '#,Player name,Cards,Total score\n1,"Zoë\n","3 Q 9\n2 K A",31\n2,Jack,A A A 2 2 2,-3',
    "| Name | Top | Bottom |\n|--|--|--|\n| Zoë | 3 Q 9 | 2 K A |\n| Jack | A A A | 2 2 2 |",
]


@pytest.mark.parametrize("text", TABLES, ids=ascii)
def test_named_layouts_however_they_are_typed(golf, text):
    assert golf("score", stdin=text)[:2] == (0, "Zoë\t31\nJack\t-3\n")


REFUSALS = [
    ("", "no cards"),
    ("3 Q 9 2 K", "found 5 cards, but 6card wants 6"),
    ("3 Q 9 2 K A 4 5", "It fits 8card"),
    ("9 9\nA 2\nK 2", "3 rows of 2"),
    ("9 9, A 2, K 2", "3 rows of 2"),
    ("3 Q 9 2\nK A", "rows of 4 and 2"),
    ("3X Q 9 / 2 K A", "'3X'"),
    ("QX 3 Q 9 2 K A", "'QX'"),
    ("Quen 3 9 / 2 K A", "'Quen'"),
    ("quen kign jakc\n3 Q 9\n2 K A", "'quen'"),
    ("4 5 six7\n3 Q 9\n2 K A", "'six7'"),
    ("3 Q 9\n2 K A\n4 5 Z", "'Z'"),
    ("3 Q 9\n2 Kign A", "'Kign'"),
    ("3 of spdes, Q, 9, 2, K, A", "'spdes'"),
    ("Ann: 3X Q 9 / 2 K A\nBob: 3 Q 9 / 2 K A", "'3X'"),
    ("Ann: quen kign jakc\nBob: 3 Q 9 / 2 K A", "'quen'"),
    ("Ann 3X Q 9 2 K A\nBob 3 Q 9 2 K A", "'3X'"),
    ("Ann;3S QH 9X 2S KD AH\nBob;4 5 6 7 8 9", "'9X'"),
    ("queen of hearts, kign of spades, two of clubs\n3 4 5\n6 7 8", "'kign'"),
    ("Ann: 3 Q 9 / 2 K A was the best hand of the whole night\nBob: 3 4 5 6 7 8", "'best'"),
    ("Ann      Bob\n3 Q 9    4 5 6\n2 K A    7 8 9", "side by side"),
    ("Ann,,,Bob,,\n3,Q,9,4,5,6\n2,K,A,7,8,9", "side by side"),
    ("Player 2 9 J\n10 2 4", "found 5 cards"),
    ("Ann:\nBob: 3 Q 9 / 2 K A", "'Ann' has no cards"),
    ("Ann: 3 Q 9 / 2 K A\n4 4 4 / 5 5 5", "no name"),
    ("3,,9\n2,K,A", "empty"),
    ("3\t\t9\t5\n2\tK\tA", "empty"),
    (",Q,9,5\n2,K,A,", "empty"),
    ("3,Q,9,2,,", "empty"),
    ("Player,1,2,3,4,5,6\nAnn,,Q,9,2,K,A,5", "empty"),
    ("Name,1,2,3,4,5,6\nAnn,#N/A,Q,9,2,K,A\nBob,3,Q,9,2,K,A", "line 2"),
    ("Ann,#DIV/0!,Q,9,2,K,A\nBob,3,Q,9,2,K,A", "line 1"),
    ("(5) Q 9 / 2 K A", "negative"),
    ("X Q 9 / 2 K A", "10 for a ten"),
    ("0 Q 9 / 2 K A", "10 for a ten"),
    ("1 2 3 4 5 6", "A for an ace"),
    ("1,2,3,4,5,6", "A for an ace"),
    ("11 Q 9 / 2 K A", "J for a jack"),
    ("JK 3 4 / 5 6 7", "no jokers"),
    (". 3 4 / 5 6 7", "removes none"),
    ("3 " * 40_000, "64 KB"),
    (bytes(range(256)), "binary"),
    ("Jack 6 5 4 7 7", "a player with 5 cards"),
    ("Jack 6 5\n4 7 7", "a player with 2 cards"),
    ("3 Q 9 / 2 K-A", "'K-A'"),
    ("[10:32] Ann: quen kign jakc", "'quen'"),
    ("It rained all day long\n" * 300, "no cards in 200 lines"),
]


@pytest.mark.parametrize(
    ("text", "cause"), REFUSALS, ids=[ascii(each[0][:30]) for each in REFUSALS]
)
def test_a_refusal_names_its_cause(golf, text, cause):
    result = golf("score", stdin=text)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    ("arguments", "out", "note"),
    [
        ("-r 8card-numbers -5 1 2 3 0 1 2 4", "2", ""),
        ("8 A 3 4 8 5 6 7 8", "26", "9card"),
        ("Ann: 3 Q 9 2 K A Bob: A A A 2 2 2", "Ann\t31\nBob\t-3", ""),
        ("2 K / A 5", "14", "4card"),
        ("-r classic ? 4 5 / [ ] ?? 5", "4", "3 cards hidden"),
        ("-r two-deck Jo * 4 / K 9 6", "15", ""),
        ("QS QS 3D 4D 5D 6D", "38", "QS appears 2 times"),
        ("Jack Queen 5 4 7 7", "43", ""),
        ("-r 12card 1 5 3 / 2 5 4 / 3 5 -2", "11", ""),
        ("--set values.K=0 3S QH 9C 2S KD AH", "21", ""),
    ],
)
def test_arguments(golf, arguments, out, note):
    result = golf("score", *arguments.split())
    assert result[:2] == (0, f"{out}\n")
    assert note in result.err if note else not result.err


def test_chosen_rules_are_never_replaced_by_a_guess(golf, monkeypatch):
    monkeypatch.setenv("GOLF_RULES", "classic")
    assert golf("score", "2 K A 5").status == 2


def test_a_suit_is_asked_for_only_where_it_matters(golf):
    assert golf("score", "-r", "6card-alt", "K 3 4 / 5 6 7").out == "35\n"
    assert "QS, QH, QD or QC" in golf("score", "-r", "6card-alt", "Q 3 4 / 5 6 7").err


def test_removed_columns_must_be_written_where_they_matter(golf):
    pair = "patterns.pair={shape: adjacent, score: 0}"
    assert (
        "depends on where"
        in golf("score", "-r", "12card", "--set", pair, "1 1 3 / 2 5 4 / 3 6 9").err
    )


def test_a_table_gets_closer_rules_and_points_for_opponents(golf):
    table = "Ann: 5 5 K / 5 5 2\nBob: 9 A K / 9 2 2"
    result = golf(
        "score",
        "-r",
        "two-deck",
        "--set",
        "closer.if_lowest.add=-7",
        "--closer",
        "ann",
        stdin=table,
    )
    assert result.out == "Ann\t-5\nBob\t15\n"
    assert (
        "not among Ann and Bob"
        in golf("score", "-r", "two-deck", "--closer", "Cy", stdin=table).err
    )


@pytest.mark.parametrize(
    "line", ["3.4.9 2.5.7", "3_4_9_2_5_7", "349257", "3Q9 2KA", "AKQ JT9", "3+4+9+2+5+7", "3\\4\\9"]
)
def test_a_line_that_looks_like_cards_is_never_taken_for_a_title(golf, line):
    result = golf("score", stdin=f"3 Q 9 / 2 K A\n{line}\n4 4 4 / 5 5 5")
    assert (result.status, "line 2: " in result.err) == (2, True)


def test_a_line_break_in_a_name_is_a_space_and_lines_are_still_counted(golf):
    table = 'Name,Cards\n"Mary\nJane",3 Q 9 2 K A\n'
    assert golf("score", stdin=table).out == "Mary Jane\t31\n"
    assert "line 4: " in golf("score", stdin=f"{table}Bob,3 Q 9 2 K Z").err


def test_a_name_that_comes_again_starts_a_new_table(golf):
    first, second = "Ann: 7 7 4 7 7 6\nBob: 9 A K 9 2 3\n", "bob: 3 8 9 J A A\nAnn: 4 3 4 5 6 5\n"
    two_deck, holes = ("score", "-r", "two-deck"), first + second
    assert golf(*two_deck, stdin=holes * 9).out == "Ann\t10\nBob\t16\nbob\t32\nAnn\t27\n" * 9
    assert "one hole" in golf(*two_deck, "--closer", "Ann", stdin=holes).err
    doubtful = golf(*two_deck, stdin=holes + "Cy: 4 3 4 5 6 5")
    assert (doubtful.out, "same players" in doubtful.err) == ("", True)
    assert golf("score", stdin=holes + "Cy: 4 3 4 5 6 5").status == 0


def test_every_file_is_read_and_a_mistake_names_its_file(golf):
    files = "-f", write("a", "c1,c2,c3\n3,Q,9\n2,K,A"), "-f", "b"
    write("b", "Name,Cards\n,A A A 2 2 2")
    assert golf("score", *files).out == "31\n-3\n"
    for text in "3 Q 9 2 K", "3 Q 9 2 K Z":
        write("b", text)
        assert "b: line 1: " in golf("score", *files).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_an_accent_is_read_however_late_it_comes(encoding):
    lines = [*["3 Q 9 / 2 K A"] * 5000, "CAFÉ’S Zoë: 3 Q 9 / 2 K A"]
    assert list(read_lines(io.BytesIO("\r\n".join(lines).encode(encoding)))) == lines


def test_json_carries_items_that_add_up(golf):
    table = "Ann: 5 5 K / 5 5 2\nBob: 9 A K / 9 2 2"
    for layout in json.loads(golf("score", "-r", "two-deck", "--json", stdin=table).out)["layouts"]:
        items = layout["matches"] + layout["values"] + layout["adjustments"]
        assert sum(item["points"] for item in items) == layout["total"]
    assert layout["matches"][0]["cells"] == [1, 4]


def test_layouts_stream(golf):
    text = "3 Q 9 2 K A\nA,A,A,2,2,2\n\n3 Q 9\n2 K A\nA A A\n2 2 2\n" * 50
    assert golf("score", "--file", write("many.txt", text)).out.split() == ["31", "-3"] * 100


@given(strategies.data())
def test_any_layout_survives_any_spelling(data):
    rules = golfcli.load_rules(data.draw(strategies.sampled_from(BUILT_INS)))
    size, width = rules.layout.cells, rules.layout.columns
    names = strategies.sampled_from([name for name in Pack(rules.deck).names if name != "."])
    cards = data.draw(strategies.lists(names, min_size=size, max_size=size))
    spell = data.draw(
        strategies.sampled_from([str, str.lower, with_symbol, spoken, lambda c: spoken(c).title()])
    )
    between, below = (
        data.draw(strategies.sampled_from(each))
        for each in ([" ", ",", ", ", "\t"], ["\n", " / ", "\r\n"])
    )
    text = below.join(
        between.join(map(spell, cards[at : at + width])) for at in range(0, size, width)
    )
    assert golfcli.explain(text, rules).cards == cards


@pytest.mark.parametrize("name", ["Ann", "P1", "Player 1"])
def test_a_ten_straight_after_a_colon_is_not_a_time(golf, name):
    assert golf("score", stdin=f"Played at 9:10 pm\n{name}:10 Q 9 / 2 K A").out == f"{name}\t38\n"


def test_the_short_cut_for_streams_reads_what_the_full_reader_would():
    rng, taken = random.Random(1), 0
    cards = ["3", "10H", "q♥", "-5", "JK", "?", ".", "a", "♠", "H", ""]
    for _ in range(3000):
        gaps = rng.sample([" ", ",", ", ", ";", "; ", "\t", "/", " / "], 2)
        line = "".join(rng.choice(cards) + rng.choice(gaps) for _ in range(3)) + rng.choice(cards)
        if (quick := quick_cells(line)) and len(quick.rows[0]) > 1:
            taken += 1
            assert contents(quick) == contents(read_any_cells(line)), line
    assert taken > 100


def test_the_short_cut_for_named_streams_reads_what_the_full_reader_would():
    rng, named, rules = random.Random(1), 0, golfcli.load_rules("6card")
    names = ["Ann", "bob", "Zoë K", "Mary Ann", "Jack", "Jo", "Player", "Total", "Top", "Ann Has"]
    for _ in range(1000):
        gap, after_name = rng.choice([" ", ",", ", ", ";", "\t"]), rng.choice([":", ": ", "", ""])
        header = rng.choice([[], [], ["Name", *"123456"], ["Name", *"123456", "Total"]])
        lines = [gap.join(header)]
        for name in "Sam", *rng.sample(names, 2):
            cards = rng.choices(["3", "10", "10H", "q♥", "JK", "?"], k=rng.choice([3, 6, 6, 6]))
            lines.append(name + (after_name or gap) + gap.join(cards))
        lines.append(lines[0])
        quick = gathered(lines, rules)
        commented = [f"{line} # only the full reader knows comments" for line in lines]
        assert quick == gathered(commented, rules)
        named += isinstance(quick, list)
    assert named > 330


def dressed_line(rng):
    cards = ["3", "10H", "A", "a", "?", "-2", ".", "Jack", "ace", "two of hearts", "3 of clubs"]
    slips = ["the 4", "a 5", "of", "hearts", "face down", "minus", "4.", "2-3", "", "X", "1.2.24"]
    dress = rng.choice(["{}", "{}", "[{}]", '"{}"', "'{}'", "({})", "**{}**", "[ {} ]"])
    gap = rng.choice([" ", " ", ",", ", ", ";", "\t", "/", " | ", " and "])
    width, height = rng.choice([(3, 2), (3, 2), (3, 1), (6, 1), (7, 1), (4, 2)])
    row = rng.choice(["{}", "{}", "[{}]", "({})", '"{}"'])
    rows = [
        gap.join(dress.format(rng.choice(cards * 9 + slips)) for _ in range(width))
        for _ in range(height)
    ]
    line = rng.choice([" / ", ", ", " ", "; "]).join(map(row.format, rows))
    return rng.choice(["{}"] * 6 + ["[{}]", "{}.", "1. {}", "{} = 9", "Ann: {}"]).format(line)


def test_the_short_cuts_for_brackets_and_words_read_what_the_full_reader_would():
    rng, taken, rules = random.Random(1), 0, golfcli.load_rules("6card")
    for _ in range(3000):
        line = dressed_line(rng)
        if quick := dressed_cells(line):
            taken += 1
            assert contents(quick) == contents(read_any_cells(line)), line
        if not line.endswith("]."):
            lines = ["3 Q 9 / 2 K A", line]
            assert gathered(lines, rules) == gathered([f"{each} #" for each in lines], rules)
    assert taken > 200


def gathered(lines, rules):
    try:
        return [
            (each.name, each.doubtful_name, each.rows, each.has_empty_fields)
            for each in read_layouts(lines, rules, print)
        ]
    except InputError as error:
        return str(error)


def contents(cells):
    return cells.rows, cells.delimiter, cells.indent, cells.padding


@given(strategies.text('3QX1jok ,;/|:#"[]\n\t-*.?♠é', max_size=40))
def test_any_text_is_scored_or_refused(text):
    try:
        cards = golfcli.explain(text, golfcli.load_rules("4card")).cards
    except InputError as error:
        cards = str(error)[:4]
    assert len(cards) == 4


@pytest.mark.parametrize("rules", ["6card-alt", "9card", "12card", "4card"])
@pytest.mark.parametrize("style", [[], ["--plain"]])
def test_a_board_that_golf_prints_reads_back(golf, rules, style):
    golf("play", "Ann", "greedy", "Zoë K", "-r", rules, "--seed", 4, stdin="auto\n" * 6)
    turn = json.loads(golf("play", "--resume", "--json").out.splitlines()[-1])
    board = golf("play", "--resume", *style, stdin="board").out
    board = board[board.rindex("Hole 1") :]
    layouts = json.loads(golf("score", "-r", rules, "--json", stdin=board).out)["layouts"]
    assert [(each["name"], each["cards"]) for each in layouts] == list(
        zip(["Ann", "greedy", "Zoë K"], turn["layouts"], strict=True)
    )


@pytest.mark.parametrize(
    "text", ["9 A K / 9 2 2\n5 5 K / 5 5 2", "Ann: 5 5 K / 5 5 2\nBob: 9 A K / 9 2 ?"]
)
def test_an_explanation_reads_back(golf, text):
    explained = golf("score", "-r", "two-deck", "--explain", stdin=text).out
    assert (
        golf("score", "-r", "two-deck", stdin=explained).out
        == golf("score", "-r", "two-deck", stdin=text).out
    )


def test_lines_survive_any_split_into_chunks():
    class Trickle(io.BytesIO):
        def read1(self, size=-1):
            return self.read(1)

    assert list(read_lines(Trickle("a♠\r\nb\rc".encode("utf-16")))) == ["a♠", "b", "c"]


@pytest.mark.once
def test_a_closed_pipe_ends_quietly():
    command = f"yes '3 Q 9 2 K A' | {GOLF} score | head -1"
    result = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == ("31\n", "")


@pytest.mark.once
def test_with_no_input_it_prompts_and_asks_again_after_a_slip():
    with Terminal("score") as terminal:
        terminal.wait_for("cards>")
        terminal.type("3 Q 9X", "'9X' is not a card")
        terminal.type("3 Q 9", "......")
        terminal.type("2 K A", "Total")
        assert terminal.exit_status() == 0
        assert terminal.text.split()[-1] == "31"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_character_that_a_read_cuts_in_two_garbles_nothing(newline):
    for padding in range(32_760, 32_770):
        text = f"{'#' * padding}{newline}" + f"é♠: 3♠ 4{newline}" * 5_000
        assert list(read_lines(io.BytesIO(text.encode()))) == text.splitlines()


@pytest.mark.parametrize(
    "text",
    [
        '{"cards":[["3","Q","9"],["2","K","A"]]}',
        '[{"Ann": "3 Q 9 / 2 K A"}]',
        '{\n  "cards": ["3", "Q", "9", "2", "K", "A"]\n}',
    ],
)
def test_a_key_of_a_json_object_is_no_player(golf, text):
    result = golf("score", stdin=text)
    assert (result.status, result.out, "JSON object" in result.err) == (2, "", True)
