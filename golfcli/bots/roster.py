"""Making a bot from its name."""

from collections.abc import Callable

from golfcli.bots.base import Bot
from golfcli.bots.beginners import Casual, RandomBot
from golfcli.bots.expert.bot import Expert
from golfcli.bots.expert.levels import Fallible
from golfcli.bots.expert.model import Model
from golfcli.bots.greedy import Greedy
from golfcli.bots.names import BOTS, LEVELS, PROGRAM_PREFIX, TOP_LEVEL, is_bot
from golfcli.bots.outside import BotFunction, FunctionBot, ProgramBot, function_name
from golfcli.bots.program import require_program, split_command
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.words import listed, quoted, suggestion

BotSpec = str | BotFunction


def player_name(player: BotSpec) -> str:
    return player if isinstance(player, str) else function_name(player)


def check_bot(player: BotSpec, runs_here: bool = True) -> None:
    if not isinstance(player, str):
        return
    if not is_bot(player):
        bots = listed([*BOTS, f"{PROGRAM_PREFIX}COMMAND"])
        raise InputError(
            f"there is no bot {quoted(player)}.{suggestion(player, BOTS)} The bots are {bots}."
        )
    if player.startswith(PROGRAM_PREFIX):
        command = split_command(player.removeprefix(PROGRAM_PREFIX))
        if runs_here:
            require_program(command)


def make_bot(
    player: BotSpec,
    variant: Variant,
    model: Callable[[], Model],
    timeout: float,
    is_seed_secret: bool = False,
) -> Bot:
    """`model` is called only for an expert, because it may take a while."""
    if not isinstance(player, str):
        return FunctionBot(player)
    if player.startswith(PROGRAM_PREFIX):
        return ProgramBot(
            player, split_command(player.removeprefix(PROGRAM_PREFIX)), timeout, is_seed_secret
        )
    if player in LEVELS:
        roughness = (TOP_LEVEL - LEVELS[player]) / (TOP_LEVEL - 1)
        return Fallible(model(), roughness) if roughness else Expert(model())
    makers: dict[str, Callable[[], Bot]] = {
        "random": RandomBot,
        "casual": lambda: Casual(variant),
        "greedy": lambda: Greedy(variant),
    }
    return makers[player]()
