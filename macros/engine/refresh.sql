{# A row per stored measure of a workspace. What is stored is right but for the measure's `pending` times, and those
   that the change log has marked since it was last looked at. #}
{% macro stale_times(workspace, changes, basis, ignored_topics="'{}'::text[]") -%}
    select
        state.measure,
        case when state.basis = {{ basis }} then state.pending + coalesce((
            select range_agg(case when isfinite(slot) then tstzrange(slot, slot + interval '15 minutes') else '(,)' end)
            from {{ changes }} as changes
            where changes.workspace = {{ workspace }} and changes.sequence > state.sequence
                and changes.topic = any(state.topics) and changes.topic <> all({{ ignored_topics }})
        ), '{}') else '{(,)}' end as stale
    from {{ tallymark.engine_relation('rollup_state') }} as state
    where state.workspace = {{ workspace }}
{%- endmacro %}


{# What a measure was stored under, beside its records. A workspace that is deleted and sent again is a new one. #}
{% macro rollup_basis(created_at, deployment) -%}
    concat_ws(' ', extract(epoch from {{ created_at }}), case
        when 'deployment' = any(state.topics) then (select md5(model_prices::text) from {{ deployment }})
    end)
{%- endmacro %}


{# Until the commit. A stretch is packed without it, so that no write waits for that. #}
{% macro lock_rollup_state() -%}
    perform pg_advisory_xact_lock(hashtext('{{ tallymark.own_schema() }}'), hashtext(_workspace))
{%- endmacro %}


{% macro refresh_functions() %}
    {% set own = tallymark.engine_schema() %}
    {% set basis = tallymark.rollup_basis('_created_at', 'tallymark_raw.deployment') %}
    {# Moves the change log's news into each measure's pending times. #}
    create or replace function {{ own }}.note_changes(_workspace text, _are_corrected boolean = false) returns void language plpgsql as $$
    declare
        _created_at timestamptz;
        _sequence bigint;
        _measure record;
        _stale tstzmultirange;
    begin
        {{ tallymark.lock_rollup_state() }};
        -- Read before the log, so that a write in between is noted now and again, and never missed.
        select created_at, last_sequence into _created_at, _sequence from tallymark_raw.workspaces where workspace = _workspace;
        for _measure in select * from {{ own }}.stored_measures where _sequence is not null loop
            select stale into _stale from ({{ tallymark.stale_times(
                '_workspace', 'tallymark_raw.changes', basis, "case when _are_corrected then _measure.review_topics else '{}' end"
            ) }}) as states where measure = _measure.measure;
            insert into {{ own }}.rollup_state
            select _workspace, _measure.measure, _measure.time, state.topics, {{ basis }}, _sequence, coalesce(_stale, '{(,)}')
            from (select _measure.topics) as state
            on conflict (workspace, measure) do update
            set basis = excluded.basis, sequence = excluded.sequence, pending = excluded.pending;
        end loop;
    end
    $$;

    {# The longest stretch around an instant with at most so many sessions or calls. One that is still being written to
       is packed again and again, so it holds few, until `grows_at`. #}
    create or replace function {{ own }}.choose_stretch(
        _workspace text, _time text, _at timestamptz, _newest timestamptz, _most int, out during tstzrange, out grows_at timestamptz
    ) language plpgsql as $$
    declare
        _longer tstzrange;
        _records int;
    begin
        for _power in 0..15 loop
            _longer := {{ tallymark.slot_range(tallymark.slot_of('_at') ~ ' >> _power << _power', '(1 << _power)') }};
            select count(*) into _records from (
                {%- for table, time in [('sessions', 'started_at'), ('model_calls', 'called_at')] %}
                select from ({{ tallymark.rows_during(tallymark.of_workspace('tallymark_raw.' ~ table, '_workspace'), time, 'multirange(_longer)') }}) as found
                where _time = '{{ time }}' {{ 'union all' if loop.first }}
                {%- endfor %}
                limit _most + 1
            ) as counted;
            if _power > 0 and _records > (case when upper(_longer) > _newest then _most / 32 else _most end) then
                grows_at := case when _records <= _most then upper(_longer) end;
                return;
            end if;
            during := _longer;
        end loop;
    end
    $$;

    {# Packs the newest stretch that needs it. Returns the stale days in it; null if no stretch is left. #}
    create or replace function {{ own }}.refresh_stretch(_workspace text, _most int = 160000) returns date[] language plpgsql as $$
    declare
        _sequence constant bigint := (select max(sequence) from {{ own }}.rollup_state where workspace = _workspace);
        _newest constant timestamptz := (select least(max(slot), now()) from tallymark_raw.changes where workspace = _workspace);
        _due record;
        _chosen record;
        _stretch bigint;
        _replaced bigint[];
        _emptied tstzmultirange;
        _table text;
    begin
        with kinds as (
            select time, array_agg(measure) as measures, range_agg(pending) as stale
            from {{ own }}.rollup_state where workspace = _workspace group by time
        )
        select * into _due from kinds cross join lateral (
            -- The log has a slot wherever there are, or were, records.
            select true as is_stale, (
                select max(slot) from tallymark_raw.changes
                where workspace = _workspace and slot >= coalesce(lower(times), '0001-01-01') and slot < coalesce(upper(times), 'infinity')
            ) as at
            from unnest(stale) as times
            union all
            select false, lower(extent) from {{ own }}.rollup_stretches as stretches
            where workspace = _workspace and stretches.time = kinds.time and not is_correction
                and (repack_at <= _newest or extent && stale)
        ) as due
        where at is not null
        order by is_stale desc, at desc
        limit 1;
        if not found then
            {{ tallymark.lock_rollup_state() }};
            update {{ own }}.rollup_state set pending = '{}' where workspace = _workspace and sequence = _sequence and pending <> '{}';
            return null;
        end if;

        _chosen := {{ own }}.choose_stretch(_workspace, _due.time, _due.at, _newest, _most);
        _stretch := {{ own }}.store_stretch(_workspace, _due.time, _due.measures, multirange(_chosen.during), multirange(_chosen.during), 1);

        {{ tallymark.lock_rollup_state() }};
        -- A verdict came meanwhile, or the workspace went. What was packed may be from before or after that.
        if _sequence is distinct from (select max(sequence) from {{ own }}.rollup_state where workspace = _workspace) then
            raise sqlstate 'TM002';
        end if;
        update {{ own }}.rollup_stretches set repack_at = _chosen.grows_at where workspace = _workspace and stretch = _stretch;
        select coalesce(range_agg(during), '{}') + multirange(_chosen.during) into _emptied from {{ own }}.rollup_stretches
        where workspace = _workspace and time = _due.time and during && _chosen.during and not is_correction;
        update {{ own }}.rollup_state set pending = pending + _emptied - multirange(_chosen.during)
        where workspace = _workspace and time = _due.time;
        update {{ own }}.rollup_stretches set during = during - _emptied
        where workspace = _workspace and time = _due.time and during && _emptied and stretch is distinct from _stretch;
        _replaced := array(select stretch from {{ own }}.rollup_stretches where workspace = _workspace and isempty(during));
        foreach _table in array _due.measures || '{stretches,labels,bitmaps}' loop
            execute format('delete from {{ own }}.%I where workspace = %L and stretch = any(%L)', 'rollup_' || _table, _workspace, _replaced);
        end loop;
        return array(
            select distinct {{ tallymark.utc_day('slot') }} from tallymark_raw.changes
            where workspace = _workspace and slot >= lower(_chosen.during) and slot < upper(_chosen.during) and slot <@ _due.stale
        );
    exception when sqlstate 'TM002' then
        return '{}';
    end
    $$;
{% endmacro %}


{# `dbt run-operation refresh_rollups` fills this schema's rollups, as the service does for the live build. #}
{% macro refresh_rollups() %}
    {% call statement() %}
        do $$
        declare
            name text;
        begin
            for name in select workspace from tallymark_raw.workspaces loop
                perform {{ tallymark.engine_relation('note_changes') }}(name);
                loop exit when {{ tallymark.engine_relation('refresh_stretch') }}(name) is null; end loop;
            end loop;
        end
        $$;
        commit
    {% endcall %}
{% endmacro %}
