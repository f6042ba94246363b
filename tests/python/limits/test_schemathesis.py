import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from support.records import about, call, check, rule, session
from support.service import ADMIN_TOKEN
from tallymark.sources.demo import STORY, generate

pytestmark = pytest.mark.slow


def test_requests_made_from_the_openapi_document_get_no_server_error(own_service, tmp_path):
    workspace, now = own_service.workspace("made-up"), datetime.now(UTC)
    for kind, records in generate(STORY, sessions=300, days=10, end=now):
        workspace.send(kind, records)
    workspace.send("sessions", session("s", check(rule("skipped")), started_at=now.isoformat()))
    workspace.send("model-calls", call("c", session_id="s", called_at=now.isoformat()))
    workspace.refresh()
    # Most requests name things that exist, so that they get past the 404.
    known = about(ws=workspace.name, session_id="s", call_id="c")
    (tmp_path / "schemathesis.toml").write_text(
        "".join(f"[dictionaries.{name}]\nvalues = {json.dumps([value])}\n" for name, value in known.items())
        + '[parameters]\n"path.ws" = "made-up"\n'
        + "".join(f'"path.{name}" = {{dictionary = "{name}", probability = 0.7}}\n' for name in known if name != "ws")
    )
    options = "--checks not_a_server_error --phases fuzzing --mode all --seed 1 --max-examples 25 --no-shrink"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{own_service.url}/openapi.json"]
    command += [*options.split(), "--request-timeout", "60", "--header", f"Authorization: Bearer {ADMIN_TOKEN}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    log = own_service.log.read_text()
    assert any("/insights/procedures/" in line and " 200" in line for line in log.splitlines()), log[-2000:]
