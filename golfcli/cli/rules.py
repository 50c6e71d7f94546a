"""golf rules"""

import sys
import textwrap
from typing import Annotated

from typer import Context, Exit, Typer

from golfcli.cli import options
from golfcli.cli.compare import compare
from golfcli.cli.console import (
    ConsoleReporter,
    is_interactive,
    print_json,
    require_writable,
    tell,
    text_width,
)
from golfcli.cli.options import argument, option
from golfcli.errors import InputError, RuleError
from golfcli.words import printable, shown_path

app = Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def rules(context: Context, as_json: options.AsJson = False) -> None:
    """List, read, write, check and compare rule sets.

    \b
    Examples:
      golf rules
      golf rules show 9card
      golf rules new grandma --from 9card
      golf rules compare 9card grandma
    """
    if context.invoked_subcommand is None:
        list_(as_json)


@app.command("list")
def list_(
    as_json: options.AsJson = False,
    names: Annotated[bool, option("--names", "Print only the names, as completion does.")] = False,
) -> None:
    """List the built-in rule sets and your own.

    \b
    Examples:
      golf rules list
      golf rules list --json
    """
    from golfcli.rulefile.catalogue import catalogue
    from golfcli.rulefile.locate import known_names

    if names:
        print(*map(printable, known_names()), sep="\n")
        return
    listings = catalogue()
    if as_json:
        print_json([each._asdict() for each in listings])
        return
    if sys.stdout.isatty():
        from golfcli.display.catalogue import grouped
        from golfcli.display.screen import Screen

        screen = Screen()
        screen.show(grouped(screen, listings))
        return
    width = max(len(each.name) for each in listings)
    for each in listings:
        yours = "" if each.built_in else "(yours) "
        print(printable(f"{each.name:<{width}}  {yours}{each.description}".rstrip()))


