from contextlib import ExitStack

import pytest

from support.jira_server import JiraServer


@pytest.fixture
def start_jira(isolated, monkeypatch):
    with ExitStack() as servers:

        def start(**edition):
            server = servers.enter_context(JiraServer(**edition))
            for name, value in server.environment.items():
                monkeypatch.setenv(name, value)
            return server

        yield start


@pytest.fixture(params=["cloud", "data center"])
def jira(request, start_jira):
    return start_jira(cloud=request.param == "cloud")
