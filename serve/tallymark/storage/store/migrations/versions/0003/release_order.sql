-- The dbt project finds a release's first rated check itself, by its own definition of rated.
create index checks_by_release on tallymark_raw.checks (workspace, release, started_at) where release is not null;

-- The views of earlier builds select first_rated_at, and users' own views may stand on those. So it stays, empty.
alter table tallymark_raw.release_dates drop first_rated_session_id;
update tallymark_raw.release_dates set first_rated_at = null;
