"""Running `dbt build` on a copy of the project, again and again, each time from the same built database."""

import gc
import multiprocessing
import os
import shutil
from pathlib import Path

import psycopg
from dbt.cli.main import dbtRunner

from mutation.shortcut import Shortcut, mark
from mutation.slips import Slip

# One thread, so that nothing runs beside the first failure.
_BUILD = ["build", "--fail-fast", "--threads", "1", "--log-level", "none", "--log-level-file", "none"]
_CHANGED = "state:modified+"
# The shortcut has tried the worked answers.
_OTHER_TESTS = ["--exclude", f"{_CHANGED} path:tests/answers", "--resource-type", "test unit_test"]
_AGAIN = ["--no-write-json", "--state", "as_built"]
_PARSED = "target/partial_parse.msgpack"


class Judge:
    def __init__(self, url: str, project: Path, slips: list[Slip]) -> None:
        """dbt's variables must be in the environment already."""
        self.url, self.project, self.database = url, project, os.environ["PGDATABASE"]
        shutil.copytree(project, marked := project.with_name("marked"))
        mark(marked, slips)
        # With its tests, since a mark that changed an answer would make every slip seem refused.
        if failure := self._in_fork(marked, ("--project-dir", str(marked))):
            raise SystemExit(f"the project fails with its slips only marked: {failure}")
        self._copy_database(self.database, "marked")
        self.shortcut = Shortcut(psycopg.connect(url, dbname="marked", autocommit=True, prepare_threshold=None), marked)
        # Not in a fork, so that every later build starts with dbt's imports and compiled macros.
        if failure := _first_failure(project, ("--exclude-resource-types", "test unit_test")):
            raise SystemExit(f"the project fails with no slip in it: {failure}")
        shutil.copytree(project / "target", project / "as_built")
        self._copy_database(self.database, "as_built")

    def refusal(self, slip: Slip) -> str:
        """What failed first; empty if the build passed."""
        if failure := self.shortcut.refusal(slip):
            return failure
        path = self.project / slip.path
        original = path.read_text()
        self._copy_database("as_built", self.database)
        shutil.copyfile(self.project / "as_built" / Path(_PARSED).name, self.project / _PARSED)
        path.write_text(slip.made_in(original))
        try:
            failure = self._in_fork(self.project, (*_AGAIN, "--select", _CHANGED))
            # dbt does not know which tests call a function that a macro creates.
            if not failure and slip.path.parts[0] == "macros":
                return self._in_fork(self.project, (*_AGAIN, *_OTHER_TESTS))
            return failure
        finally:
            path.write_text(original)

    def _in_fork(self, project: Path, options: tuple[str, ...]) -> str:
        """So that dbt keeps nothing from one slip for the next."""
        with multiprocessing.get_context("fork").Pool(1) as child:
            return child.apply(_first_failure, [project, options])

    def _copy_database(self, source: str, copy: str) -> None:
        with psycopg.connect(self.url, dbname="postgres", autocommit=True) as connection:
            connection.execute(f"drop database if exists {copy} with (force)")
            connection.execute(f"create database {copy} template {source}")


def _first_failure(project: Path, options: tuple[str, ...]) -> str:
    gc.disable()
    os.chdir(project)
    outcome = dbtRunner().invoke([*_BUILD, *options])
    if outcome.success:
        return ""
    if outcome.exception:
        return f"dbt: {' '.join(str(outcome.exception).split())[:200]}"
    return next(each.node.name for each in outcome.result.results if each.status in ("error", "fail"))
