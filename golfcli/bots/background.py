"""The expert learning in another process, so that a game can go on meanwhile.

The weights come back through the cache. The process reports each step on its stdout, and so ends
by itself if golf is killed.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from golfcli.bots.expert import cache, shipped, training
from golfcli.bots.expert.model import Model
from golfcli.engine.variant import Variant
from golfcli.progress import Reporter


class BackgroundLearner:
    """The model for one table. Until `start` is called, it is learned only when it is asked for."""

    def __init__(self, variant: Variant, players: int, reporter: Reporter) -> None:
        self._variant = variant
        self._players = players
        self._reporter = reporter
        self._process: subprocess.Popen[bytes] | None = None
        self._model: Model | None = None
        self._rough: Model | None = None

    def reset(self, variant: Variant, players: int) -> None:
        """For other rules, or another number of seats. If it had been started, it starts again."""
        if (variant.rules, players) != (self._variant.rules, self._players):
            was_started = self._process is not None or self._model is not None
            self.close()
            self._variant, self._players = variant, players
            self._model = self._rough = None
            if was_started:
                self.start()

    def start(self) -> None:
        if self._model or self._process or cache.at_hand(self._variant, self._players):
            return
        # If it cannot start, `model` learns when it is asked.
        with suppress(OSError):
            # -P keeps the user's folder off the import path, and a session keeps Ctrl-C away.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            assert self._process.stdin is not None
            with self._process.stdin as job:
                pickle.dump((self._variant.rules, self._players), job)

    @property
    def is_learning(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def model(self) -> Model:
        """It waits until the rules are learned."""
        if self._model is None:
            if self._process and self._process.stdout and self.is_learning:
                title = cache.progress_title(self._variant, self._players)
                with self._reporter.progress(title, training.STEPS_SHOWN) as show:
                    for step in self._process.stdout:
                        show(int(step))
            self.close()
            self._model = cache.learned_model(self._variant, self._players, self._reporter)
        return self._model

    def model_at_hand(self) -> tuple[Model, bool]:
        """A model that needs no wait, and whether it is a rough one, made for other rules."""
        if not self.is_learning:
            return self.model(), False
        if self._rough is None:
            parent = shipped.nearest_parent(self._variant.rules, self._players)
            self._rough = training.first_model(self._variant, self._players, parent)
        return self._rough, True

    def close(self) -> None:
        if self._process:
            with self._process:
                self._process.kill()
            self._process = None


class _StepPrinter(Reporter):
    @contextmanager
    def progress(self, title: str, total: int) -> Iterator[Callable[[int], None]]:
        yield lambda done: print(done, flush=True)


if __name__ == "__main__":
    rules, players = pickle.load(sys.stdin.buffer)
    cache.weights_for(Variant(rules), players, _StepPrinter())
