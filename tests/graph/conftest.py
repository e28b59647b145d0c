import pytest

from support.repos import make_repo
from support.shop import FILES


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "none")
    return make_repo(tmp_path / "shop", FILES)
