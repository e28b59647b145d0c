"""Counting tokens where the server does not, and noticing when it read only part of a prompt."""

import re
import zlib

from ....state import Step
from .failures import Halt
from .wire import Json, Reply, Request, compact

BYTES_PER_TOKEN = 4
# Tokenizers split text into about these pieces first, and a token seldom spans two of them.
_PIECE = re.compile(r"[\W_]?[^\W\d_]+|\d{1,3}|[^\w\s]+")
_MARGIN = 0.7
_LEAST_TOKENS_LOST = 200
_WINDOWS = {2**power for power in range(11, 19)}


def tokens_used(request: Request, reply: Reply) -> int:
    if reply.total_tokens > 0:
        return reply.total_tokens
    calls = [[call.name, call.arguments] for call in reply.calls]
    return _estimate([request.messages, request.tools, reply.text, calls, reply.provider])


def receipt(model: str, request: Request, reply: Reply) -> Json:
    """What the server read for a step, kept in its `provider` to judge the next count by."""
    count = len(request.messages)
    return {"read": [count, _digest(model, request, count), reply.prompt_tokens]}


def check_prompt_was_read(model: str, request: Request, reply: Reply, steps: list[Step]) -> None:
    """Some servers cut a prompt without a word, from the front, which is where the ticket is."""
    # Servers differ on whether the prompt's count includes what came from their cache.
    read, sent = reply.prompt_tokens + reply.cached_tokens, _estimate(request.messages)
    fewest = _fewest_tokens(request.messages)
    too_few = read < min(fewest * _MARGIN, fewest - _LEAST_TOKENS_LOST)
    fills_a_window = read in _WINDOWS and read < sent
    did_not_grow = read < _grown(model, request, steps) - _LEAST_TOKENS_LOST
    if read and (too_few or fills_a_window or did_not_grow):
        raise Halt(
            "context overflow",
            f"The server cut the prompt: it read {read:,} tokens of about {sent:,}. Give the "
            "model a larger context window (Ollama: OLLAMA_CONTEXT_LENGTH; llama.cpp: -c).",
        )


def _grown(model: str, request: Request, steps: list[Step]) -> float:
    """The least that this prompt can count, where it is the one before with more at its end."""
    count, digest, read = (steps[-1].provider.get("read") if steps else None) or (0, 0, 0)
    if not read or digest != _digest(model, request, count):
        return 0
    # A server may leave out earlier reasoning once the conversation has moved on.
    reasoning = 2 * _estimate([message.get("provider") for message in request.messages[:count]])
    return read - reasoning + _MARGIN * _fewest_tokens(request.messages[count:])


def _fewest_tokens(messages: list[Json]) -> int:
    text = "\n".join(message["content"] for message in messages)
    return min(len(_PIECE.findall(text)), len(text.encode()) // BYTES_PER_TOKEN)


def _digest(model: str, request: Request, count: int) -> int:
    return zlib.crc32(compact([model, request.tools, request.messages[:count]]).encode())


def _estimate(value: object) -> int:
    return len(compact(value).encode()) // BYTES_PER_TOKEN
