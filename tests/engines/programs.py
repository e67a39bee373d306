"""A browser or its helper as a throwaway service, which leaves behind no process and no file."""

import os
import socket
from contextlib import contextmanager, suppress

import psutil

from tests.support.ports import wait_until
from tests.support.services import Service


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class BrowserProgram(Service):
    def confined(self, *command, **environment):
        """The command with a home of its own, and nothing of the desktop's: no bus, no display and no proxy."""
        environment |= {"PATH": os.environ["PATH"], "HOME": self.home, "TMPDIR": self.home, "LANG": "C.UTF-8"}
        environment |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": 1}
        return ["env", "-i", *(f"{name}={value}" for name, value in environment.items()), *command]

    def stop(self):
        """With all its children, which would otherwise outlive it."""
        if not self.process or self.process.poll() is not None:
            return
        children = psutil.Process(self.process.pid).children(recursive=True)
        super().stop()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        wait_until(lambda: all(map(has_ended, children)), f"the children of {self.program} to end")

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise


@contextmanager
def dead_end():
    """A loopback port that refuses everyone. As a browser's proxy, it keeps every other host out of reach."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
