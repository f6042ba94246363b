import socket

import pytest

from recorder.mocks import TOKEN, MockProvider, MockService
from tallymark import recorder


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch, tmp_path):
    for name in ("TALLYMARK_URL", "TALLYMARK_TOKEN", "TALLYMARK_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TALLYMARK_SPOOL_DIR", str(tmp_path / "spool"))
    monkeypatch.setenv("DSPY_CACHEDIR", str(tmp_path / "dspy"))
    monkeypatch.setenv("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    monkeypatch.setenv("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
    monkeypatch.setenv("no_proxy", "*")
    resolve, strangers = socket.getaddrinfo, []

    def resolve_loopback(host, *args, **kwargs):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            strangers.append(host)
            raise socket.gaierror(host)
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback)
    yield
    assert not strangers


@pytest.fixture
def spool(tmp_path):
    return tmp_path / "spool"


@pytest.fixture
def service():
    with MockService() as server:
        yield server
        server.open.set()
        recorder.stop()


@pytest.fixture
def provider():
    with MockProvider() as server:
        yield server


@pytest.fixture
def dspy(loopback_only):
    import dspy

    dspy.configure_cache(enable_disk_cache=False, enable_memory_cache=True)
    return dspy


@pytest.fixture
def make_lm(dspy, provider):
    def make(model="openai/gpt-4o-mini", **options):
        defaults = {
            "api_base": provider.url,
            "api_key": "made-up",
            "model_type": "chat",
            "cache": False,
            "num_retries": 0,
        }
        return dspy.LM(model, **defaults | options)

    return make


@pytest.fixture
def lm(make_lm):
    return make_lm()


@pytest.fixture
def predict(dspy, lm):
    program = dspy.Predict("question -> answer")
    program.set_lm(lm)
    return program


@pytest.fixture
def recorded(dspy, service):
    """Starts the recorder. Call it for what the service holds, or for the named fields of each call."""
    assert recorder.start(service.url, token=TOKEN)

    def calls(*fields):
        assert recorder.flush(30)
        return [tuple(map(call.get, fields)) if fields else call for call in service.calls()]

    return calls
