"""Teams, elimination, counted holes and tie-breaks, wherever a game is kept."""

import json
import random
from pathlib import Path

import pytest
from support import Rigged, json_lines, scaled, write
from support.generated import random_game
from support.models import advice
from support.plain_game import PlainGame

import golfcli
from golfcli.bots.expert import cache, endgame
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.engine.variant import Variant
from golfcli.rulefile.loader import load
from golfcli.sheet.model import Entry, Player, Sheet, SheetHole
from golfcli.sheet.tally import Tally

FOUR = ["Ann", "Bob", "Cy", "Di"]
TEAMS = ["--set", "game.teams=2"]
OUT_AT_50 = ["--set", "game={holes: none, limit: 50, at_limit: out}"]


@pytest.mark.parametrize("seed", range(max(60, scaled(600))))
def test_a_sheet_of_close_scores_ends_as_the_rules_read(seed):
    rng = random.Random(seed)
    game = random_game(rng, limit=5) | {"holes": rng.randint(1, 5), "resets": {4: 1}}
    game["resets_each"] = rng.choice([None, 1])
    rules = load("6card", [{"game": game}])
    players = rules.game.teams * 2 if rules.game.teams else rng.randint(2, 5)
    plain = PlainGame(rules, players)
    tally = Tally(Sheet(rules, tuple(Player(f"P{seat}") for seat in range(players))))
    while seats := plain.dealt_in():
        assert (tally.waiting_for(), tally.dealer()) == (seats, plain.next_dealer())
        scores = [rng.randint(0, 2) if seat in seats else None for seat in range(players)]
        plain.add(scores, closer := rng.choice(seats))
        hole = SheetHole({seat: Entry(scores[seat]) for seat in seats}, closer)
        tally = Tally(tally.sheet.with_hole(tally.open_hole, hole), tally)
        assert (tally.totals, tally.card.places()) == (plain.totals, plain.places())
    assert tally.is_over
    assert tally.card.winners() == plain.winners()


@pytest.mark.parametrize(
    ("changes", "lines", "scores"),
    [
        pytest.param([], "5 10 2 12\ncloser Ann", [-5, 10, 2, 12], id="a partner is no rival"),
        pytest.param([], "5 4 9 12\ncloser Ann", [15, 4, 9, 12], id="an opponent is"),
        pytest.param(
            ["closer.if_lowest={add: lowest, opponents: 3}"],
            "5 10 2 12\ncloser Ann",
            [7, 13, 2, 15],
            id="the lowest at the table, and points for opponents",
        ),
        pytest.param([], "5 gives 10\n1\n2\n3\ncloser nobody", [5, 11, 2, 13], id="a match's"),
        pytest.param(["closer.at_most=4"], "5 10 2 12\ncloser Ann", [15, 10, 2, 12], id="too high"),
        pytest.param(["closer.at_most=5"], "5 10 2 12\ncloser Ann", [-5, 10, 2, 12], id="at most"),
        pytest.param(["closer.at_most=4"], "5 5 9 12\ncloser Ann", [15, 5, 9, 12], id="and tied"),
        pytest.param(
            ["closer.at_most=4", "hole.resets.21=0"],
            "21 10 2 12\ncloser Ann",
            [-10, 10, 2, 12],
            id="after a reset",
        ),
    ],
)
def test_a_hole_under_teams(card, changes, lines, scores):
    sets = [word for change in changes for word in ("--set", change)]
    assert card(*FOUR, "-r", "6card-knock", *TEAMS, *sets, stdin=lines)["holes"] == [scores]


def test_score_takes_named_layouts_in_seat_order_and_a_sweep_is_the_teams(golf):
    table = "Ann: 13 12 12 13\nBob: 1 1 1 1\nCy: 5 5 5 5\nDi: 2 2 2 2"
    assert (
        golf("score", "-r", "cabo", *TEAMS, stdin=table).out == "Ann\t0\nBob\t50\nCy\t0\nDi\t50\n"
    )
    plain = "Ann: A A A A\nBob: 3 3 3 3\nCy: 9 9 9 9\nDi: A A A A"
    explained = golf("score", "-r", "4card", *TEAMS, "--explain", stdin=plain)
    assert explained.out.endswith("Bob and Di won with 16.\n")
    three = golf("score", "-r", "cabo", *TEAMS, stdin=table.rpartition("\n")[0])
    assert three.status == 2
    assert "3 players cannot make 2 equal teams" in three.err


