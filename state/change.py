"""One action on one parameter."""

from typing import Literal, Self

from pydantic import model_validator

from .record import Record

Action = Literal["add", "rename", "remove", "set_value", "change_type", "other"]

_NEEDS = {"rename": "new_name", "set_value": "value", "change_type": "type", "other": "description"}


class Change(Record):
    action: Action
    parameter: str = ""
    like: str | None = None
    new_name: str | None = None
    type: str | None = None
    value: str | None = None
    """Source text: a string value carries its quotes."""
    description: str | None = None
    scope: list[str] = []
    """Paths, or owners such as `Class.method`. Empty means the whole repository."""

    @model_validator(mode="after")
    def _has_what_its_action_needs(self) -> Self:
        if self.action != "other" and not self.parameter.strip():
            raise ValueError(f"`{self.action}` needs `parameter`")
        if (field := _NEEDS.get(self.action)) and not getattr(self, field):
            raise ValueError(f"`{self.action}` needs `{field}`")
        return self

    def __str__(self) -> str:
        match self.action:
            case "add":
                typed = f": {self.type}" if self.type else ""
                valued = f" = {self.value}" if self.value else ""
                like = f", like {self.like}" if self.like else ""
                text = f"add {self.parameter}{typed}{valued}{like}"
            case "rename":
                text = f"rename {self.parameter} to {self.new_name}"
            case "remove":
                text = f"remove {self.parameter}"
            case "set_value":
                text = f"set {self.parameter} to {self.value}"
            case "change_type":
                text = f"retype {self.parameter} as {self.type}"
            case "other":
                text = str(self.description)
        return f"{text} in {', '.join(self.scope)}" if self.scope else text
