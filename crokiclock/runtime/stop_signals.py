"""Turns the signals that ask a program to end into one call.

A Python handler won't do. It runs only when the main thread next runs Python, so it is put off for as long
as that thread sleeps if the kernel gives the signal to another thread, or gives it just before the sleep
begins. But Python also writes each signal to a socket at once, whichever thread gets it.
"""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from crokiclock.worker import Worker


@contextmanager
def stop_signals(stop: Callable[[], None]) -> Iterator[None]:
    """`stop` is called on a thread of its own. Only the main thread can ask for signals."""
    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            _listen(stop, undo)
        yield


def _listen(stop: Callable[[], None], undo: ExitStack) -> None:
    numbers = [signal.SIGTERM, signal.SIGINT]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        numbers.append(signal.SIGHUP)
    reader, writer = socket.socketpair()
    writer.setblocking(False)

    def read_until_closed() -> None:
        with reader:
            while received := reader.recv(1):
                if received[0] in numbers:
                    stop()

    undo.enter_context(closing(Worker("signals"))).submit(read_until_closed)
    undo.enter_context(writer)
    undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer.fileno()))
    for number in numbers:
        undo.callback(signal.signal, number, signal.signal(number, lambda *_: None))