@app.command()
def show(
    name: Annotated[str | None, argument("[RULES]", "A rule set's name or file.")] = None,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    card: Annotated[bool, option("--card", "Fit them on one page, to hand round.")] = False,
    markdown: Annotated[bool, option("--markdown", "Print the same as Markdown.")] = False,
    as_yaml: Annotated[
        bool, option("--yaml", "Print every key, resolved, as a rule file.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Print a rule set in plain English, with scored examples.

    \b
    Examples:
      golf rules show 9card
      golf rules show classic --card | lpr
      golf rules show house.yaml --markdown > RULES.md
      golf rules show classic --set deck.jokers=2 --yaml
    """
    from golfcli.notation.rules import rules_data
    from golfcli.rulefile import handbook, writer

    options.at_most_one(card=card, markdown=markdown, yaml=as_yaml, json=as_json)
    resolved = options.chosen_rules(name or rules, changes)
    if as_json:
        print_json(rules_data(resolved))
    elif as_yaml:
        print(writer.resolved_yaml(resolved), end="")
    elif markdown:
        print(handbook.as_markdown(resolved))
    else:
        print((handbook.as_card if card else handbook.as_text)(resolved, text_width()))


@app.command()
def check(
    files: Annotated[list[str], argument("RULES...", "Rule files or names.")],
    changes: options.Changes = None,
    fix: Annotated[
        bool, option("--fix", "Print the file as it should be, if each mistake has one plain cure.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Report every mistake in rule files, and warn of rules that cannot work as meant.

    \b
    Examples:
      golf rules check house.yaml
      golf rules check *.yaml
      golf rules check --fix house.yaml > fixed.yaml
    """
    from golfcli.rulefile.warnings import checkup
    from golfcli.simulation.trial import all_warnings

    options.at_most_one(fix=fix, json=as_json)
    options.at_most_one(fix=fix, set=bool(changes))
    if fix:
        _print_fixed(files)
        return
    checkups = []
    for file in files:
        checkups.append(found := checkup(file, changes or [], all_warnings))
        if as_json:
            continue
        for warning in found.warnings:
            tell(f"{printable(file)}: warning: {warning}")
        if found.error:
            tell(str(found.error))
        else:
            print(f"{printable(file)}: ok", flush=True)
    if as_json:
        print_json([each.as_data() for each in checkups])
    if any(each.error for each in checkups):
        raise Exit(InputError.exit_code)


def _print_fixed(files: list[str]) -> None:
    from golfcli.rulefile.fixing import fixed
    from golfcli.simulation.trial import all_warnings

    if files[1:]:
        raise InputError("--fix prints one file, so give only one")
    try:
        found = fixed(files[0])
    except RuleError as error:
        if error.mistakes:
            tell(str(error))
            raise InputError("nothing was printed, since golf cannot cure that by itself") from None
        raise
    for line in found.lines:
        print(printable(line.expandtabs()) if sys.stdout.isatty() else line)
    for change in found.cured:
        tell(change)
    for warning in all_warnings(found.rules, found.provenance):
        tell(f"{printable(files[0])}: warning: {warning}")


@app.command()
def new(
    name: Annotated[
        str | None, argument("[NAME]", "The new rule set's name, or a file's path.")
    ] = None,
    parent: Annotated[
        str | None,
        option("--from RULES", "The rule set to start from. Default: $GOLF_RULES, else 6card."),
    ] = None,
    changes: options.Changes = None,
    user: Annotated[
        bool, option("--user", "Put it in your rule folder, where its name works from anywhere.")
    ] = False,
    force: options.Force = False,
) -> None:
    """Write a short rule file with only what differs from another rule set.

    \b
    Examples:
      golf rules new
      golf rules new grandma --from 9card --set values.K=0 --set deck.jokers=2
      golf rules new grandma --from 9card --user

    On a terminal and without --set, it asks about the rules that families differ on, and reads
    them back.
    """
    from golfcli import folders
    from golfcli.files import locked, replace_file
    from golfcli.rulefile import workshop
    from golfcli.rulefile.loader import default_rules, load_with_provenance
    from golfcli.simulation.trial import all_warnings

    draft = workshop.Draft(
        name or workshop.DEFAULT_NAME, parent or default_rules(), changes or [], user
    )
    if is_interactive() and not changes:
        from golfcli.cli.interview import interview

        draft = interview(draft, asks_name=name is None, asks_parent=parent is None)
    path, text = draft.path(), draft.text()
    if draft.in_user_folder:
        folders.make_own(path.parent)
    require_writable(path, force)
    with locked(path):
        replace_file(path, text.encode())
    print(shown_path(path))
    reporter, called = (
        ConsoleReporter(),
        printable(path.stem if draft.in_user_folder else str(path)),
    )
    for warning in all_warnings(*load_with_provenance(path)):
        reporter.warn(warning)
    reporter.note(
        f"Read it with 'golf rules show {called}', and play it with 'golf play -r {called}'."
    )


@app.command()
def diff(
    first: Annotated[str, argument("RULES", "One rule set.")],
    second: Annotated[str, argument("RULES", "The other.")],
    as_json: options.AsJson = False,
) -> None:
    """Say in words what differs between two rule sets.

    \b
    Examples:
      golf rules diff 6card classic
      golf rules diff 9card house.yaml
    """
    from golfcli.rulefile.differences import differences

    found = list(differences(options.chosen_rules(first, None), options.chosen_rules(second, None)))
    if as_json:
        print_json([each._asdict() for each in found])
        return
    one, other = printable(first), printable(second)
    for each in found:
        print(each.key)
        for said in f"  {one}: {each.first}", f"  {other}: {each.second}":
            print(
                textwrap.fill(said, text_width(), subsequent_indent="    ")
                if sys.stdout.isatty()
                else said
            )
    if not found:
        print(f"{one} and {other} are the same game.")


app.command()(compare)


@app.command()
def schema() -> None:
    """Print a JSON Schema of rule files, for editors.

    \b
    Examples:
      golf rules schema > golf-rules.schema.json
    """
    from golfcli.rulefile.schema import rule_schema

    print_json(rule_schema())
