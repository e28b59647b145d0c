"""Settings from the environment. They are read where they are used and never saved with a run."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Environment(BaseSettings):
    """The base of each service's variables: a field's name, in capitals, is its variable."""

    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", frozen=True)


class Home(Environment):
    paramwright_home: Path = Field(default_factory=lambda: user_data_path("paramwright"))


def data_folder() -> Path:
    """Where saved runs and private clones live."""
    return Home().paramwright_home.expanduser().resolve()