def test_the_card_groups_partners_and_a_handicap_is_the_teams(golf):
    out = golf("sheet", *FOUR, *TEAMS, "--holes", 1, stdin="handicap Cy -10\n1 10 30 12\n").out
    assert [line.split() for line in out.splitlines()[1:4]] == [
        ["Team", "1", "31", "21"],
        ["Ann", "1"],
        ["Cy", "30"],
    ]
    assert out.endswith("Game over. Ann and Cy won with 21.\n")


@pytest.mark.parametrize("line", ["join Ed", "leave Ann", "Ann -"])
def test_teams_are_fixed(golf, line):
    result = golf("sheet", *FOUR, *TEAMS, stdin=line)
    assert result.status == 2
    assert "under teams, nobody can join, leave or sit out" in result.err


@pytest.mark.parametrize(
    ("tie", "ending"),
    [
        ("share", "Ann and Bob shared the win with 10."),
        ("closer", "Ann won with 10, after a tie with Bob. A tie goes to whoever closed"),
        ("not-closer", "Bob won with 10, after a tie with Ann. A tie goes against whoever"),
        ("countback", "Bob won with 10, after a tie with Ann. It was broken by countback"),
    ],
)
def test_the_verdict_says_how_a_tie_was_broken(golf, tie, ending):
    lines = "4 6 9\n6 4 9\nfix 2 closer Ann\n"
    out = golf(
        "sheet", "Ann", "Bob", "Cy", "--holes", 2, "--set", f"game.tie={tie}", stdin=lines
    ).out
    assert f"Game over. {ending}" in " ".join(out.split())


def test_a_countback_passes_over_a_hole_that_one_of_the_tied_missed(card):
    lines = "3 6 9\n5 1 6\n4 - 5\n"
    tied = card("Ann", "Bob", "Cy", "--holes", 3, "--set", "game.tie=countback", stdin=lines)
    assert (tied["totals"], tied["winners"]) == ([12, 12, 20], ["Bob"])


def test_a_play_off_is_announced_and_end_shares_it(golf, card):
    names = ["Ann", "Bob", "Cy", "--holes", 1, "--set", "game.tie=play-off"]
    out = golf("sheet", *names, stdin="4 4 5\n7 7\n").out
    assert "Ann and Bob are tied, and have a play-off. Hole 3: Bob deals." in out
    assert "a play-off has begun" in golf("sheet", "--resume", stdin="holes 5").err
    assert card("--resume", "--csv", "card.csv", stdin="end")["places"] == [1, 1, 3]
    assert card("--resume", "card.csv")["winners"] == ["Ann", "Bob"]


def test_whoever_is_out_is_not_taken_to_have_left_by_the_blanks_in_a_csv(golf, card):
    before = card(*FOUR, *OUT_AT_50, "--csv", "card.csv", stdin="1 55 2 3\n1 60 3\n1 2\n1 2\n")
    Path("card.csv").write_text(Path("card.csv").read_text().replace("\n4,1,", "\n4,9,"))
    after = card("--resume", "card.csv")
    assert (before["totals"][0], after["totals"][0]) == (4, 12)
    assert (after["out"], after["left"], after["places"]) == (["Bob", "Cy"], [], [2, 4, 3, 1])
    assert "Bob is not dealt into hole 5" in golf("sheet", "--resume", stdin="Bob 3").err


def test_a_correction_that_puts_a_player_out_earlier_says_what_no_longer_counts(golf):
    out = golf("sheet", "Ann", "Bob", "Cy", *OUT_AT_50, stdin="1 5 2\n1 6 3\nfix 1 Bob 55\n").out
    assert "Bob was not dealt into some holes, whose scores do not count." in out
    assert "Bob is out. Hole 3" in out


@pytest.mark.parametrize("totals", ["4,14,35,18", "39,32,39,32"])
def test_a_persons_table_under_teams_may_add_up_players_or_teams(card, totals):
    table = write("t.csv", f"Hole,Ann,Bob,Cy,Di\n1,1,10,30,12\n2,3,4,5,6\nTotal,{totals}\n")
    assert card("--resume", table, *TEAMS)["totals"] == [39, 32, 39, 32]


def test_a_blank_in_a_persons_table_is_no_doubt_for_a_player_who_is_out(golf):
    table = write("t.csv", "Hole,Ann,Bob,Cy\n1,10,5,20\n2,30,55,5\n3,15,,20\n")
    rules = write("out.yaml", "game: {limit: 50, at_limit: out}")
    rows = json.loads(golf("standings", table, "-r", rules, "--by", "rating", "--json").out)
    assert [row["name"] for row in rows] == ["Cy", "Ann", "Bob"]


