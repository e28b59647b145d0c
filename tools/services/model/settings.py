"""Which model to call, and how. Nothing here depends on the model's name."""

from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import AliasChoices, Field, SecretStr, ValidationError, field_validator

from ....state import BadInput
from ....state.environment import Environment

OPENAI_URL = "https://api.openai.com/v1"

HOW_TO_SET_A_MODEL = (
    "For a hosted model set PARAMWRIGHT_MODEL and OPENAI_API_KEY; for a local one set "
    "PARAMWRIGHT_MODEL and OPENAI_BASE_URL (such as http://localhost:11434/v1)."
)
NO_MODEL_HELP = (
    f"Reading this ticket takes a model, and none is set. {HOW_TO_SET_A_MODEL} "
    "Or state the change, which takes no model: `paramwright add NAME --like SIBLING` (likewise "
    "rename, remove, set and retype), or a YAML block with `changes:` in the ticket."
)


class ModelName(Environment):
    paramwright_model: str = ""


class ModelSettings(ModelName):
    openai_base_url: str = Field(
        default=OPENAI_URL, validation_alias=AliasChoices("openai_base_url", "openai_api_base")
    )
    openai_api_key: SecretStr | None = None
    paramwright_protocol: Literal["native", "text"] = "native"
    paramwright_endpoint: Literal["chat", "responses"] = "chat"
    paramwright_temperature: float | None = Field(default=None, ge=0, le=2)
    paramwright_reasoning_effort: str | None = None
    paramwright_max_output_tokens: int | None = Field(default=None, gt=0)
    paramwright_model_timeout: float = Field(default=600, gt=0, le=86_400)

    @field_validator("openai_base_url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("it should look like http://localhost:11434/v1")
        return url.strip().rstrip("/").removesuffix("/chat/completions")

    @field_validator("openai_api_key")
    @classmethod
    def _fits_in_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("it holds a character that no key has, so copy it again")
        return SecretStr(text) if text else None

    def __hash__(self) -> int:
        return hash(tuple(self))

    @property
    def server(self) -> str:
        """The server's host and port, without any credentials that its URL holds."""
        return urlsplit(self.openai_base_url).netloc.rpartition("@")[2]

    @classmethod
    def read(cls) -> Self:
        try:
            settings = cls()
        except ValidationError as error:
            first = error.errors()[0]
            reason = first["msg"].removeprefix("Value error, ").replace("Input", "it")
            raise BadInput(f"{str(first['loc'][0]).upper()} is not valid: {reason}.") from None
        if not settings.paramwright_model:
            raise BadInput(f"No model is set. {HOW_TO_SET_A_MODEL}")
        if settings.openai_base_url == OPENAI_URL and not settings.openai_api_key:
            raise BadInput(f"The model has neither a key nor a server. {HOW_TO_SET_A_MODEL}")
        return settings


def model_is_set() -> bool:
    return bool(ModelName().paramwright_model)
