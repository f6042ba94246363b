import re
import subprocess

import yaml

from support.service import ROOT


def test_the_first_step_gives_every_later_command_its_variables(tmp_path):
    text = (ROOT / "compose.yaml").read_text()
    first_step = re.search(r"^#   (.+)", text, re.MULTILINE)[1]
    written = set()
    for _ in range(2):
        subprocess.run(["sh", "-ec", first_step], cwd=tmp_path, check=True)
        written.add((tmp_path / ".env").read_text())
    [variables] = written
    without_default = set(re.findall(r"\$\{(\w+)(?:\}|:\?)", text))
    assert without_default == set(re.findall(r"(\w+)=\w{32}", variables))
    assert {service.get("restart") for service in yaml.safe_load(text)["services"].values()} == {"unless-stopped"}
