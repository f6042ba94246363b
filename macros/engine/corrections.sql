{# A verdict, theme or link bears on findings all through history, but on few sessions. So its write stores just those
   sessions twice more: as they were, to be taken away, and as they are. The next refresh packs their stretches again,
   which removes both. The models marked `bears_on_findings` say which wordings a write has changed. #}
{% macro correction_functions() %}
    {% set own = tallymark.engine_schema() %}
    {# Each wording's rows in the marked models, to be compared before and after a write. #}
    create or replace function {{ own }}.wording_states(_workspace text) returns table (wording_key bigint, state text) language plpgsql as $$
    begin
        {%- for lookup in graph.nodes.values() | selectattr('config.meta.bears_on_findings') %}
        return query select looked_up.wording_key, '{{ lookup.name }}' || looked_up::text
        from {{ own }}.{{ adapter.quote(lookup.alias) }} as looked_up
        where looked_up.workspace = _workspace;
        {%- endfor %}
    end
    $$;

    {# Called with the sign -1 before the write, and 1 after it. False, with nothing done, if the wordings have so
       many findings that the write would take too long. #}
    create or replace function {{ own }}.correct_rollups(_workspace text, _wording_keys bigint[], _sign int) returns boolean language plpgsql as $$
    declare
        _instants constant timestamptz[] := array(
            select started_at from tallymark_raw.findings
            where workspace = _workspace and wording_key = any(_wording_keys) limit 50000
        );
        _times constant tstzmultirange := (
            select range_agg(tstzrange(instant, instant + interval '1 microsecond')) from unnest(_instants) as instant
        );
        _reviewed text[];
        _corrected text[];
        _parts tstzmultirange[];
        _during tstzmultirange;
        _stretch bigint;
    begin
        if cardinality(_instants) = 50000 then
            return false;
        end if;
        select array_agg(measure), coalesce(array_agg(measure) filter (where is_correctable and time = 'started_at'), '{}')
        into _reviewed, _corrected from {{ own }}.stored_measures where review_topics <> '{}';
        _corrected := array(select measure from {{ own }}.rollup_state where workspace = _workspace and measure = any(_corrected));
        -- A least or greatest value cannot be taken away, so such a measure is read from its view at those times.
        update {{ own }}.rollup_state set pending = pending + case time when 'called_at' then '{(,)}' else (
            select range_agg({{ tallymark.slot_range(tallymark.slot_of('instant')) }}) from unnest(_instants) as instant
        ) end
        where workspace = _workspace and measure = any(_reviewed) and measure <> all(_corrected) and _times is not null;

        update {{ own }}.rollup_stretches set repack_at = '-infinity'
        where workspace = _workspace and time = 'started_at' and during && _times and not is_correction;
        _parts := array(
            select range_agg(during) from {{ own }}.rollup_stretches
            where workspace = _workspace and time = 'started_at' and during && _times and not is_correction
            group by {{ tallymark.slot_of('lower(during)') }} >> 15
        );
        foreach _during in array _parts loop
            _stretch := {{ own }}.store_stretch(_workspace, 'started_at', _corrected, _times * _during, _during, _sign);
            update {{ own }}.rollup_stretches set is_correction = true where workspace = _workspace and stretch = _stretch;
        end loop;
        if _sign > 0 then
            perform {{ own }}.note_changes(_workspace, _are_corrected => true);
        end if;
        return true;
    end
    $$;
{% endmacro %}
