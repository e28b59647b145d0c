"""JSON and YAML as plain data in which every scalar is still the text that was typed."""

import json
import re
from typing import TYPE_CHECKING, Any

from ....state import BadInput
from ..keys import without_repeats
from .characters import STRAIGHT_QUOTES

if TYPE_CHECKING:
    import yaml


class Bare(str):
    """A JSON number, or a YAML scalar with no quotes."""


class Quoted(str):
    """A YAML scalar without its quotes, which may have been meant as part of it."""


def parse_json(text: str) -> Any:
    try:
        return json.loads(
            text,
            parse_int=Bare,
            parse_float=Bare,
            parse_constant=Bare,
            object_pairs_hook=without_repeats,
        )
    except json.JSONDecodeError as error:
        advice = _advice(text[error.pos : error.pos + 1]) or (
            "use double quotes, and no comments or trailing commas"
        )
        raise BadInput(f"Line {error.lineno} is not valid JSON ({error.msg}); {advice}.") from None
    except RecursionError:
        raise BadInput("The JSON is nested too deeply to be a ticket.") from None


def as_json(data: Any) -> str:
    """JSON again, with its numbers as they were typed."""
    if isinstance(data, list | tuple):
        return f"[{', '.join(map(as_json, data))}]"
    if isinstance(data, dict):
        return f"{{{', '.join(f'{as_json(k)}: {as_json(v)}' for k, v in data.items())}}}"
    return str(data) if isinstance(data, Bare) else json.dumps(data, ensure_ascii=False)


def parse_yaml(text: str) -> Any:
    import yaml

    # Rich-text editors indent with spaces that YAML does not take for spaces.
    layout = r"(?m)^[ \u00a0\u3000]*+(?:-[ \u00a0\u3000]++)?(?:[\w ]++:[ \u00a0\u3000]++)?"
    text = re.sub(layout, lambda found: re.sub(r"\s", " ", found[0]), text)
    try:
        nodes = yaml.compose_all(text, yaml.BaseLoader)
        documents = [data for node in nodes if (data := _data(node, text, {}))]
    except yaml.MarkedYAMLError as error:
        number = error.problem_mark.line if error.problem_mark else 0
        line = text.split("\n")[number]
        advice = _advice(line) or "check its indentation, and quote text that holds `: `"
        raise BadInput(
            f"Line {number + 1} of the YAML, `{line.strip()[:80]}`, is not valid "
            f"({error.problem}); {advice}."
        ) from None
    except yaml.YAMLError, RecursionError:
        raise BadInput("The YAML is nested too deeply, or holds what is not text.") from None
    if len(documents) > 1:
        raise BadInput("The YAML holds several documents; give each ticket its own file.")
    return documents[0] if documents else {}


def _data(node: yaml.Node, text: str, seen: dict[int, Any]) -> Any:
    """`seen` shares what aliases repeat, so that a small file cannot grow into a huge one."""
    import yaml

    if isinstance(node, yaml.ScalarNode):
        return _scalar(node.value, node.style)
    if id(node) not in seen:
        if isinstance(node, yaml.SequenceNode):
            seen[id(node)] = [_data(item, text, seen) for item in node.value]
        else:
            seen[id(node)] = without_repeats(
                [_entry(key, item, text, seen) for key, item in node.value]
            )
    return seen[id(node)]


def _scalar(value: str, style: str | None) -> str:
    if style:
        return Quoted(value) if style in "'\"" else value
    if re.fullmatch("[“„].*[”“]|[‘‚].*[’‘]", value):
        inner = value[1:-1]
        return Quoted(inner.translate(STRAIGHT_QUOTES) if inner[:1] in "“„‘‚" else inner)
    return Bare(value)


def _entry(key: yaml.Node, node: yaml.Node, text: str, seen: dict[int, Any]) -> tuple[str, Any]:
    if not isinstance(key.value, str):
        raise BadInput("The YAML has a list or a {{placeholder}} in place of a key; fill it in.")
    if key.value.lower() != "value":
        return key.value, _data(node, text, seen)
    typed = text[node.start_mark.index : node.end_mark.index]
    if getattr(node, "flow_style", False) or node.tag.startswith("!"):
        return key.value, Bare(typed.strip())
    comment = re.compile(r" +#\S").match(text, node.end_mark.index)
    if not isinstance(node.value, str) or (not node.value and (comment or typed.startswith("&"))):
        raise BadInput(
            f"YAML does not read the `value` on line {key.start_mark.line + 1} as one piece of "
            "source text; write it on one line, as in [1, 2] or '\"#fff\"'."
        )
    return key.value, _data(node, text, seen)


def _advice(text: str) -> str | None:
    if "\t" in text:
        return "use spaces, not tabs"
    if text != text.translate(STRAIGHT_QUOTES):
        return "replace the curly quotes with straight ones"
    if "\u00a0" in text:
        return "replace the no-break spaces with plain ones"
    return None
