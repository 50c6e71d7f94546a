"""The first message to every client: the rules, as data and in words."""

from golfcli.engine.rules import Rules
from golfcli.engine.variant import Variant
from golfcli.notation.protocol import card_values
from golfcli.notation.rules import rules_data
from golfcli.online.messages import TABLE_PROTOCOL, Message
from golfcli.online.server import limits
from golfcli.online.server.choices import buttons
from golfcli.online.server.saved_table import SavedTable
from golfcli.rulefile.prose import Block, Example, chapters, sentence, sentences
from golfcli.rulefile.reminders import reminders
from golfcli.words import listed

_AIMS = {
    "points": "Lowest total wins",
    "holes-won": "Most holes won wins",
    "holes-lost": "Fewest holes lost wins",
}


def welcome(table: SavedTable) -> Message:
    rules, variant = table.rules, Variant(table.rules)
    return {
        "type": "welcome",
        "protocol": TABLE_PROTOCOL,
        "rules": rules_data(rules),
        "values": card_values(variant),
        "buttons": buttons(variant.procedure),
        "aim": _AIMS[rules.game.count],
        "guide": _guide(variant, table.settings.memory),
        "closing": _closing(rules),
        "reminders": list(reminders(rules)),
        "handbook": [
            {"title": chapter.title, "blocks": list(map(_block, chapter.blocks))}
            for chapter in chapters(rules)
        ],
        "hints": table.settings.hints,
        "memory": table.settings.memory,
        "rematch": table.has_keyboard_seat,
        "limits": {"name": limits.NAME_LENGTH, "chat": limits.CHAT_LENGTH},
    }


def _guide(variant: Variant, from_memory: bool) -> list[str]:
    """The game in three lines."""
    procedure, aim = variant.procedure, "The lowest score wins, so swap high cards for low ones."
    if procedure.has_secrets and from_memory:
        aim += " This is a memory game: remember each card that you see, for it is hidden again."
    elif procedure.has_secrets:
        aim += " A card in a red frame lies face down, but you have seen it."
    taking = " or take the discard" * procedure.has_take
    ways = ["turns up their last card"] * procedure.closes_face_up
    ways += ["knocks"] * procedure.has_knock
    closing = f"closes when somebody {listed(ways, 'or')}" if ways else "ends after its last turn"
    return [
        aim,
        f"On your turn, draw a card{taking}. Then tap the card of yours that it replaces.",
        f"Each deal is a hole. It {closing}, and the cards are added up.",
    ]


def _closing(rules: Rules) -> str:
    """What follows when a player closes the hole."""
    return f"{sentence(rules, 'end', 'last_turn')} {sentences(rules, 'closer', ['tie'])}".strip()


def _block(block: Block) -> Message:
    if isinstance(block, str):
        return {"text": block}
    if isinstance(block, Example):
        return {"example": block.rows, "text": block.sum}
    return {"values": block.rows}
