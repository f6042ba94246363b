import pytest

from support.pages import token_for
from support.service import ADMIN_TOKEN
from tallymark.storage.store.connect import connect
from tallymark.storage.store.tokens import revoke_token


def test_the_cookie_holds_a_pass_that_sends_no_sessions(visitor):
    response = visitor.get("/sign-in", params={"token": ADMIN_TOKEN})
    cookie = response.headers["set-cookie"]
    assert (response.status_code, response.headers["location"]) == (303, "/")
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and ADMIN_TOKEN not in cookie
    bearer = {"Authorization": f"Bearer {visitor.cookies['tallymark_pass']}"}
    assert visitor.post("/v1/workspaces/any/sessions", json=[], headers=bearer).status_code == 403
    assert visitor.get("/v1/workspaces").status_code == 401


def test_the_form_returns_to_the_page_asked_for(visitor):
    asked = visitor.get("/spend?window=7d")
    assert 'name="next" value="/spend?window=7d"' in visitor.get(asked.headers["location"]).text
    response = visitor.post("/sign-in", data={"token": f" {ADMIN_TOKEN}\n", "next": "/spend?window=7d"})
    assert response.headers["location"] == "/spend?window=7d"


@pytest.mark.parametrize("elsewhere", ["//example.invalid", "https://example.invalid", "/\\example.invalid", "/\t/x"])
def test_signing_in_never_leads_to_another_site(visitor, elsewhere):
    assert visitor.post("/sign-in", data={"token": ADMIN_TOKEN, "next": elsewhere}).headers["location"] == "/"


def test_a_wrong_token_or_a_write_token_is_told_why(service, visitor):
    wrong = visitor.post("/sign-in", data={"token": "mistypéd"})
    assert wrong.status_code == 401 and "not valid" in wrong.text and "mistyp" not in wrong.text
    writer = visitor.post("/sign-in", data={"token": token_for(service, "any", "write")})
    assert writer.status_code == 403 and "scope write" in writer.text
    assert not visitor.cookies


def test_a_pass_keeps_to_its_workspace_and_ends_with_its_token(service, workspace, visitor):
    token = token_for(service, workspace.name, "read")
    welcome = visitor.get("/sign-in", params={"token": token}, follow_redirects=True)
    assert welcome.status_code == 200 and f"/v1/workspaces/{workspace.name}/sessions" in welcome.text
    assert visitor.get("/?workspace=another").status_code == 403
    with connect(service.database_url) as connection:
        revoke_token(connection, token.split("_")[1])
    assert visitor.get("/").headers["location"] == "/sign-in"


def test_signing_out_ends_a_copy_of_the_cookie_too(signed_in):
    copy = {"Cookie": f"tallymark_pass={signed_in.cookies['tallymark_pass']}"}
    assert signed_in.post("/sign-out", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert signed_in.get("/?workspace=none", headers=copy).status_code == 404
    signed_in.post("/sign-out")
    assert not signed_in.cookies
    assert signed_in.get("/?workspace=none", headers=copy).headers["location"].startswith("/sign-in")