def test_a_missed_hole_is_neither_won_nor_lost(card):
    lost = card("Ann", "Bob", "Cy", "--set", "game.count=holes-lost", stdin="1 - 9\njoin Di\n")
    assert lost["totals"] == [0, 0, 1, 0]


def test_deals_each_counts_the_players_at_the_start(golf):
    out = golf("sheet", "Ann", "Bob", "-r", "two-deck", stdin="1 2\njoin Cy\n").out
    assert "Hole 2 of 4" in out


def test_the_league_gives_each_partner_the_whole_win_and_has_no_best_in_holes(golf, card):
    card(*FOUR, *TEAMS, "--holes", 1, "--set", "game.count=holes-won", stdin="1 10 3 12\n")
    rows = {row["name"]: row for row in json.loads(golf("standings", "--json").out)}
    assert [(rows[name]["wins"], rows[name]["best"]) for name in FOUR] == [(1, None), (0, None)] * 2
    assert rows["Ann"]["rating"] == rows["Cy"]["rating"] > rows["Bob"]["rating"]
    stats = json.loads(golf("stats", "Ann", "--json").out)
    assert [each["name"] for each in stats["by_opponent"]] == ["Bob", "Di"]


def played_out(game):
    while not game.over:
        game.finish_hole()
    return game


def test_a_seat_that_is_out_has_no_cards_no_deal_and_no_part_in_the_packs():
    rules = golfcli.load_rules("classic", {"game": {"holes": None, "limit": 40, "at_limit": "out"}})
    game = played_out(golfcli.Game(rules, players=5, seed=1))
    deals = [each for each in json_lines(game.record()) if each.get("event") == "deal"]
    sizes = set()
    for deal, scores, result in zip(deals, game.scores, game.results, strict=True):
        absent = [score is None for score in scores]
        assert [each == [] for each in deal["layouts"]] == absent
        assert [each == [] for each in result["layouts"]] == absent
        assert not absent[deal["dealer"]]
        sizes.add((absent.count(False) > 4, len(deal["stock"]) + 6 * absent.count(False) + 1))
    assert sizes == {(True, 104), (False, 52)}
    assert golfcli.Game.from_record(game.record()).places == game.places


def test_a_smaller_table_never_has_fewer_packs_than_its_deal_needs():
    variant = Variant(load("6card", ["layout={rows: 4, columns: 4}"]))
    assert [len(variant.deck_for(players)) for players in (5, 4, 3)] == [104, 104, 52]


@pytest.mark.parametrize("first", ["last-closer", "last-winner"])
def test_the_first_turn_never_falls_to_a_seat_that_is_out(first):
    changes = {"setup.first": first, "game": {"holes": None, "limit": 2, "at_limit": "out"}}
    changes["game"] |= {"count": "holes-lost"}
    for seed in range(5):
        game = golfcli.Game(golfcli.load_rules("4card", changes), players=4, seed=seed)
        while not game.over:
            assert game.view()["layouts"][game.seat]
            game.finish_hole("random")


def test_golf_takes_the_fewest_players_that_make_the_teams(golf):
    rules = {"extends": "classic", "game": {"teams": 3, "holes": 1}}
    assert len(golfcli.Game(rules).totals) == len(golfcli.simulate(None, rules, 2)["players"]) == 6
    assert "You and greedy 2 against greedy 1 and greedy 3" in golf("play", *TEAMS).out
    assert "5 players cannot make 2 equal teams" in golf("play", "--players", 5, *TEAMS).err


def test_a_simulation_gives_partners_the_teams_wins():
    rules = {"extends": "classic", "game": {"teams": 2, "holes": 2}}
    report = golfcli.simulate(["greedy", "random"] * 2, rules, games=16, seed=1)
    wins = [each["win_rate"]["mean"] for each in report["players"]]
    assert wins[:2] == wins[2:]
    assert wins[0] > 0.8
    assert (sum(wins), report["by_chance"]["win_rate"]) == (pytest.approx(2), 0.5)


