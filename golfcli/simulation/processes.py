"""Worker processes on this machine, each with a pipe of its own.

`ProcessPoolExecutor` shares one pipe among its workers, and so waits for ever if one of them dies
halfway through sending a result.
"""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn

from golfcli.errors import GolfError, InputError
from golfcli.simulation.plan import Plan
from golfcli.simulation.worker import Batch, release, run_batch

_SECONDS_TO_STOP = 3


class WorkerProcess:
    def __init__(self, plan: Plan) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(plan, far_end))
        self._has_started = False
        # Close this copy of the worker's end, or reading would hang if the worker died.
        with far_end:
            try:
                self._process.start()
            except (EOFError, OSError):
                raise self._death() from None
            except (pickle.PicklingError, AttributeError) as error:
                raise InputError(
                    f"a bot cannot be sent to the workers: {error}. Define it at the top level "
                    "of a module, or use jobs=1."
                ) from None

    def run(self, start: int, stop: int) -> Batch:
        # On Windows, the pipe stays open if the worker dies before it has taken its end.
        if not self._has_started and self.pipe not in wait([self.pipe, self._process.sentinel]):
            raise self._death()
        try:
            self._has_started = self._has_started or _receive(self.pipe)
            _send(self.pipe, (start, stop))
            answer: Batch | BaseException = _receive(self.pipe)
        except (EOFError, OSError):
            raise self._death() from None
        if isinstance(answer, BaseException):
            raise answer
        return answer

    def _death(self) -> GolfError:
        if self._has_started or multiprocessing.get_start_method() == "fork":
            return GolfError("a worker process died, so the run has no result. Is memory short?")
        return GolfError(
            "a worker process could not start. Here each worker imports your script, so keep "
            "what it runs under 'if __name__ == \"__main__\":' and its bots above that, or use "
            "jobs=1."
        )

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def wait_or_kill(self) -> None:
        self._process.join(_SECONDS_TO_STOP)
        self._process.kill()
        self._process.join()


def _send(pipe: Connection, message: object) -> None:
    # When `Connection.send` fails, Python 3.13 and later print a `BufferError` at exit.
    pipe.send_bytes(pickle.dumps(message))


def _receive(pipe: Connection) -> Any:
    return pickle.loads(pipe.recv_bytes())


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
        _send(pipe, True)
        while True:
            _send(pipe, _answer(plan, *_receive(pipe)))
    stop()


def _answer(plan: Plan, start: int, stop: int) -> Batch | BaseException:
    try:
        return run_batch(plan, start, stop)
    except BaseException as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return error
