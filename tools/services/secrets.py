"""Keeping the environment's secrets out of text, and away from the programs that we start."""

import os
import re
from functools import lru_cache
from urllib.parse import unquote

REDACTED = "[redacted]"
# A shorter value, such as `1` or `true`, would blank out ordinary text.
_SHORTEST_SECRET = 8
# So would these, which development set-ups use and everyone knows.
_STOCK_PASSWORDS = {"postgres", "password", "changeme"}

_SECRET_NAME = re.compile(
    r"TOKEN(?!IZER|S)|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|APIKEY"
    r"|(^|_)(KEY|PAT|PASS|AUTH|AUTHORIZATION|COOKIE|JWT|DSN|WEBHOOK)($|_)|_PWD$"
    r"|^GIT_CONFIG_(VALUE|PARAMETERS)|^OPENAI_.*HEADERS|^PARAMWRIGHT_DATABASE_URL$",
    re.IGNORECASE,
)
# Settings of our own services, and the addresses of agents that sign or log in for the user.
_PRIVATE_NAME = re.compile(
    r"(PARAMWRIGHT|OPENAI|GITHUB|GH|GITLAB|GITEA|JIRA|LANGSMITH|LANGCHAIN|LANGGRAPH|ACTIONS|AWS"
    r"|AZURE|SSH|GPG|DBUS)_|GIT_(?!SSL_)"
)
# These say where a secret is, not what it is.
_NAMES_A_PLACE = re.compile(r"_(SOCK|FILE|PATH|DIR)$|^GIT_CONFIG_KEY")
_URL_LOGIN = re.compile(r"(?<=://)([^\s/@:]*:[^\s/@]+|[\w-]{20,})(?=@)")


def redact(text: str) -> str:
    """The text without the value of any secret variable, and without logins in URLs."""
    for secret in _secret_values():
        text = text.replace(secret, REDACTED)
    return _URL_LOGIN.sub(REDACTED, text)


def public_environment() -> dict[str, str]:
    """Our environment without anything that holds a secret or leads to one."""
    secrets = _secret_values()
    return {
        name: value
        for name, value in os.environ.items()
        if not (_SECRET_NAME.search(name) or _PRIVATE_NAME.match(name) or _URL_LOGIN.search(value))
        and not any(secret in value for secret in secrets)
    }


def _secret_values() -> list[str]:
    return _secrets_in(tuple(os.environ.items()))


@lru_cache(maxsize=1)
def _secrets_in(variables: tuple[tuple[str, str], ...]) -> list[str]:
    """Longest first, so that no secret survives in part because another begins it."""
    values = set[str]()
    for name, value in variables:
        if _SECRET_NAME.search(name) and not _NAMES_A_PLACE.search(name):
            values.add(value.strip())
        if login := _URL_LOGIN.search(value):
            password = login[0].rpartition(":")[2]
            values |= {password, unquote(password)}
    values -= _STOCK_PASSWORDS
    return sorted((v for v in values if len(v) >= _SHORTEST_SECRET), key=len, reverse=True)