def test_a_simulation_counts_only_the_holes_that_a_player_was_dealt_into():
    rules = {"extends": "classic", "game": {"holes": None, "limit": 50, "at_limit": "out"}}
    report = golfcli.simulate(["greedy", "greedy", "random"], rules, games=9, seed=1)
    for player in report["players"]:
        scores = [int(score) for score, n in player["histogram"].items() for _ in range(n)]
        assert player["score_per_hole"]["mean"] == pytest.approx(sum(scores) / len(scores))
    assert len(scores) < report["holes"]


def test_weights_are_for_one_kind_of_teams_and_outlast_a_players_dropping_out():
    def path(*changes):
        return cache.cache_path(Variant(load("classic", changes)), 4)

    assert len({path(), path("game.teams=2"), path("game={teams: 2, team_score: best}")}) == 3
    assert path() == path("game={limit: 50, at_limit: out, tie: play-off}")


def test_the_expert_learns_once_for_a_game_with_elimination(golf, untrained, folder):
    result = golf("play", "expert", "greedy", "greedy", "greedy", *OUT_AT_50, "--seed", 1)
    assert " out." in result.out
    assert len(list(folder.rglob("*.weights"))) == 1


def test_the_expert_trades_with_an_opponent_and_not_with_its_partner():
    deck = "KS 5S 6S 7S  3H 5H 5D 5C  AH 6H 6D 6C  4H 7H 7D 7C  8C JD"
    setup = ["setup={flip: 1, peek: 0}", "snap=none"]
    moves = "flip 1,flip 1,flip 1,flip 1,draw,discard,pick 0:1"
    for changes, best in ([], "trade 2:1"), (["game.teams=2"], "trade 1:1"):
        game = Rigged("cambio", [*setup, *changes], deck, players=4).play(moves)
        assert next(iter(advice(game))) == best
    # The 3 for the king saves this team 7 and costs the other 7. A partner's ace changes nothing.
    assert advice(game)["trade 2:1"].loss == pytest.approx(14)


def test_a_partner_does_not_go_out_into_the_closers_penalty(untrained):
    layouts = [["5S", ".", ".", "."], ["KH", ".", ".", "."], ["AS", "2S", ".", "."]]
    turn = {"layouts": [*layouts, ["3S", "4S", ".", "."]], "discards": ["5H"], "phase": "snap"}
    best = golfcli.hint(turn, {"extends": "cambio", "game": {"teams": 2}})[0]
    assert best["move"] == "pass"


@pytest.mark.parametrize(
    ("count", "is_decisive", "lead"),
    [("points", False, None), ("holes-won", True, -8), ("holes-lost", True, 8)],
)
def test_where_holes_are_counted_the_expert_plays_each_to_win_or_not_to_lose(
    count, is_decisive, lead
):
    deck = "5S 5H 6S 6H  AS AH 6D 6C  9S 9H 7S 7H  8C"
    changes = [f"game.count={count}", "setup.peek=0", "setup.flip=2"]
    game = Rigged("4card", changes, deck, players=3).play(",".join(["flip 1,flip 2"] * 3))
    judge = Judge(Model(game.game.variant), game.view(0))
    judge.weigh(game.view(0))
    assert endgame.is_decisive(judge.table) == is_decisive
    if is_decisive:
        assert endgame.Endgame(judge).lead() + judge.values[judge.best] == pytest.approx(lead)


def test_hint_takes_a_player_who_is_out_and_a_total_for_each_team(golf, untrained):
    seat = "7 ? K / ? 9 ?"
    out = [f"Me: {seat}", "Bob: out", "Cy: 3 4 ? / ? ? ?", "--discards", "5S", *OUT_AT_50]
    assert "Bob" not in golf("hint", *out, "--totals", "10,55,20").out
    assert "55 has put Cy out of the game" in golf("hint", *out, "--totals", "10,55,55").err
    teams = [f"Me: {seat}", "--discards", "5S", *TEAMS, "--totals"]
    assert golf("hint", *teams, "10,20").status == 0
    assert "are partners, so they have one total" in golf("hint", *teams, "1,2,3,2").err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("stakes: 5", "golf does not do this"),
        ("bets: {hole: 1}", "golf does not do this"),
        ("game: {at_limit: out}", "there is no limit to reach"),
        ("game: {at_limit: out, limit: 3, count: holes-won}", "would put the leader out"),
        ("game: {teams: 5}", "Set players.max to 10"),
    ],
)
def test_a_mistake_in_the_rules_of_the_game_gets_its_cure(golf, text, said):
    result = golf("rules", "check", write("house.yaml", text))
    assert result.status == 2
    assert said in result.out + result.err
