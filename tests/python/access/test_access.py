"""Every route, with every token that must get nothing from it."""

import asyncio
import re
import subprocess
import sys

import httpx
import pytest

from support.records import DAY, call, check, rule, session
from support.service import ADMIN_TOKEN
from tallymark.dashboard.pages import PAGES
from tallymark.errors import InvalidError, UnauthenticatedError
from tallymark.service.api.access import Access
from tallymark.service.api.backend import Backend
from tallymark.service.operations import server
from tallymark.settings import Settings
from tallymark.storage.store.connect import connect
from tallymark.storage.store.tokens import create_token, revoke_token

SECRET = "only-in-the-private-workspace"
SCOPES = ("read", "review", "write")
REVIEW_KINDS = ("verdicts", "overrides", "audits", "patterns", "rule-links")
IDS = {"procedure_id": "p", "rule_id": "r", "session_id": "s", "call_id": "c"}


@pytest.fixture(scope="module")
def private(service):
    workspace = service.workspace()
    workspace.send("sessions", session("s", check(rule("skipped", text=SECRET)), agent=SECRET))
    workspace.send("model-calls", call("c", model=SECRET))
    workspace.send("prices", {"model": SECRET, "input": 1, "output": 1})
    return workspace


@pytest.fixture(scope="module")
def visitor(service):
    with httpx.Client(base_url=service.url, trust_env=False, timeout=60) as http:
        yield http


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def sign_in(visitor, token):
    response = visitor.get("/sign-in", params={"token": token})
    visitor.cookies.clear()
    return response.cookies.get("tallymark_pass")


@pytest.fixture(scope="module")
def tokens(service, private, visitor):
    other = service.workspace()
    other.send("sessions", session("s", check(rule("done"))))
    with connect(service.database_url) as connection:
        made = {name: create_token(connection, private.name, "read") for name in ("read", "revoked")}
        made |= {name: create_token(connection, private.name, "write") for name in ("write", "revoked write")}
        made |= {f"other {scope}": create_token(connection, other.name, scope) for scope in SCOPES}
        made |= {"admin": ADMIN_TOKEN, "review": create_token(connection, private.name, "review", "second opinion")}
        signing_in = ("read", "review", "revoked", "other read", "other review", "admin")
        made |= {f"{name} pass": sign_in(visitor, made[name]) for name in signing_in}
        assert all(made.values())
        revoke_token(connection, made["revoked"])
        revoke_token(connection, made["revoked write"])
    return made | {"none": None, "mistyped": made["read"][:-1], "mistyped pass": made["read pass"][:-1]}


@pytest.fixture(scope="module")
def routes(service, private):
    """The method and address of each route that is about one workspace."""
    found = []
    for path, methods in service.http.get("/openapi.json").json()["paths"].items():
        if path not in ("/healthz", "/v1/workspaces", "/v1/token"):
            address = path.format(ws=private.name, **IDS) if "{ws}" in path else f"{path}?workspace={private.name}"
            address += "?by=agent" if path.endswith("/breakdown") else ""
            found += [(method.upper(), address) for method in methods]
    assert {method for method, _ in found} == {"GET", "POST", "DELETE"}
    return found


@pytest.mark.parametrize(
    ("name", "reading", "writing"),
    [
        *((name, 401, 401) for name in ("none", "mistyped", "mistyped pass", "revoked", "revoked write")),
        ("revoked pass", 401, 401),
        *((name, 403, 403) for name in ("other read", "other write", "other read pass")),
        *((name, 403, 403) for name in ("other review", "other review pass")),
        *((name, 200, 403) for name in ("read", "read pass")),
    ],
)
def test_every_route(visitor, routes, tokens, name, reading, writing):
    for method, address in routes:
        response = visitor.request(method, address, headers=bearer(tokens[name]))
        assert response.status_code == (reading if method == "GET" else writing), (method, address, response.text)
        assert response.is_success or SECRET not in response.text
        assert ("WWW-Authenticate" in response.headers) == (response.status_code == 401)


