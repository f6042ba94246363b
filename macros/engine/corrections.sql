{# A verdict, theme or link bears on findings all through history, but on few sessions. So the service measures just
   those sessions before and after the write, and stores the difference, where counting every day again would take
   minutes. The models marked `bears_on_findings` say which wordings a write has changed. #}

{# correct_NAME is called with the sign -1 before the write, and with 1 after it. #}
{% macro create_correcting(measure) %}
    {%- set signed = 'pg_temp.signed_' ~ measure.name -%}
    {%- set record = ['workspace', measure.time, 'attributes'] + measure.dimensions + measure.key_columns -%}
    {%- set sums = measure.aggregates.items() | selectattr('1.function', 'eq', 'sum') | map('first') | list -%}
    {%- set rows -%}
        select
            session_id, {{ record | join(', ') }}
            {%- for name in measure.aggregates %}, {{ '_sign * ' if name in sums }}{{ name }} as {{ name }}{% endfor %}
        from {{ this.include(database=false) }}
        where workspace = _workspace and session_id = any(_session_ids)
    {%- endset -%}
    {%- set differences -%}
        (
            select {{ record | join(', ') }}, {{ tallymark.aggregated(measure, narrow=true) }}
            from (select * from {{ signed }} union all {{ rows }}) as both_states
            group by session_id, {{ record | join(', ') }}
            having {% for name in sums %}sum({{ name }}) <> 0{{ ' or ' if not loop.last }}{% endfor %}
        )
    {%- endset -%}
    create or replace function {{ tallymark.engine_relation('correct_' ~ measure.name) }}(
        _workspace text, _zone text, _session_ids text[], _sign int, out _corrected tstzmultirange
    ) language plpgsql as $$
    begin
        if _sign < 0 then
            create table {{ signed }} as {{ rows }};
            return;
        end if;
        with stored as (
            insert into {{ measure.rollup }} ({{ tallymark.stored_columns(measure) }})
            {{ tallymark.as_corrections(measure, differences) }}
            returning {{ tallymark.engine_relation('span_start') }}({{ measure.time }}, 10080, _zone) as week
        )
        select coalesce(range_agg(tstzrange(week, {{ tallymark.engine_relation('span_start') }}(week, 10080, _zone, 1))), '{}')
        into _corrected
        from (select distinct week from stored) as weeks;
        drop table {{ signed }};
    end
    $$
{% endmacro %}


{% macro create_correction_functions() %}
    {%- set lookups = graph.nodes.values() | selectattr('config.meta.bears_on_findings') | list if execute else [] -%}

    {# Each wording's rows in the marked models, to be compared before and after a write. #}
    create or replace function {{ tallymark.engine_relation('wording_states') }}(_workspace text)
    returns table (wording_key bigint, state text) language plpgsql as $$
    begin
        {%- for lookup in lookups %}
        return query select looked_up.wording_key, '{{ lookup.name }}' || looked_up::text
        from {{ api.Relation.create(schema=lookup.schema, identifier=lookup.alias) }} as looked_up
        where looked_up.workspace = _workspace;
        {%- endfor %}
    end
    $$;

    {# False, with nothing done, if the wordings have so many findings that counting again is the quicker way. #}
    create or replace function {{ tallymark.engine_relation('correct_rollups') }}(_workspace text, _wording_keys bigint[], _sign int)
    returns boolean language plpgsql as $$
    declare
        most constant int := 100000;
        session_ids constant text[] := array(
            select distinct session_id from (
                select session_id from tallymark_raw.findings
                where workspace = _workspace and wording_key = any(_wording_keys) limit most
            ) as looked_up
        );
        state record;
        weeks tstzmultirange;
    begin
        if cardinality(session_ids) >= most / 2 then
            return false;
        end if;
        for state in
            select * from {{ tallymark.engine_relation('rollup_state') }} inner join {{ tallymark.engine_relation('stored_measures') }} using (measure)
            where workspace = _workspace and correctable_topics <> '{}' and session_ids <> '{}' and pending <> '{(,)}'
        loop
            execute format('select {{ tallymark.engine_relation('%I') }}($1, $2, $3, $4)', 'correct_' || state.measure)
            into weeks using _workspace, state.zone, session_ids, _sign;
            update {{ tallymark.engine_relation('rollup_state') }} set corrected = corrected + coalesce(weeks, '{}')
            where workspace = _workspace and measure = state.measure;
        end loop;
        if _sign > 0 then
            perform {{ tallymark.engine_relation('note_changes') }}(_workspace, _are_corrected => true);
        end if;
        return true;
    end
    $$;
{% endmacro %}
