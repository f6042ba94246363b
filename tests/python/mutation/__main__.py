"""`make mutate`. It exits 1 if the build refuses less than 95% of the slips."""

import argparse
import os
import random
import tempfile
from pathlib import Path

from mutation.judge import Judge
from mutation.slips import every_slip
from tallymark.settings import load_settings
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.store.schema import migrate
from tallymark.tooling.building.dbt import dbt_environment
from tallymark.tooling.building.project import copy_project, find_project

# A slip can make a query endless, which no build gets past either.
LONGEST_STATEMENT = "120s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--under", default="", help="Only the files whose path starts with this")
    chosen, settings = parser.parse_args(), load_settings()
    with tempfile.TemporaryDirectory() as folder, PrivateServer(Path(folder, "data"), settings.postgres_bin) as server:
        copy_project(find_project(settings.project_dir), project := Path(folder, "project"))
        possible = [slip for slip in every_slip(project) if slip.path.as_posix().startswith(chosen.under)]
        slips = random.Random(chosen.seed).sample(possible, min(chosen.count, len(possible)))
        migrate(server.url)
        with dbt_environment(server.url, project) as environment:
            os.environ.update(environment, PGOPTIONS=f"-c statement_timeout={LONGEST_STATEMENT}")
            # A build that fails fast leaves locks of dbt behind, which Python clears with a warning.
            os.environ["PYTHONWARNINGS"] = "ignore:resource_tracker"
            judge, refused = Judge(server.url, project, slips), 0
            for slip in slips:
                failure = judge.refusal(slip)
                refused += bool(failure)
                verdict = f"refused by {failure}" if failure else "SURVIVED"
                print(f"{slip.described((project / slip.path).read_text())}\n    {verdict}", flush=True)
    print(f"Refused {refused} of {len(slips)} slips, drawn with seed {chosen.seed} from {len(possible):,}.")
    raise SystemExit(refused < 0.95 * len(slips))


if __name__ == "__main__":
    main()
