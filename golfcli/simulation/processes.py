"""Worker processes on this machine, each with a pipe of its own.

`ProcessPoolExecutor` shares one pipe among its workers, and so waits for ever if one of them dies
halfway through sending a result.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NoReturn

from golfcli.errors import GolfError
from golfcli.simulation.plan import Plan
from golfcli.simulation.worker import Batch, release, run_batch

_SECONDS_TO_STOP = 3


class WorkerProcess:
    def __init__(self, plan: Plan) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(plan, far_end))
        # Close this copy of the worker's end, or reading would hang if the worker died.
        with far_end:
            self._process.start()

    def run(self, start: int, stop: int) -> Batch:
        try:
            self.pipe.send((start, stop))
            answer: Batch | BaseException = self.pipe.recv()
        except (EOFError, OSError):
            raise GolfError(
                "a worker process died, so the run has no result. Is memory short?"
            ) from None
        if isinstance(answer, BaseException):
            raise answer
        return answer

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def wait_or_kill(self) -> None:
        self._process.join(_SECONDS_TO_STOP)
        self._process.kill()
        self._process.join()


def _serve(plan: Plan, pipe: Connection) -> None:
    def stop(*_: object) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        release(plan.identity)
        os._exit(0)

    def stop_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=stop_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(plan, *pipe.recv()))
    stop()


def _answer(plan: Plan, start: int, stop: int) -> Batch | BaseException:
    try:
        return run_batch(plan, start, stop)
    except BaseException as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return error
