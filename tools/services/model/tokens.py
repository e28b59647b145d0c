"""Counting tokens where the server does not, and noticing when it read only part of a prompt."""

import re

from .failures import Halt
from .wire import Reply, Request, compact

BYTES_PER_TOKEN = 4
# Tokenizers split text into about these pieces first, and a token seldom spans two of them.
_PIECE = re.compile(r"[\W_]?[^\W\d_]+|\d{1,3}|[^\w\s]+")
_LEAST_SHARE_READ = 0.7
_LEAST_TOKENS_LOST = 200


def tokens_used(request: Request, reply: Reply) -> int:
    if reply.total_tokens > 0:
        return reply.total_tokens
    calls = [[call.name, call.arguments] for call in reply.calls]
    return _estimate(compact([request.messages, request.tools, reply.text, calls, reply.provider]))


def check_prompt_was_read(request: Request, reply: Reply) -> None:
    """Some servers drop the oldest messages without a word, and the ticket is among those."""
    text = "\n".join(message["content"] for message in request.messages)
    at_least = min(len(_PIECE.findall(text)), _estimate(text))
    # Servers differ on whether the prompt's count includes what came from their cache.
    read = reply.prompt_tokens + reply.cached_tokens
    if 0 < read < min(at_least * _LEAST_SHARE_READ, at_least - _LEAST_TOKENS_LOST):
        raise Halt(
            "context overflow",
            f"The server cut the prompt: it read {read:,} tokens of at least {at_least:,}. Give "
            "the model a larger context window (Ollama: OLLAMA_CONTEXT_LENGTH; llama.cpp: -c).",
        )


def _estimate(text: str) -> int:
    return len(text.encode()) // BYTES_PER_TOKEN
