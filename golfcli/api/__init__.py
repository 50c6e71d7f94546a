"""golf from Python. `golfcli` itself exports every name here."""

from golfcli.api.bots import bot, hint, simulate
from golfcli.api.game import Game
from golfcli.api.rules import card_values, explain, load_rules, score
from golfcli.coach.plans import Hint
from golfcli.engine.rules import Rules
from golfcli.notation.explanation import Explanation
from golfcli.notation.protocol import Turn
from golfcli.simulation.report import Report
