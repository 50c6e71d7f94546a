"""The line editor: history, completion and a toolbar."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from golfcli import folders
from golfcli.files import OWNER_ONLY

# The choices for the next word, given the words before it.
Choices = Callable[[list[str]], Iterable[str]]


_SECONDS_BETWEEN_LOOKS = 0.02


class PromptInterruptedError(Exception):
    """Something happened that the screen must show. `typed` is the line so far."""

    def __init__(self, typed: Document | None = None) -> None:
        self.typed = typed or Document()


class _NextWord(Completer):
    def __init__(self, choices: Choices) -> None:
        self._choices = choices

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        *before, typed = document.text_before_cursor.lstrip().split(" ")
        for choice in self._choices([word for word in before if word]):
            if choice.lower().startswith(typed.lower()):
                yield Completion(choice, -len(typed))


class _ForgivingHistory(FileHistory):
    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return list(super().load_history_strings())[:500]
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            folders.make_own(folders.data())
            folders.history_file().touch(OWNER_ONLY)
            super().store_string(string)


class Prompt:
    def __init__(self, keeps_history: bool = True) -> None:
        history: History = (
            _ForgivingHistory(folders.history_file()) if keeps_history else InMemoryHistory()
        )
        self._session: PromptSession[str] = PromptSession(
            history=history,
            # The default is stdout, even when that is redirected to a file.
            output=create_output(always_prefer_tty=True),
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=0,
        )
        # A terminal that cannot report its cursor merely goes without the toolbar.
        self._session.app.renderer.cpr_not_supported_callback = None

    def read(
        self,
        message: str,
        choices: Choices | None = None,
        toolbar: str | None = None,
        default: str = "",
    ) -> str | None:
        """A line, or None after Ctrl-D."""
        self._session.completer = _NextWord(choices) if choices else None
        self._session.bottom_toolbar = toolbar
        try:
            return self._session.prompt([("bold", message)], default=default)
        except EOFError:
            return None

    def read_unless(
        self,
        has_news: Callable[[], bool],
        message: Callable[[], str],
        choices: Choices,
        toolbar: str,
        typed: Document,
    ) -> str | None:
        """As `read`, with a message that may change, until there is news to interrupt it."""
        session, app = self._session, self._session.app

        async def watch() -> None:
            shown = message()
            while not has_news():
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
                if shown != (shown := message()):
                    app.invalidate()
            if not app.is_done:
                app.exit(exception=PromptInterruptedError(session.default_buffer.document))

        def start_watching() -> None:
            app.create_background_task(watch())

        session.completer, session.bottom_toolbar = _NextWord(choices), toolbar
        try:
            return session.prompt(
                lambda: [("bold", message())], default=typed, pre_run=start_watching
            )
        except EOFError:
            return None

    def confirm(self, question: str) -> bool:
        return (self.read(f"{question} [y/N] ") or "").strip().lower() in ("y", "yes")
