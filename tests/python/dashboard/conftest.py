import httpx
import pytest

from support.service import ADMIN_TOKEN


@pytest.fixture
def visitor(service):
    """A client with no token, which keeps cookies as a browser does."""
    with httpx.Client(base_url=service.url, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def signed_in(visitor):
    visitor.get("/sign-in", params={"token": ADMIN_TOKEN})
    return visitor


@pytest.fixture
def page(signed_in, workspace):
    def get(path, status=200, **query):
        response = signed_in.get(path, params={"workspace": workspace.name, **query}, follow_redirects=True)
        assert response.status_code == status, response.text
        return response

    return get
