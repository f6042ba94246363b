-- Finds the cases that ran without a result, and one case's sessions, without reading sessions that have no case.
create index sessions_with_a_case on tallymark_raw.sessions (workspace, day, started_at, case_id)
where case_id is not null;
