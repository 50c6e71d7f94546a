"""The line editor: history, completion and a toolbar."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, InMemoryHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from golfcli import folders
from golfcli.errors import PromptInterruptedError
from golfcli.files import OWNER_ONLY

# Gives the choices for the next word, from the words before it.
Completions = Callable[[list[str]], Iterable[str]]
_SECONDS_BETWEEN_POLLS = 0.02


class _NextWord(Completer):
    def __init__(self, choices: Completions) -> None:
        self._choices = choices

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        *before, typed = document.text_before_cursor.lstrip().split(" ")
        for choice in self._choices([word for word in before if word]):
            if choice.lower().startswith(typed.lower()):
                yield Completion(choice, -len(typed))


class _OptionalHistory(FileHistory):
    """A history file that cannot be read or written is no error."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return list(super().load_history_strings())[:500]
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            folders.make_own(folders.data())
            folders.history_file().touch(OWNER_ONLY)
            super().store_string(string)


class LineEditor:
    def __init__(self, keeps_history: bool = False) -> None:
        self._session: PromptSession[str] = PromptSession(
            history=_OptionalHistory(folders.history_file())
            if keeps_history
            else InMemoryHistory(),
            # The default is stdout, even when that is redirected to a file.
            output=create_output(always_prefer_tty=True),
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=0,
        )
        # A terminal that cannot report its cursor merely goes without the toolbar.
        self._session.app.renderer.cpr_not_supported_callback = None
        self._on_key: Callable[[], None] | None = None
        self._session.app.key_processor.before_key_press += self._key_pressed
        # The line so far, when the last read was interrupted.
        self.typed = Document()

    def _key_pressed(self, _: object) -> None:
        if self._on_key:
            self._on_key()

    def read(
        self,
        prompt: str | Callable[[], str],
        completions: Completions | None = None,
        toolbar: str | None = None,
        begun: str | Document = "",
        is_interrupted: Callable[[], bool] | None = None,
        on_key: Callable[[], None] | None = None,
    ) -> str | None:
        """A line, or None after Ctrl-D. While `is_interrupted` is polled, the prompt may change."""
        session, app = self._session, self._session.app
        current = prompt if callable(prompt) else lambda: prompt

        async def poll(is_interrupted: Callable[[], bool]) -> None:
            shown = current()
            while not is_interrupted():
                await asyncio.sleep(_SECONDS_BETWEEN_POLLS)
                if shown != (shown := current()):
                    app.invalidate()
            if not app.is_done:
                self.typed = session.default_buffer.document
                app.exit(exception=PromptInterruptedError())

        def start() -> None:
            if is_interrupted:
                app.create_background_task(poll(is_interrupted))

        session.completer = _NextWord(completions) if completions else None
        session.bottom_toolbar, self._on_key = toolbar, on_key
        try:
            return session.prompt(lambda: [("bold", current())], default=begun, pre_run=start)
        except EOFError:
            return None
