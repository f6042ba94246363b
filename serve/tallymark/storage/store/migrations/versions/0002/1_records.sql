alter table tallymark_raw.sessions add case_id text collate "C", add attributes jsonb;

alter table tallymark_raw.checks
add case_id text collate "C",
add attributes jsonb,
add score numeric,
-- Whether an override was ever sent for the session, so that other checks need not look at their findings.
add has_override boolean not null default false;

-- A finding carries its override in force.
alter table tallymark_raw.findings add case_id text collate "C", add attributes jsonb, add override_correct boolean;

update tallymark_raw.findings set override_correct = overrides.correct
from tallymark_raw.overrides
where
    (findings.workspace, findings.session_id, findings.procedure_id, findings.rule_id)
    = (overrides.workspace, overrides.session_id, overrides.procedure_id, overrides.rule_id)
    and findings.workspace = overrides.workspace;

update tallymark_raw.checks set has_override = true
from tallymark_raw.overrides
where checks.workspace = overrides.workspace and checks.session_id = overrides.session_id;

alter table tallymark_raw.overrides drop day;

-- Its queries were compiled for the tables as they were.
delete from tallymark_raw.live_build;

alter table tallymark_raw.model_calls
add provider text collate "C",
add service_tier text collate "C",
add is_aggregate boolean not null default false,
add requests bigint,
add error text collate "C",
add extra_usage jsonb,
add attributes jsonb;

-- A row of a provider's export can hold more tokens than an integer does.
alter table tallymark_raw.model_calls alter input_tokens type bigint, alter output_tokens type bigint,
alter cache_read_tokens type bigint, alter cache_write_tokens type bigint;

-- The workspace is the first key of each path, so a search stays within it.
create index sessions_by_attribute on tallymark_raw.sessions
using gin (jsonb_set('{}', array[workspace], attributes) jsonb_path_ops)
with (gin_pending_list_limit = 512) where attributes is not null;
create index model_calls_by_attribute on tallymark_raw.model_calls
using gin (jsonb_set('{}', array[workspace], attributes) jsonb_path_ops)
with (gin_pending_list_limit = 512) where attributes is not null;

create index model_calls_with_attributes on tallymark_raw.model_calls (workspace, day) where attributes is not null;

create index wordings_by_rule on tallymark_raw.wordings (workspace, rule_id);
create index wording_runs_by_time on tallymark_raw.wording_runs (workspace, last_at);
create index wording_runs_by_wording on tallymark_raw.wording_runs (workspace, wording_key);

create table tallymark_raw.settings (
    workspace text collate "C" primary key,
    timezone text,
    monthly_budget_usd numeric
);

-- The last write of each topic that bears on each quarter of an hour. The slot -infinity stands for all time.
create table tallymark_raw.changes (
    workspace text collate "C" not null,
    topic text collate "C" not null,
    slot timestamptz not null,
    sequence bigint not null,
    primary key (workspace, slot, topic)
);
create index changes_by_sequence on tallymark_raw.changes (workspace, sequence);

insert into tallymark_raw.changes (workspace, topic, slot, sequence)
select distinct workspace, 'sessions', date_bin('15 minutes', started_at, '2000-01-01Z'), 0 from tallymark_raw.sessions;
insert into tallymark_raw.changes (workspace, topic, slot, sequence)
select distinct workspace, 'calls', date_bin('15 minutes', called_at, '2000-01-01Z'), 0 from tallymark_raw.model_calls;

drop table tallymark_raw.days;
alter table tallymark_raw.workspaces drop verdicts_stamp, drop patterns_stamp, drop prices_stamp;

-- How a check stores its rule results. Ingest and the dbt project both read these, so they cannot disagree.
create function tallymark_raw.rule_statuses() returns text[] language sql immutable parallel safe return array[
    'done', 'skipped', 'out_of_order', 'not_reached', 'not_applicable', 'ok', 'violated', 'present', 'unheeded', 'absent'
];
-- The letter of each status, in the same order. A capital marks a required step.
create function tallymark_raw.status_letters() returns text language sql immutable parallel safe return 'dsornkvpua';
-- The statuses whose results also get a row in `findings`, with their reason and evidence.
create function tallymark_raw.statuses_with_rows() returns text[] language sql immutable parallel safe
return array['skipped', 'out_of_order', 'violated', 'unheeded'];
