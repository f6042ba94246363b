"""When each release arrived and was first rated. The model `int_releases` puts releases in order from these facts."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time

from tallymark.records.sessions import Session
from tallymark.store.writer import Writer

# The dbt test `release_dates_match_checks` holds this to the project's definition of a rated check.
_RATED_CHECKS = """
    from tallymark_raw.checks
    where checks.workspace = %(workspace)s and session_status in ('checked', 'incomplete')
        and applicable and excluded_reason is null and (result is not null or score is not null or statuses <> '')
"""


def note_arrivals(writer: Writer, releases: Iterable[str]) -> dict[str, datetime | None]:
    """Number those that are new, in the order given. Returns the start of each one's first rated session."""
    dates: dict[str, datetime | None] = dict.fromkeys(releases)
    stored = dict(
        writer.run(
            "select release, first_rated_at from tallymark_raw.release_dates"
            " where workspace = %(workspace)s and release = any(%(releases)b)",
            releases=list(dates),
        ).fetchall()
    )
    if new := [release for release in dates if release not in stored]:
        writer.insert("release_dates", "release, arrival", list(zip(new, writer.sequence(len(new)), strict=True)))
    return dates | stored


def date_releases(writer: Writer, *, added: Sequence[Session], removed_ids: list[str]) -> None:
    """Call once the sessions' rows and tallies have been replaced."""
    if removed_ids:
        _replace_lost_dates(writer, removed_ids)
        _forget_unnamed(writer)
    if not (sessions := [session for session in added if session.release]):
        return
    dates = note_arrivals(writer, (session.release or "" for session in sessions))
    earlier = [s.session_id for s in sessions if (first := dates[s.release or ""]) is None or s.started_at < first]
    if earlier:
        writer.run(
            f"""
            update tallymark_raw.release_dates as dates
            set first_rated_at = first.started_at, first_rated_session_id = first.session_id
            from (
                select distinct on (release) release, started_at, session_id
                {_RATED_CHECKS} and session_id = any(%(ids)b)
                order by release, started_at
            ) as first
            where dates.workspace = %(workspace)s and dates.release = first.release
            """,
            ids=earlier,
        )


def _replace_lost_dates(writer: Writer, removed_ids: list[str]) -> None:
    """The search starts at the old date, and stops at its first hit or at the release's last session."""
    writer.run(
        f"""
        update tallymark_raw.release_dates as dates set (first_rated_at, first_rated_session_id) = (
            select started_at, session_id {_RATED_CHECKS} and checks.release = dates.release
                and started_at >= dates.first_rated_at
                and day between (dates.first_rated_at at time zone 'utc')::date and (
                    select (max(last_at) at time zone 'utc')::date from tallymark_raw.version_runs as runs
                    where runs.workspace = %(workspace)s and runs.release = dates.release
                )
            order by day, started_at limit 1
        )
        where dates.workspace = %(workspace)s and dates.first_rated_session_id = any(%(ids)b)
        """,
        ids=removed_ids,
    )


def _forget_unnamed(writer: Writer) -> None:
    """A release that only deleted sessions named is gone with them."""
    writer.run(
        """
        delete from tallymark_raw.release_dates where workspace = %(workspace)s and release = any(array(
            select release from tallymark_raw.release_dates
            where workspace = %(workspace)s and first_rated_at is null and pruned_first_at is null
            except select release from tallymark_raw.releases where workspace = %(workspace)s
        )) and not exists (
            select from tallymark_raw.version_runs as runs
            where runs.workspace = %(workspace)s and runs.release = release_dates.release
        )
        """
    )


def keep_release_dates(writer: Writer, before: date) -> None:
    """Call before the sessions before a UTC day are pruned, so that no release's date moves."""
    writer.run(
        """
        update tallymark_raw.release_dates as dates set
            pruned_first_at = least(pruned_first_at, runs.first_at),
            pruned_first_rated_at = least(
                pruned_first_rated_at, case when first_rated_at < %(before)s then first_rated_at end
            )
        from (
            select release, min(first_at) as first_at from tallymark_raw.version_runs
            where workspace = %(workspace)s and first_at < %(before)s group by release
        ) as runs
        where dates.workspace = %(workspace)s and dates.release = runs.release
        """,
        before=datetime.combine(before, time.min, UTC),
    )
