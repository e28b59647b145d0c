"""Getting a reply in time: a few attempts, capped waits, and a deadline that always holds."""

import contextvars
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from ....state import ServiceError
from .failures import Failure, Halt
from .settings import ModelSettings
from .wire import Reply, Request

ATTEMPTS = 4
FIRST_WAIT = 0.5
LONGEST_WAIT = 60

_setting_up = threading.Lock()


def send(
    settings: ModelSettings, request: Request, seconds: float, temperature: float | None
) -> Reply:
    """`temperature` is a wish, given up where the server refuses it; the setting is an order."""
    with _setting_up:
        from .chat import attempt, client

        chat = client(settings)
    deadline, timeout = time.monotonic() + seconds, settings.paramwright_model_timeout
    attempts = 0
    while True:
        attempts += 1
        left = min(deadline - time.monotonic(), timeout)
        chosen = settings.paramwright_temperature if temperature is None else temperature
        try:
            return _within(left, partial(attempt, chat, request, chosen, left))
        except TimeoutError:
            if left < timeout:
                raise Halt("time limit", "The time ran out while waiting for the model.") from None
            raise ServiceError(
                f"The model server at {settings.server} gave no reply within {timeout:g} s. "
                "If it is only slow, raise PARAMWRIGHT_MODEL_TIMEOUT."
            ) from None
        except Failure as failure:
            if failure.is_overflow:
                detail = f"The prompt does not fit the model's context window: {failure.words}."
                raise Halt("context overflow", detail) from None
            if temperature is not None and "temperature" in failure.words:
                temperature = None
                continue
            wait = _wait_after(failure, attempts)
            if wait is None or time.monotonic() + wait > deadline:
                raise failure.for_the_user(settings.server) from None
            time.sleep(wait)


def _wait_after(failure: Failure, attempts: int) -> float | None:
    """Seconds until the next attempt, or None where there is to be none."""
    wait = failure.wait_asked
    if wait is None:
        # The jitter keeps the threads of a batch from returning together.
        wait = FIRST_WAIT * 2 ** (attempts - 1) * random.uniform(0.5, 1)
    return wait if failure.may_pass and attempts < ATTEMPTS and wait <= LONGEST_WAIT else None


def _within(seconds: float, work: Callable[[], Reply]) -> Reply:
    """A socket's timeout counts silence only, so a server that trickles bytes would outlast it."""
    if seconds <= 0:
        raise TimeoutError
    outcome = Future[Reply]()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    return outcome.result(seconds)
