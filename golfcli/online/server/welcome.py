"""The first message to every client: the rules, as data and in words."""

from golfcli.engine.variant import Variant
from golfcli.notation.protocol import card_values
from golfcli.notation.rules import rules_data
from golfcli.online.messages import TABLE_PROTOCOL, Message
from golfcli.online.server import limits
from golfcli.online.server.hosting import Hosting
from golfcli.rulefile.prose import Block, Example, chapters
from golfcli.rulefile.reminders import reminders


def welcome(hosting: Hosting, variant: Variant) -> Message:
    rules = variant.rules
    return {
        "type": "welcome",
        "protocol": TABLE_PROTOCOL,
        "rules": rules_data(rules),
        "values": card_values(variant),
        "reminders": list(reminders(rules)),
        "handbook": [
            {"title": chapter.title, "blocks": list(map(_block, chapter.blocks))}
            for chapter in chapters(rules)
        ],
        "hints": hosting.settings.hints,
        "memory": hosting.settings.memory,
        "rematch": hosting.has_keyboard_seat,
        "limits": {"name": limits.NAME_LENGTH, "chat": limits.CHAT_LENGTH},
    }


def _block(block: Block) -> Message:
    if isinstance(block, str):
        return {"text": block}
    if isinstance(block, Example):
        return {"example": block.rows, "text": block.sum}
    return {"values": block.rows}
