import json
import random

import jsonschema
import pytest
import yaml
from hypothesis import given, strategies
from support import BUILT_INS, ROOT, scaled, write
from support.generated import random_rules

from golfcli.errors import InputError, RuleError
from golfcli.notation.rules import rules_data
from golfcli.rulefile.handbook import as_markdown, as_text
from golfcli.rulefile.loader import load
from golfcli.rulefile.schema import rule_schema
from golfcli.rulefile.writer import house_rule_file, resolved_yaml

pytestmark = pytest.mark.once


def loaded(text, *changes):
    return load(write("house.yaml", text), changes)


@pytest.mark.parametrize(
    "text",
    [
        "Extends: Classic\nValues:\n  king: −1\nTurn:\n  Lock face up: yes\n",
        "\ufeffextends: classic\r\nvalues: {Kings: -1}\r\nturn: {lock-face-up: On}\r\n",
        "extends: classic.yaml\nvalues.K: -1\nturn.lock_face_up: TRUE\n",
        "---\nextends: “classic”\nvalues: {K:-1}\nturn:\n\xa0\xa0lockFaceUp:\ty\n...\n",
        "extends: classic\nvalues: {k: -01}\nturn: {lock_face_up: yes}\npatterns:\n".encode(
            "utf-16"
        ),
        "# café\nextends: classic\rvalues: {K: -1}\rturn: {lock_face_up: yes}".encode("cp1252"),
    ],
)
def test_a_file_as_people_type_and_save_it(text):
    rules = loaded(text)
    assert (rules.values["K"], rules.turn.lock_face_up, list(rules.patterns)) == (
        -1,
        True,
        ["pair"],
    )


@pytest.mark.parametrize("text", ["Grandma: the best", '"Nan" likes it', "[draft] rules", "@home"])
def test_text_that_yaml_would_take_apart_is_given_back_in_quotes(text):
    with pytest.raises(RuleError) as refusal:
        loaded(f"extends: classic\ndescription: {text}\n")
    mended = str(refusal.value).partition("in quotes: ")[2]
    assert loaded(mended).description == text


def test_scalars_are_read_by_their_keys_type():
    rules = loaded(
        "name: no\nvalues: {A: 010, Q♠: +20, red kings: 1}\nwild: J, joker\n", "deck.jokers=1"
    )
    assert (rules.name, rules.values, rules.wild) == (
        "no",
        {"A": 10, "QS": 20, "red K": 1},
        ("J", "JK"),
    )


def test_maps_merge_lists_replace_and_none_drops():
    rules = loaded(
        "extends: 6card-alt\nvalues: {Q: 5, J: ~}\npatterns: {jokers: none, Pair: {except: K}}"
    )
    assert rules.values == {"2": -2, "Q": 5, "QS": 20, "JK": 15}
    assert [(each.except_, each.score) for each in rules.patterns.values()] == [(("K",), 0)]
    assert (rules.name, rules.description) == ("house", "")


def test_set_is_one_more_file_on_top():
    rules = load("classic", ["values.K=none", "wild=[JS, JH]", "game={holes: none, limit: 50}"])
    assert ("K" in rules.values, rules.wild, rules.game.holes, rules.name) == (
        False,
        ("JS", "JH"),
        None,
        "classic",
    )


def test_inherited_values_leave_with_the_playing_cards():
    assert loaded("extends: classic\ndeck: {cards: {2: 20, 5: 20}}").values == {"2": -2}


def test_a_jokers_value_needs_no_jokers_and_a_wild_joker_leaves_with_them():
    rules = loaded("deck: {jokers: 2}\nwild: JK\nvalues: {JK: 3}", "deck.jokers=0")
    assert (rules.wild, rules.values) == ((), {"JK": 3})


def test_a_file_wins_then_the_users_folder_then_a_built_in():
    write("home/rules/9card.yml", "extends: 9card\nvalues: {K: 1}")
    assert load("9card").values["K"] == load("9card.yaml").values["K"] == 1
    write("9card.yaml", "extends: 9card\nvalues: {Q: 2}")
    assert load("9card.yaml").values == {"2": -2, "K": 1, "Q": 2}
    assert load("9card-blocks").values == {"2": -2}


def test_extends_is_relative_to_the_file(monkeypatch):
    write("sub/a.yaml", "values: {K: 0}")
    monkeypatch.setenv("GOLF_RULES", str(write("sub/b.yaml", "extends: a.yaml")))
    assert load().values == {"K": 0}


