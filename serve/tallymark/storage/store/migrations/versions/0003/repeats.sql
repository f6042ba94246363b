alter table tallymark_raw.model_calls
add import_hash bigint,
add covers_until timestamptz,
add has_calls_beside boolean;

update tallymark_raw.model_calls set is_aggregate = true where requests > 1 and not is_aggregate;
-- Citus takes only immutable functions here.
update tallymark_raw.model_calls set covers_until = (called_at at time zone 'UTC' + interval '1 day') at time zone 'UTC'
where is_aggregate and session_id is null and called_at = date_bin('24 hours', called_at, '2000-01-01Z');

create index model_calls_by_import on tallymark_raw.model_calls (workspace, import_hash) where import_hash is not null;
create index model_calls_by_period on tallymark_raw.model_calls (workspace, covers_until) where covers_until is not null;
