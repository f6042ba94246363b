-- A wording's first and last run, however many releases ran it.
drop index tallymark_raw.wording_runs_by_wording;
create index wording_runs_by_first on tallymark_raw.wording_runs (workspace, wording_key, first_at, first_session_id);
create index wording_runs_by_last on tallymark_raw.wording_runs (workspace, wording_key, last_at, last_session_id);

-- Many procedures may each have a rule of one id, such as `step-1`.
drop index tallymark_raw.wordings_by_rule;
create index wordings_by_rule on tallymark_raw.wordings (workspace, rule_id, procedure_id);