@pytest.mark.parametrize("name", ["review", "review pass", "admin pass"])
def test_a_reviewer_reads_and_sends_reviews_and_nothing_else(visitor, routes, tokens, private, name):
    assert visitor.get(f"/v1/workspaces/{private.name}/sessions/s", headers=bearer(tokens[name])).status_code == 200
    for method, address in routes:
        if method != "GET":
            response = visitor.request(method, address, json=[], headers=bearer(tokens[name]))
            allowed = (*REVIEW_KINDS, "settings") if name == "admin pass" else REVIEW_KINDS
            assert response.status_code == (200 if address.endswith(allowed) else 403), address


def test_a_token_learns_what_it_may_do(visitor, tokens, private):
    def described(name):
        return tuple(visitor.get("/v1/token", headers=bearer(tokens[name])).json().values())

    assert described("admin") == ("admin", None, None, True)
    assert described("admin pass") == ("review", None, None, True)
    assert described("review pass") == ("review", private.name, "second opinion", True)
    assert described("read pass") == ("read", private.name, None, False)
    assert described("write") == ("write", private.name, None, False)
    assert visitor.get("/v1/token").status_code == 401


def test_a_write_token_writes_and_reads_nothing(visitor, routes, tokens):
    for method, address in [*routes, ("GET", "/v1/workspaces"), ("GET", "/v1/model-prices")]:
        if method == "GET":
            assert visitor.get(address, headers=bearer(tokens["write"])).status_code == 403, address
        elif method == "POST":
            empty = {} if "otel" in address else []
            assert visitor.post(address, json=empty, headers=bearer(tokens["write"])).status_code == 200, address
    assert sign_in(visitor, tokens["write"]) is None


def test_a_workspace_parameter_opens_no_other_workspace(visitor, routes, tokens, private):
    headers = bearer(tokens["other read"])
    [own] = visitor.get("/v1/workspaces", headers=headers).json()["workspaces"]
    assert own != private.name
    assert visitor.get("/v1/workspaces").status_code == 401
    for path in {address.partition("?")[0].replace(private.name, own) for m, address in routes if m == "GET"}:
        for names in ([private.name], [own, private.name], [private.name, own]):
            assert visitor.get(path, params={"workspace": names}, headers=headers).status_code in (403, 422), path
    assert SECRET not in visitor.get("/v1/model-prices", headers=headers).text
    assert SECRET in visitor.get("/v1/model-prices", headers=bearer(tokens["read"])).text


@pytest.mark.parametrize(
    ("name", "status"), [("none", 303), ("revoked pass", 303), ("other read pass", 403), ("write", 403)]
)
def test_every_page(visitor, tokens, private, name, status):
    def page(path, token):
        query = {
            "workspace": private.name,
            "in": "p",
            "id": {"/rule": "r", "/call": "c", "/session": "s"}.get(path, "p"),
        } | DAY
        return visitor.get(path, params=query, headers={"Cookie": f"tallymark_pass={token}"} if token else {})

    for path in PAGES:
        response = page(path, tokens[name])
        assert (response.status_code, SECRET in response.text) == (status, False), path
    assert SECRET in page("/procedure", tokens["read pass"]).text


def test_signing_out_ends_every_copy_of_that_pass_alone(visitor, tokens):
    leaving, staying = sign_in(visitor, tokens["review"]), sign_in(visitor, tokens["review"])
    assert sign_in(visitor, leaving) is None
    visitor.post("/sign-out", headers={"Cookie": f"tallymark_pass={leaving}", "Sec-Fetch-Site": "same-origin"})
    assert [visitor.get("/v1/token", headers=bearer(each)).status_code for each in (leaving, staying)] == [401, 200]


