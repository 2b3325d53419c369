"""Make Ctrl-C stop a DuckDB statement at once."""

import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any


@contextmanager
def interruptible(connections: Sequence[Any]) -> Iterator[None]:
    """DuckDB reports Ctrl-C only once its other threads end their tasks, unless told to stop."""
    stopped = False

    def stop(*signal_and_frame: object) -> None:
        nonlocal stopped
        stopped = True
        for connection in connections:
            connection.interrupt()
        raise KeyboardInterrupt

    # A program's own handler is left in place.
    ours = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if ours:
        signal.signal(signal.SIGINT, stop)
    try:
        yield
    except Exception as error:
        # DuckDB passes the interruption on as an error of its own.
        if stopped or (isinstance(error, RuntimeError) and "interrupted" in str(error)):
            raise KeyboardInterrupt from None
        raise
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
