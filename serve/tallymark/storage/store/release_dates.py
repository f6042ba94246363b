"""When each release arrived, and its dates among pruned sessions. The model `int_releases` puts releases in order."""

from collections.abc import Iterable
from datetime import date

from psycopg import sql

from tallymark.storage.store.writer import Writer


def note_arrivals(writer: Writer, releases: Iterable[str]) -> None:
    """Number those that are new, in the order given."""
    if not (named := list(dict.fromkeys(releases))):
        return
    stored = writer.run(
        "select release from tallymark_raw.release_dates where workspace = %(workspace)s and release = any(%(named)b)",
        named=named,
    )
    known = {release for (release,) in stored}
    if new := [release for release in named if release not in known]:
        writer.insert("release_dates", "release, arrival", list(zip(new, writer.sequence(len(new)), strict=True)))


def forget_unnamed_releases(writer: Writer) -> None:
    """A release that only deleted sessions named is gone with them. Call once their tallies have been replaced."""
    writer.run(
        """
        delete from tallymark_raw.release_dates where workspace = %(workspace)s and release = any(array(
            select release from tallymark_raw.release_dates where workspace = %(workspace)s and pruned_first_at is null
            except select release from tallymark_raw.releases where workspace = %(workspace)s
            except select release from tallymark_raw.version_runs where workspace = %(workspace)s
        ))
        """
    )


def keep_release_dates(writer: Writer, before: date, build_schema: str) -> None:
    """Call before the sessions before a UTC day are pruned, so that no date moves. The build says what is rated."""
    writer.run(
        f"""
        update tallymark_raw.release_dates as dates set
            pruned_first_at = least(pruned_first_at, runs.first_at),
            pruned_first_rated_at = least(pruned_first_rated_at, rated.first_at)
        from (
            select release, min(first_at) as first_at from tallymark_raw.version_runs
            where workspace = %(workspace)s and first_at < %(before)s::timestamp at time zone 'utc' group by release
        ) as runs
        left join (
            select release, min(started_at) as first_at from {sql.Identifier(build_schema, "int_checks").as_string()}
            where workspace = %(workspace)s and day < %(before)s and is_rated group by release
        ) as rated using (release)
        where dates.workspace = %(workspace)s and dates.release = runs.release
        """,
        before=before,
    )