MISTAKES = [
    ("paterns: {}", "1:1", "'patterns'"),
    ("jokers: 2", "1:1", "deck.jokers"),
    ("end:\n  knock: instead", "2:10", "'instead-of-turn'"),
    ("values:\n  K: 0\n  king: 10", "3:3", "repeated"),
    ("deck: {packs: 1}\ndeck: {jokers: 1}", "2:1", "repeated"),
    ("values:\n\tK: 0", "2:1", "tab"),
    ("extends:classic\nname: x", "1:8", "space after"),
    ("values: {K: 1.5}", "1:13", "whole number"),
    ("values: {K: 10001}", "1:13", "10,000"),
    ("values: {Kign: 0}", "1:10", "king"),
    ("wild: JK", "1:7", "deck.jokers"),
    ("values: {1: 0}", "1:10", "cannot hold"),
    ("extends: 12card\nwild: [QS]", "2:8", "cannot hold"),
    ("patterns:\n  x: {shape: diagonal, score: 0}", "2:7", "square"),
    ("extends: 9card\nlayout: {columns: 4}", "2:10", "square"),
    ("patterns:\n  x: {shape: row, size: 4, score: 0}", "2:7", "does not fit"),
    ("patterns:\n  x: {shape: any, score: 0}", "2:7", "needs a size"),
    ("patterns:\n  x: {shape: any, size: 2, score: 0, share: yes}", "2:38", "share"),
    ("patterns:\n  x: {shape: cells, cells: [1, 7], score: 0}", "2:21", "cell 7"),
    ("patterns:\n  x: {shape: row}", "2:3", "worth nothing"),
    ("patterns:\n  x: {shape: row, score: 0, bonus: 1}", "2:19", "only one"),
    ("patterns:\n  x: {shape: row, remove: yes, opponents: 1}", "2:19", "opponents"),
    ("end: {all_face_up: false}", "1:7", "cannot be closed"),
    ("game: {holes: none}", "1:8", "cannot end"),
    ("setup: {flip: 3, flip_where: one-column}", "1:9", "one column"),
    ("layout: {rows: 6}", "1:10", "2 to 16"),
    ("players: {min: 4, max: 3}", "1:11", "players.max"),
    ("deck: {cards: {1: 13}}", "1:8", "needs 14 cards"),
    ("deck: {packs: 39}", "1:8", "2,000"),
    ("end: {turn_limit: 1001}", "1:19", "1,000"),
    ("format: 2\nnew_key: 1", "1:9", "newer golf"),
    ("values: &v {K: 0}\ngame: {resets: *v}", "2:16", "alias"),
    ("name: !!str x", "1:7", "tag"),
    ("extends: house.yaml", "1:10", "itself"),
    ("extends: 9crad", "1:10", "'9card'"),
    ("values: " + "[" * 50_000, "1:28", "20"),
    ("powers: {a: {cards: K, do: draw}, b: {cards: KS, do: draw}}", "1:46", "KS has two powers"),
    ("powers: {a: {cards: K, do: [trade, look-own]}}", "1:24", "only be the last step"),
    ("powers: {a: {cards: K, do: [draw, look-own]}}", "1:24", "draw goes only with draw"),
    ("powers: {a: {cards: K, do: [draw, draw, draw, draw, draw]}}", "1:24", "limit is 4"),
    ("powers: {a: {cards: K}}", "1:10", "needs steps"),
    ("powers: {a: {cards: Peek, do: draw}}", "1:21", "Peek"),
    ("setup: {discard: no, first: matches-discard}", "1:22", "no card to match"),
    ("setup: {flip_where: [1, 7]}", "1:9", "names cell 7"),
    ("setup: {flip: 3, flip_where: one-per-row}", "1:9", "different rows"),
    ("setup: {peek: 2, peek_where: [1, 2, 3]}", "1:9", "the flips could leave only 1"),
    ("deck: {cards: {1: 50, King: 2}}", "1:23", "King"),
    ("patterns: {x: {shape: row, cards: [K, K], score: 0}}", "1:28", "lists 2 cards"),
    ("patterns: {x: {shape: row, sweep: 9, opponents: 1}}", "1:28", "does not go with"),
    ("#" * 300_000, "1:1", "256 KB"),
    (
        "layout: {rows: 4, columns: 4}\npatterns: {x: {shape: any, size: 8, score: 0}}",
        "2:12",
        "5,000",
    ),
    (
        "patterns: {" + ", ".join(f"p{n}: {{shape: row, bonus: 1}}" for n in range(33)) + "}",
        "1:1",
        "32",
    ),
]


@pytest.mark.parametrize(("text", "place", "words"), MISTAKES, ids=[m[0][:40] for m in MISTAKES])
def test_a_mistake_is_named_once_with_its_place(text, place, words):
    with pytest.raises(RuleError) as caught:
        loaded(text)
    (message,) = str(caught.value).splitlines()
    assert message.startswith(f"house.yaml:{place}: ")
    assert words in message


