"""A copy of the dbt project as an analytics engineer has it: plain dbt, with the example profile."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict

from support.hosting import administer, create_database
from support.service import ROOT


@dataclass
class Checkout:
    folder: Path
    url: str
    env: dict

    def run(self, program, *arguments, succeeds=True):
        """What it printed."""
        command = [Path(sys.executable).with_name(program), *arguments]
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True)
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        return done.stdout + done.stderr

    def artifact(self, name):
        return json.loads((self.folder / "target" / f"{name}.json").read_text())

    def sql(self, statement):
        with psycopg.connect(self.url) as connection:
            return connection.execute(statement).fetchall()

    @contextmanager
    def undoing(self):
        """Afterwards the models, macros and database are as they were."""
        texts = {path: path.read_bytes() for top in ("models", "macros") for path in self.folder.glob(f"{top}/**/*.*")}
        texts |= {path: path.read_bytes() for path in self.folder.glob("target/partial_parse.msgpack")}
        name = conninfo_to_dict(self.url)["dbname"]
        create_database(self.url, f"{name}_before", template=name)
        try:
            yield
        finally:
            for path, text in texts.items():
                path.write_bytes(text)
            administer(self.url, f"drop database {name} with (force)", f"alter database {name}_before rename to {name}")


def edit(path, old, new):
    assert old in path.read_text(), f"{path} has no {old!r}"
    path.write_text(path.read_text().replace(old, new, 1))


def files_shown(page):
    """The files that a page of the docs shows whole, each under a comment with its path."""
    return dict(re.findall(r"(?s)```(?:sql|yaml)\n(?:--|#) (\w+/\S+)\n(.*?)```", (ROOT / "docs" / page).read_text()))


def follow_the_walk_through(project):
    for name, text in files_shown("adding-a-metric.md").items():
        (project / name).write_text(text)
