"""Reading what a person typed at a pause."""

import json
import re

from pydantic import ValidationError

from ..state import Answer, BadInput, Change
from .services.secrets import redact
from .services.tickets import changes_in

_APPROVALS = {"approve", "approved", "yes", "y", "ok", "true", "승인", "예", "네"}
_REJECTIONS = {"reject", "rejected", "no", "n", "false", "거절", "반려", "아니요"}
_DECISION = re.compile(r"(take|skip)((?:[\s,]+#?\d+)+)[\s;,]*", re.IGNORECASE)
_FIELD = re.compile(r"\s*(parameter|like|new_name|type|value|scope)(?:\s*[:=]\s*|\s+)(\S.*?)\s*")

HOW_TO_AMEND = (
    "Answer with a name, fields such as `parameter: NAME; like: NAME; value: 0`, "
    "or a YAML block of `changes:`."
)


def read_answer(reply: object) -> Answer:
    """An `Answer`'s fields, or a line such as `approve`, `take 1 2 skip 3`, or feedback."""
    if isinstance(reply, Answer):
        return reply
    if not isinstance(reply, dict):
        return _typed(str(reply).strip())
    # Text with no decision beside it is never a go-ahead.
    implied = {"decision": "feedback"} if reply.get("text") else {}
    try:
        answer = Answer.model_validate(implied | reply)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(f"The answer's {json.dumps(fault['loc'])}: {fault['msg']}.") from None
    return answer.but(text=redact(answer.text))


def amended(changes: list[Change], in_doubt: int | None, text: str) -> list[Change]:
    """The changes as a reply corrects the one in doubt, or else the first, read without a model."""
    if whole := changes_in(text):
        return whole
    index = in_doubt or 0
    change, parts = changes[index], [p for p in re.split(r"[;\n]", text) if p.strip()]
    matches = [match for part in parts if (match := _FIELD.fullmatch(part))]
    if parts and len(matches) == len(parts):
        fields: dict[str, str | list[str]] = {match[1]: match[2] for match in matches}
    elif in_doubt is not None and re.fullmatch(r"[A-Za-z_-][\w.-]*", text):
        fields = {"like" if change.action == "add" else "parameter": text}
    else:
        raise BadInput("No model is set to read that answer: give fields, such as `value: 0`.")
    if "scope" in fields:
        fields["scope"] = re.split(r"\s*,\s*", str(fields["scope"]))
    return [*changes[:index], change.but(**fields), *changes[index + 1 :]]


def _typed(text: str) -> Answer:
    if not text:
        raise BadInput("The answer is empty.")
    if text.lower().rstrip(".!") in _APPROVALS:
        return Answer(decision="approve", text=text)
    if text.lower().rstrip(".!") in _REJECTIONS:
        return Answer(decision="reject")
    if _DECISION.sub("", text):
        return Answer(decision="feedback", text=redact(text))
    ids: dict[str, list[int]] = {"take": [], "skip": []}
    for verb, numbers in _DECISION.findall(text):
        ids[verb.lower()] += map(int, re.findall(r"\d+", numbers))
    return Answer(take=ids["take"], skip=ids["skip"])