def test_every_mistake_is_reported_in_one_run(golf):
    write("parent.yaml", "deck: {jokrs: 2}")
    write("house.yaml", "extends: parent\nvalues: {K: x}\ngame: {holes: none}\n")
    result = golf("rules", "check", "house.yaml", "classic")
    places = [line.split(": ")[0] for line in result.err.splitlines()]
    assert places == ["parent.yaml:1:8", "house.yaml:2:13", "house.yaml:3:8"]
    assert (result.status, result.out) == (2, "classic: ok\n")


def test_another_name_gives_way_to_a_file_of_that_name():
    assert (load("Rat a Tat Cat").name, loaded("extends: pablo").also_called) == (
        "4card-actions",
        (),
    )
    for name in "skyjo", "cambio":
        write(f"{name}.yaml", "description: ours")
        assert load(name).description == "ours"


def test_cycles_and_long_chains_are_refused():
    for number in range(22):
        write(f"{number}.yaml", f"extends: {number + 1}.yaml" if number < 21 else "")
    assert load("1.yaml").name == "1"
    with pytest.raises(RuleError, match="longer than 20"):
        load("0.yaml")
    write("21.yaml", "extends: 20.yaml")
    with pytest.raises(RuleError, match=r"cycle: 20\.yaml -> 21\.yaml -> 20\.yaml"):
        load("20.yaml")


@given(
    strategies.lists(
        strategies.sampled_from(
            [
                *"{}[]:,-#&*!?|>'\"\n\t %\\",
                "values",
                "K",
                "patterns",
                "none",
                "1",
                "extends",
                ": ",
                "\n  ",
            ]
        )
    )
)
def test_any_text_loads_or_is_refused_with_a_place(pieces):
    try:
        outcome = f"house.yaml: {loaded(''.join(pieces)).name}"
    except InputError as error:
        outcome = str(error)
    assert outcome.startswith("house.yaml:")


@pytest.mark.parametrize("case", [*BUILT_INS, *range(scaled(40))])
def test_resolved_rules_written_any_way_load_as_the_same_rules(case):
    rules = load(case) if case in BUILT_INS else random_rules(random.Random(case))[0]
    data = rules_data(rules)
    jsonschema.validate(data, rule_schema())
    parent = load("6card-alt")
    for text in (
        json.dumps(data, indent="\t"),
        resolved_yaml(rules),
        house_rule_file(rules, parent, "6card-alt"),
    ):
        assert rules_data(loaded(text)) == data
    assert all(name in as_text(rules) and name in as_markdown(rules) for name in rules.patterns)


@pytest.mark.parametrize("name", BUILT_INS)
def test_a_built_in_is_commented_described_and_draws_no_warning(name, golf):
    text = (ROOT / "rulesets" / f"{name}.yaml").read_text()
    assert text.startswith("# ")
    assert load(name).description
    assert golf("rules", "check", name) == (0, f"{name}: ok\n", "")


def test_the_schema_refuses_a_misspelt_key():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load("deck: {jokrs: 2}"), rule_schema())


class Yaml12(yaml.SafeLoader):
    """As an editor reads a file: only true and false are flags."""


Yaml12.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        ("turn: {lock_face_up: yes}", True),
        ("turn: {lock_face_up: Off}", True),
        ("end: {knock: no}", True),
        ("turn.lock_face_up: no\nvalues.K: -1\ndeck.jokers: 2", True),
        ("patterns.pair.shape: column\npatterns.pair.score: 5", True),
        ("$schema: golf.schema.json\nextends: classic", True),
        ("turn: {lock_face_up: maybe}", False),
        ("deck.jokrs: 2", False),
        ("deck.jokers: many", False),
    ],
)
def test_the_schema_and_golf_agree(golf, text, is_valid):
    validator = jsonschema.Draft7Validator(rule_schema())
    assert validator.is_valid(yaml.load(text, Yaml12)) == is_valid
    assert (golf("rules", "check", write("house.yaml", text)).status == 0) == is_valid


def test_check_as_json(golf):
    write("bad.yaml", "deck:\n  jokrs: 2\nvalues: {K: lots}")
    result = golf("rules", "check", "classic", "bad.yaml", "missing.yaml", "--json")
    good, bad, missing = json.loads(result.out)
    assert (result.status, result.err) == (2, "")
    assert good == {"rules": "classic", "ok": True, "errors": [], "warnings": []}
    places = [(each["file"], each["line"], each["column"]) for each in bad["errors"]]
    assert (bad["ok"], places) == (False, [("bad.yaml", 2, 3), ("bad.yaml", 3, 13)])
    assert "jokers" in bad["errors"][0]["message"]
    assert (missing["ok"], missing["errors"][0]["line"]) == (False, None)
