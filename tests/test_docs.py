"""The examples in the docs run as written. In a `console` block, `...` stands for any text."""

import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest
from support import GOLF, ROOT, write

import golfcli
from golfcli.rulefile.loader import load_with_provenance
from golfcli.rulefile.warnings import warnings

PAGES = {
    path.name: path
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
}


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def sections(language):
    """Each section that has such a block. A section's examples share a folder."""
    for name, path in PAGES.items():
        for section in path.read_text().split("\n## "):
            if blocks(section, language):
                yield pytest.param(section, id=f"{name}: {section.splitlines()[0]}")


def rule_files(section):
    for text in blocks(section, "yaml"):
        named = re.match(r"# (\S+\.yaml)", text)
        yield write(named[1] if named else "example.yaml", text)


@pytest.mark.once
@pytest.mark.parametrize("section", list(sections("console")))
def test_console_examples(section):
    list(rule_files(section))
    environment = os.environ | {"PATH": f"{Path(GOLF).parent}{os.pathsep}{os.environ['PATH']}"}
    for example in re.split(r"(?m)^\$ ", "".join(blocks(section, "console")))[1:]:
        command, _, expected = example.partition("\n")
        result = subprocess.run(
            command, shell=True, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        assert doctest.OutputChecker().check_output(expected, result.stdout, doctest.ELLIPSIS), (
            result.stdout
        )


@pytest.mark.parametrize("section", list(sections("yaml")))
def test_every_rule_file_is_sound_and_plays(section):
    for path in rule_files(section):
        rules = golfcli.load_rules(path, {"game.holes": 1})
        assert list(warnings(*load_with_provenance(path))) == []
        bots = ["greedy", "random"] * (rules.game.teams or 1)
        assert golfcli.simulate(bots, rules, games=len(bots), seed=1)["holes"] == len(bots)


@pytest.mark.parametrize("section", list(sections("pycon")))
def test_python_examples(section):
    examples = doctest.DocTestParser().get_doctest(section, {}, "docs", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)]+)\)", PAGES[page].read_text()):
        name, _, anchor = target.partition("#")
        path = PAGES[page].parent / (name or page)
        assert path.exists()
        assert not anchor or f"## {anchor.replace('-', ' ')}\n" in path.read_text().lower().replace(
            "'", ""
        )


@pytest.mark.parametrize("section", list(sections("python")))
def test_a_listing_is_part_of_the_example_that_it_links_to(section):
    (example,) = re.findall(r"\]\(\.\./(examples/\S+)\)", section)
    assert all(each in (ROOT / example).read_text() for each in blocks(section, "python"))


def test_the_architecture_page_names_every_layer_and_test_file():
    page = (ROOT / "docs/architecture.md").read_text()
    layers = [path.stem for path in (ROOT / "golfcli").glob("[a-z]*") if path.name != "py.typed"]
    tests = [path.stem.removeprefix("test_") for path in (ROOT / "tests").glob("test_*.py")]
    assert [name for name in layers + tests if f"`{name}`" not in page] == []


def test_the_observation_is_documented_in_its_order():
    env = golfcli.envs.versus("cambio")
    table = (ROOT / "docs/agents.md").read_text().partition("| Part |")[2]
    named = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|([^|]*)", table)))
    assert named == list(env.parts(env.reset()[0]))
