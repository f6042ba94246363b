-- A wording's first and last run, however many releases ran it.
drop index tallymark_raw.wording_runs_by_wording;
create index wording_runs_by_first on tallymark_raw.wording_runs (workspace, wording_key, first_at, first_session_id);
create index wording_runs_by_last on tallymark_raw.wording_runs (workspace, wording_key, last_at, last_session_id);
