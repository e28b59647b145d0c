import os

import pytest

OUR_VARIABLES = ("PARAMWRIGHT_", "OPENAI_", "GITHUB_", "GITLAB_", "GITEA_", "JIRA_", "LANGSMITH_")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test sees the developer's tokens, saved runs or git configuration."""
    for name in [name for name in os.environ if name.startswith(OUR_VARIABLES)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PARAMWRIGHT_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


@pytest.fixture
def model(isolated, monkeypatch):
    """A scripted model server on loopback, set as the run's model."""
    from support.model_server import ModelServer

    with ModelServer() as server:
        monkeypatch.setenv("PARAMWRIGHT_MODEL", "scripted")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-dummy-model-key")
        yield server
