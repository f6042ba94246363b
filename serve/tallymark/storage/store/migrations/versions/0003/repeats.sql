alter table tallymark_raw.model_calls
add import_hash bigint,
add covers_until timestamptz,
add has_calls_beside boolean;

update tallymark_raw.model_calls set is_aggregate = true where requests > 1 and not is_aggregate;
-- Citus takes only immutable functions here.
update tallymark_raw.model_calls set covers_until = (called_at at time zone 'UTC' + interval '1 day') at time zone 'UTC'
where is_aggregate and session_id is null and called_at = date_bin('24 hours', called_at, '2000-01-01Z');

-- The rows that these calls were read from are not known, so a file is compared with their times and counts.
update tallymark_raw.model_calls set import_hash = 0 where call_id ~ '^[0-9]+-[0-9a-f]{16}-[0-9]+$' and not is_aggregate;

create index model_calls_earlier_by_time on tallymark_raw.model_calls (workspace, called_at) where import_hash = 0;
create index model_calls_earlier_by_counts on tallymark_raw.model_calls (
    workspace, coalesce(input_tokens, 0), coalesce(output_tokens, 0), coalesce(cost_usd, 0)
) where import_hash = 0;
create index model_calls_overlapping on tallymark_raw.model_calls (workspace, called_at)
where has_calls_beside or span_facts ? 'may_include_below';
create index model_calls_by_import on tallymark_raw.model_calls (workspace, import_hash) where import_hash is not null;
create index model_calls_by_period on tallymark_raw.model_calls (workspace, covers_until) where covers_until is not null;

alter table tallymark_raw.sessions add import_hash bigint;
create index sessions_by_import on tallymark_raw.sessions (workspace, import_hash) where import_hash is not null;
