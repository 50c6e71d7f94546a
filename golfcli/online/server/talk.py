"""What has been said at a table. It is kept, so that whoever was away can be told."""

from collections.abc import Callable

from golfcli.online.messages import Message

# Of chat, and of the rest, so that neither crowds the other out.
_LINES_KEPT = 30


class Talk:
    """`lines` is changed in place, and `save` is then called."""

    def __init__(self, lines: list[Message], save: Callable[[], None]) -> None:
        self._lines = lines
        self._save = save

    @property
    def chat(self) -> list[Message]:
        return [line for line in self._lines if line["type"] == "chat"]

    @property
    def notices(self) -> list[Message]:
        return [line for line in self._lines if line["type"] != "chat"]

    def add(self, message: Message) -> Message:
        """Returns the message with its number."""
        line = message | {"number": self._lines[-1]["number"] + 1 if self._lines else 1}
        self._lines.append(line)
        alike = self.chat if line["type"] == "chat" else self.notices
        if len(alike) > _LINES_KEPT:
            self._lines.remove(alike[0])
        self._save()
        return line
