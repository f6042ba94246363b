{# What is stale, as a select with a row per stored measure of a workspace. A rollup is right but for its `pending`
   times and those that the change log has marked since it was last looked at. #}
{% macro stale_times(workspace, changes, basis, ignored_topics="'{}'::text[]") -%}
    select
        state.measure,
        state.corrected,
        state.sliced,
        state.crowded,
        case when state.basis = {{ basis }} then state.pending + coalesce((
            select range_agg(case when isfinite(slot) then tstzrange(slot, slot + interval '15 minutes') else '(,)' end)
            from {{ changes }} as changes
            where changes.workspace = {{ workspace }} and changes.sequence > state.sequence
                and changes.topic = any(state.topics) and changes.topic <> all({{ ignored_topics }})
        ), '{}') else '{(,)}' end as stale
    from {{ tallymark.engine_relation('rollup_state') }} as state
    where state.workspace = {{ workspace }}
{%- endmacro %}


{# What a rollup was counted under, beside its records. A workspace that is deleted and sent again is a new one. #}
{% macro rollup_basis(created_at, zone, deployment) -%}
    concat_ws(' ', extract(epoch from {{ created_at }}), {{ zone }}, case
        when 'deployment' = any(state.topics) then (select md5(model_prices::text) from {{ deployment }})
    end)
{%- endmacro %}


{% macro create_refresh_functions() %}
    {%- set state = tallymark.engine_relation('rollup_state') -%}
    {%- set span_start = tallymark.engine_relation('span_start') -%}
    {%- set basis = tallymark.rollup_basis('_created_at', '_zone', 'tallymark_raw.deployment') -%}

    {# Moves the change log's news into each rollup's pending times. Holds the workspace's rollups until the commit. #}
    create or replace function {{ tallymark.engine_relation('note_changes') }}(_workspace text, _are_corrected boolean = false)
    returns void language plpgsql as $$
    declare
        _created_at timestamptz;
        _sequence bigint;
        _zone text;
        _measure record;
        _stale tstzmultirange;
    begin
        perform pg_advisory_xact_lock(hashtext('{{ tallymark.engine_schema()[1:-1] }}'), hashtext(_workspace));
        -- Read before the log, so that a write in between is noted now and again, and never missed.
        select created_at, last_sequence into _created_at, _sequence from tallymark_raw.workspaces where workspace = _workspace;
        _zone := coalesce((select timezone from tallymark_raw.settings where workspace = _workspace), 'UTC');
        for _measure in select * from {{ tallymark.engine_relation('stored_measures') }} where _sequence is not null loop
            select stale into _stale from (
                {{ tallymark.stale_times('_workspace', 'tallymark_raw.changes', basis, "case when _are_corrected then _measure.correctable_topics else '{}' end") }}
            ) as states where measure = _measure.measure;
            update {{ state }} as state set pending = _stale, sequence = _sequence
            where workspace = _workspace and measure = _measure.measure and basis = {{ basis }};
            if not found then
                execute format('delete from {{ tallymark.engine_relation('%I') }} where workspace = %L', 'rollup_' || _measure.measure, _workspace);
                delete from {{ state }} where workspace = _workspace and measure = _measure.measure;
                insert into {{ state }} (workspace, measure, topics, basis, zone, sequence)
                select _workspace, _measure.measure, state.topics, {{ basis }}, _zone, _sequence
                from (select _measure.topics) as state;
            end if;
        end loop;
    end
    $$;

    {# Brings the newest week that needs it up to date. Returns the days that it counted; null if no week is left. #}
    create or replace function {{ tallymark.engine_relation('refresh_week') }}(_workspace text)
    returns int language plpgsql as $$
    declare
        _due tstzmultirange;
        _zone text;
        _newest timestamptz;
        _week tstzrange;
        _days tstzrange[];
        _state record;
    begin
        perform pg_advisory_xact_lock(hashtext('{{ tallymark.engine_schema()[1:-1] }}'), hashtext(_workspace));
        select range_agg(due), min(zone) into _due, _zone
        from {{ state }}, unnest(pending + corrected) as due
        where workspace = _workspace;
        -- The log has a slot wherever there are, or were, records.
        _newest := (
            select newest.slot from (select due from unnest(_due) as due order by due desc) as dues
            cross join lateral (
                select slot from tallymark_raw.changes
                where workspace = _workspace and slot >= coalesce(lower(due), '1900-01-01') and slot < coalesce(upper(due), 'infinity')
                order by slot desc limit 1
            ) as newest
            limit 1
        );
        if _newest is null then
            update {{ state }} set pending = '{}', corrected = '{}'
            where workspace = _workspace and _due is not null;
            return null;
        end if;
        _week := tstzrange({{ span_start }}(_newest, 10080, _zone), {{ span_start }}(_newest, 10080, _zone, 1));
        _days := array(
            select distinct tstzrange({{ span_start }}(slot, 1440, _zone), {{ span_start }}(slot, 1440, _zone, 1))
            from tallymark_raw.changes
            where workspace = _workspace and slot >= lower(_week) and slot < upper(_week) and slot <@ _due
        );
        for _state in select * from {{ state }} where workspace = _workspace loop
            if _week && (_state.pending + _state.corrected) then
                execute format('select * from {{ tallymark.engine_relation('%I') }}($1, $2, $3, $4, $5, $6, $7)', 'count_' || _state.measure)
                into _state.sliced, _state.crowded
                using _workspace, _week, _days, _state.pending, _state.corrected, _state.sliced, _state.crowded;
            end if;
            update {{ state }} set
                pending = pending - multirange(tstzrange(lower(_week), null)),
                corrected = corrected - multirange(tstzrange(lower(_week), null)),
                sliced = _state.sliced,
                crowded = _state.crowded
            where workspace = _workspace and measure = _state.measure;
        end loop;
        return cardinality(_days);
    end
    $$;
{% endmacro %}
