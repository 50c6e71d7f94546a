"""The `golf` command: its subcommands, and how each kind of failure ends."""

import errno
import io
import os
import re
import signal
import sys
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

from golfcli import __version__, folders
from golfcli.cli import (
    drill,
    hint,
    history,
    host,
    join,
    manuals,
    play,
    replay,
    rules,
    score,
    sheet,
    simulate,
    train,
)
from golfcli.cli.console import tell
from golfcli.errors import INTERRUPTED, GolfError
from golfcli.words import printable

_OUT_OF_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)

app = typer.Typer(
    name="golf",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(play.play)
app.command()(host.host)
app.command()(join.join)
app.command()(hint.hint)
app.command()(score.score)
app.command()(sheet.sheet)
app.command()(simulate.simulate)
app.add_typer(rules.app, name="rules")
app.command()(history.games)
app.command()(replay.replay)
app.command()(history.stats)
app.command()(drill.drill)
app.command()(history.standings)
app.command()(train.train)
app.command()(manuals.man)
app.command()(manuals.completions)


@app.callback(invoke_without_command=True)
def golf(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version, and whether it is compiled.")
    ] = False,
) -> None:
    """Play, score and simulate any version of the card game Golf.

    \b
    Examples:
      golf play --rules 9card
      golf host Ann --guests 3 --lan
      echo '3S QH 9C / 2S KD AH' | golf score
      golf hint -r classic '7 ? K / ? 9 ?' --discards 9
      golf simulate expert greedy --rules classic
      golf rules new grandma --from 9card
    """
    if version:
        from golfcli.engine.bits import COMPILED

        print(f"golf {__version__} ({'compiled' if COMPILED else 'interpreted'})")
        if (log := folders.bundled("build") / "compile.log").exists():
            print(f"golf: compiling failed when it was installed: see {log}", file=sys.stderr)
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def _prepared(arguments: list[str]) -> list[str]:
    """Rewrite what the option parser would take wrongly."""
    if arguments[:1] in (["score"], ["hint"]):
        # A card such as -2 would be taken for an option. With a Unicode minus it is not.
        return [re.sub(r"^-(?=\d)", "\u2212", each) for each in arguments]
    if sys.platform == "win32":
        # Its shells leave wildcards to the program.
        arguments = [name for each in arguments for name in _files_matching(each) or [each]]
    return [
        part
        for each in arguments
        for part in (each.split("=", 1) if each.startswith("--resume=") else [each])
    ]


def _files_matching(pattern: str) -> list[str]:
    from glob import glob

    return sorted(glob(pattern)) if "*" in pattern else []  # noqa: PTH207 - it may be absolute


def _prepare_process() -> None:
    def stop(number: int, _: object) -> NoReturn:
        raise SystemExit(128 + number)

    # Ending by an exception lets the screen be restored and every bot be stopped.
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), stop)
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        colorama.just_fix_windows_console()


def run(arguments: list[str]) -> int:
    """Run a command line, report any failure, and return the exit status."""
    try:
        status = app(_prepared(arguments), prog_name="golf", standalone_mode=False)
        sys.stdout.flush()
    except GolfError as error:
        return _fail(str(error), error.exit_code)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "golf")
        return _fail(f"{printable(error.format_message())} See '{command} -h'.", error.exit_code)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except OSError as error:
        if error.errno == errno.EPIPE or _is_closed_pipe_on_windows(error):
            return 1
        # Every file that golf writes is named in its errors, which leaves stdout.
        where = error.filename or ("stdout" if error.errno in _OUT_OF_ROOM else "")
        return _fail(printable(f"{where}{': ' * bool(where)}{error.strerror or error}"), 1)
    except Exception as error:
        if os.environ.get("GOLF_DEBUG"):
            raise
        return _fail(f"internal error: {printable(repr(error))}. GOLF_DEBUG=1 shows where.", 1)
    return status or 0


def _is_closed_pipe_on_windows(error: OSError) -> bool:
    return sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename


def _fail(message: str, status: int) -> int:
    has_place = re.match(r".+?:\d+:\d+: ", message)
    with suppress(OSError):
        tell(message if has_place else f"golf: {message}")
    return status


def main() -> NoReturn:
    _prepare_process()
    try:
        sys.exit(run(sys.argv[1:]))
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Python flushes stdout again at exit, and would print the same error there.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
