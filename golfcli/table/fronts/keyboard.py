"""Single keys, read between prompts. What is typed ahead is shared with the prompt."""

import asyncio
from contextlib import suppress

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

# Escape is also how an arrow key begins, so the rest is given a moment to arrive.
_SECONDS_FOR_A_SEQUENCE = 0.05
_SECONDS_TO_LOOK = 0.01


def read_key(seconds: float | None = None) -> KeyPress | None:
    """None if no key comes in time. The end of input reads as Ctrl-D."""
    source = get_app_session().input
    keys = get_typeahead(source) or asyncio.run(_next_keys(source, seconds))
    store_typeahead(source, keys[1:])
    if keys and keys[0].key == Keys.ControlC:
        raise KeyboardInterrupt
    return keys[0] if keys else None


def read_text(seconds: float | None) -> str:
    """The first keys to come in time, up to any Enter. A key that types nothing gives a space."""
    text, key = "", read_key(seconds)
    while key:
        text += "\n" if key.data in "\r\n" else key.data if key.data.isprintable() else " "
        key = None if text.endswith("\n") else read_key(_SECONDS_TO_LOOK)
    return text


def put_back(key: KeyPress) -> None:
    source = get_app_session().input
    store_typeahead(source, [key, *get_typeahead(source)])


def has_typed_ahead() -> bool:
    if key := read_key(_SECONDS_TO_LOOK):
        put_back(key)
    return key is not None


async def _next_keys(source: Input, seconds: float | None) -> list[KeyPress]:
    is_ready = asyncio.Event()
    keys: list[KeyPress] = []
    with source.raw_mode(), source.attach(is_ready.set), suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not keys:
                await is_ready.wait()
                is_ready.clear()
                if not (keys := source.read_keys()):
                    await asyncio.sleep(_SECONDS_FOR_A_SEQUENCE)
                    keys = source.read_keys() + source.flush_keys()
                keys = [key for key in keys if key.key != Keys.CPRResponse]
                keys += [KeyPress(Keys.ControlD, "\x04")] * source.closed
    return keys
