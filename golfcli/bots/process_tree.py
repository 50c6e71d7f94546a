"""Starting a program so that it, and all that it starts, can be killed and do not outlive golf."""

import ctypes
import os
import shutil
import signal
import struct
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

_PR_SET_PDEATHSIG = 1
# JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE set.
_JOB_LIMITS_CLASS = 9
_JOB_LIMITS = struct.pack("2qI2NIN2I6Q4N", 0, 0, 0x2000, *[0] * 16)


class ProcessTree:
    """Its stdin and stdout are unbuffered pipes. Ctrl-C at the terminal does not reach it."""

    def __init__(self, command: list[str]) -> None:
        self.root = subprocess.Popen(
            # Windows itself would find only an .exe.
            [shutil.which(command[0]) or command[0], *command[1:]],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            preexec_fn=_dying_with_golf(),
        )
        if sys.platform == "win32":
            kernel = ctypes.windll.kernel32
            self._job = kernel.CreateJobObjectW(None, None)
            kernel.SetInformationJobObject(
                self._job, _JOB_LIMITS_CLASS, _JOB_LIMITS, len(_JOB_LIMITS)
            )
            kernel.AssignProcessToJobObject(self._job, int(self.root._handle))

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                job, self._job = self._job, None
                ctypes.windll.kernel32.CloseHandle(job)
                self.root.kill()
            else:
                os.killpg(self.root.pid, signal.SIGKILL)


def _dying_with_golf() -> Callable[[], object] | None:
    """On Linux the kernel can end the child even when golf itself is killed outright."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