def test_a_pass_holds_on_every_service_until_it_expires_or_the_admin_token_changes(new_database):
    url = new_database()

    async def on_a_service(admin_token, work):
        backend = Backend(url, Settings())
        async with backend.opened():
            return await work(Access(backend, admin_token))

    a_pass = asyncio.run(on_a_service("first", lambda access: access.sign_in("first")))
    assert asyncio.run(on_a_service("first", lambda access: access.identify(a_pass))).scope == "review"
    with pytest.raises(UnauthenticatedError):
        asyncio.run(on_a_service("second", lambda access: access.identify(a_pass)))
    with connect(url) as connection:
        connection.execute("update tallymark_raw.passes set expires_at = expires_at - interval '31 days'")
    with pytest.raises(UnauthenticatedError):
        asyncio.run(on_a_service("first", lambda access: access.identify(a_pass)))


def test_token_commands(service, visitor, private):
    created = service.run("token", "create", "--workspace", private.name, "--scope", "read", "--name", "wallboard")
    token = created.stdout.strip()
    address, secret = f"/v1/workspaces/{private.name}", token.rpartition("_")[2]
    assert visitor.get(address, headers=bearer(token)).status_code == 200
    listed = service.run("token", "list", "--workspace", private.name).stdout
    [token_id] = re.findall(rf"^(\w+)\t{private.name}\tread\t\S+\twallboard$", listed, re.MULTILINE)
    with connect(service.database_url) as connection:
        [(row, is_hashed)] = connection.execute(
            "select tokens::text, token_hash = sha256(%s) from tallymark_raw.tokens where token_id = %s",
            [token.encode(), token_id],
        )
    assert is_hashed
    assert secret not in row + listed
    service.run("token", "revoke", token_id)
    assert visitor.get(address, headers=bearer(token)).status_code == 401
    again = service.run("token", "revoke", token, check=False)
    assert (again.returncode, "no such token" in again.stderr, secret in again.stderr) == (1, True, False)


def test_no_token_is_logged_or_echoed(service, visitor, tokens):
    for token in filter(None, tokens.values()):
        assert token not in visitor.get("/v1/workspaces", headers=bearer(token)).text
        assert token not in visitor.get("/sign-in", params={"token": token}).text
        visitor.cookies.clear()
    log = service.log.read_text()
    assert "GET /sign-in 303" in log
    assert [name for name, token in tokens.items() if token and token in log] == []


def test_the_api_loads_none_of_the_parts_around_it():
    code = "import sys, tallymark.service.api.app; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "tallymark.service.api.writes" in loaded
    assert not loaded & {
        f"tallymark.{part}" for part in ["sources", "tooling", "dashboard", "recorder", "gate", "storage.postgres"]
    }


def test_workspaces_with_the_same_ids_never_mix(service):
    passing, failing = service.workspace(), service.workspace()
    for workspace, status, price in ((passing, "done", 2), (failing, "skipped", 5)):
        workspace.send("sessions", session("s", check(rule(status))))
        workspace.send("model-calls", call("c", session_id="s", model="m", input_tokens=10**6, output_tokens=0))
        workspace.send("prices", {"model": "m", "input": price, "output": 0})
    for _ in ("from the views", "from the rollups"):
        for workspace, expected in ((passing, (1, 100, 2)), (failing, (1, 0, 5))):
            tiles = workspace.get("insights/overview", **DAY)["tiles"]["current"]
            cost = workspace.get("usage", **DAY)["total"]["cost_usd"]
            assert (tiles["checks"], tiles["pass_rate"], cost) == expected
            workspace.refresh()


@pytest.mark.parametrize("contents", ["", "\n"])
def test_an_emptied_admin_token_file_lets_nobody_in(tmp_path, contents):
    (tmp_path / server.TOKEN_FILE).write_text(contents)
    with pytest.raises(InvalidError, match="is empty"):
        server.admin_token(Settings(data_dir=tmp_path, admin_token=None))
