{# Runs after the seed `worked_rows`: the functions that put questions to the worked workspace. #}
{% macro create_worked_functions() %}
    {% set own = tallymark.engine_schema() %}

    -- Makes a workspace's raw rows those of one stage: 1 the first records, 2 with the reviews, 3 with the late ones.
    create or replace function {{ own }}.load_worked_rows(_workspace text, _stage int, _from_stage int = 0)
    returns void language plpgsql as $$
    declare
        changed record;
    begin
        for changed in
            select raw_table, json_agg(raw_row::json) filter (where _stage between first_stage and last_stage) as rows
            from {{ this.include(database=false) }}
            group by raw_table
            having bool_or((_stage between first_stage and last_stage) <> (_from_stage between first_stage and last_stage))
        loop
            execute format('delete from tallymark_raw.%I where workspace = %L', changed.raw_table, _workspace);
            continue when changed.rows is null;
            execute format(
                'insert into tallymark_raw.%1$I (workspace, %2$s) select %3$L, %2$s from json_populate_recordset(null::tallymark_raw.%1$I, $1)',
                changed.raw_table,
                (select string_agg(distinct quote_ident(name), ', ') from json_array_elements(changed.rows), json_object_keys(value) as name),
                _workspace
            ) using changed.rows;
        end loop;
    end
    $$;

    -- A statement with a question's parameters and thresholds, and without what the service would leave out.
    create or replace function {{ own }}.bind_question(_statement text, _parameters jsonb, _thresholds jsonb)
    returns text language plpgsql as $$
    declare
        name text;
        value jsonb;
    begin
        for name in select distinct split_part(piece, '*/', 1) from string_to_table(_statement, '/*?') with ordinality as pieces (piece, place) where place > 1 loop
            continue when jsonb_strip_nulls(_parameters) ?| string_to_array(name, ' ');
            select string_agg(piece, '' order by place) into _statement
            from string_to_table(_statement, '/*?' || name || '*/') with ordinality as pieces (piece, place) where place % 2 = 1;
        end loop;
        for name, value in select * from jsonb_each(_parameters) loop
            _statement := replace(_statement, '/*:' || name || '*/null', quote_nullable(case jsonb_typeof(value)
                when 'array' then array(select jsonb_array_elements_text(value))::text
                else value #>> '{}'
            end));
        end loop;
        for name, value in select * from jsonb_each(_thresholds) loop
            _statement := regexp_replace(_statement, '/\*=' || name || '\*/[^/]*/\*=\*/', value::text, 'g');
        end loop;
        return _statement;
    end
    $$;

    -- Each question's answer three times over, since the rollups must change none. All that it writes is rolled back.
    create or replace function {{ own }}.answer_worked_questions(_statement text, _file jsonb)
    returns table (place int, reading text, status int, answer json) language plpgsql
    {{ tallymark.planner_clauses() }} set timezone = 'UTC' as $$
    declare
        _workspace constant text := 'worked_' || left(md5(random()::text), 12);
        _twin constant text := _workspace || '_twin';
        _questions constant jsonb := _file -> 'questions';
        _wording_keys bigint[];
    begin
        -- Planning takes far longer than answering, so each question is planned once.
        for _place in 1..jsonb_array_length(_questions) loop
            execute format('prepare %I as ', _workspace || _place) || {{ own }}.bind_question(
                _statement,
                jsonb_build_object('workspace', _workspace, 'now', '2026-03-20T12:00Z', 'today', '2026-03-20')
                || coalesce(_file -> 'always_ask', '{}') || (_questions -> _place - 1 -> 'ask'),
                _questions -> _place - 1 -> 'thresholds'
            );
        end loop;

        set local plan_cache_mode = force_generic_plan;
        if _file ? 'deployment' then
            update tallymark_raw.deployment
            set model_prices = _file #> '{deployment,model_prices}', model_roles = _file #> '{deployment,model_roles}';
            delete from {{ own }}.int_default_prices;
        end if;
        -- A verdict cannot correct a stored least or greatest value, and takes another way for such a measure.
        update {{ own }}.stored_measures set is_correctable = false where measure = _file ->> 'as_if_min_or_max';
        execute {{ own }}.bind_question(coalesce(_file ->> 'set_up', ''), jsonb_build_object('workspace', _workspace), null);
        -- The same records under another name, which no answer may count.
        perform {{ own }}.load_worked_rows(_twin, 3);
        update tallymark_raw.sessions set agent = 'twin', release = 'twin', channel = 'twin' where workspace = _twin;
        perform {{ own }}.load_worked_rows(_workspace, 1);

        foreach reading in array array['partly stale rollups', 'fresh rollups', 'the views'] loop
            if reading = 'the views' then
                delete from {{ own }}.rollup_state where workspace = _workspace;
                perform {{ own }}.load_worked_rows(_twin, 0, 3);
                -- Prices are matched in another way for a model with many calls.
                update tallymark_raw.models set is_common = true where workspace = _workspace;
            elsif _statement like '%rollup\_%' then
                perform {{ own }}.note_changes(_workspace);
                delete from {{ own }}.rollup_state where workspace = _workspace and strpos(_statement, 'rollup_' || measure) = 0;
                loop
                    exit when {{ own }}.refresh_stretch(_workspace, _most => 48) is null;
                end loop;
            end if;

            if reading = 'partly stale rollups' then
                _wording_keys := array(select wording_key from tallymark_raw.wordings where workspace = _workspace);
                perform {{ own }}.correct_rollups(_workspace, _wording_keys, -1);
                perform {{ own }}.load_worked_rows(_workspace, 2, 1);
                perform {{ own }}.correct_rollups(_workspace, _wording_keys, 1);
                perform {{ own }}.load_worked_rows(_workspace, 3, 2);
            end if;

            for _place in 1..jsonb_array_length(_questions) loop
                execute format('execute %I', _workspace || _place) into status, answer;
                place := _place;
                answer := replace(answer::text, _workspace, 'worked');
                -- The database's other workspaces are no part of an answer.
                if _file ? 'lists_workspaces' then
                    answer := json_build_object('workspaces', jsonb_path_query_array(answer::jsonb, '$.workspaces[*] ? (@ == "worked")'));
                end if;
                return next;
            end loop;
        end loop;
        raise sqlstate 'TM001';
    exception when sqlstate 'TM001' then
        for _place in 1..jsonb_array_length(_questions) loop
            execute format('deallocate %I', _workspace || _place);
        end loop;
    end
    $$;

    -- A line for each expected value that is not there. Further fields do no harm, unless none is expected.
    create or replace function {{ own }}.json_differences(path text, expected jsonb, actual jsonb)
    returns setof text language plpgsql immutable as $$
    declare
        types constant text[] := array[jsonb_typeof(expected), jsonb_typeof(actual)];
    begin
        if actual is null then
            return next path || ' is missing';
        elsif expected = actual then
            return;
        elsif types = '{object,object}' and expected <> '{}' then
            return query select {{ own }}.json_differences(concat_ws('.', nullif(path, ''), key), value, actual -> key) from jsonb_each(expected);
        elsif types = '{array,array}' and expected <> '[]' then
            if jsonb_array_length(expected) <> jsonb_array_length(actual) then
                return next format('%s has %s items, not %s', path, jsonb_array_length(actual), jsonb_array_length(expected));
            else
                return query select {{ own }}.json_differences(path || '[' || item || ']', expected -> item, actual -> item)
                from generate_series(0, jsonb_array_length(expected) - 1) as item;
            end if;
        -- The last digits of a floating-point number differ between machines.
        elsif (case when types = '{number,number}' then abs(actual::numeric - expected::numeric) > 1e-11 * abs(expected::numeric) else true end) then
            return next format('%s is %s, not %s', path, left(actual::text, 200), left(expected::text, 200));
        end if;
    end
    $$;

    -- It fails with an error, because dbt shows only an error's message, and that names each value that differs.
    create or replace function {{ own }}.compare_worked_answers(_statement text, _file jsonb) returns setof text language plpgsql as $$
    declare
        lines constant text[] := array(
            select concat(question ->> 'name', ': ', difference, case
                when count(*) < 3 then ' (only from ' || string_agg(reading, ' and ') || ')'
            end)
            from {{ own }}.answer_worked_questions(_statement, _file) as answers
            cross join lateral (select _file -> 'questions' -> place - 1 as question) as questions
            cross join {{ own }}.json_differences(
                '',
                jsonb_build_object('status', coalesce(question -> 'status', '200'), 'answer', question -> 'answer'),
                jsonb_build_object('status', status, 'answer', answer)
            ) as difference
            group by place, question ->> 'name', difference
            order by place, difference
        );
    begin
        if lines <> '{}' then
            raise exception e'The worked workspace gives other answers.\n%',
                array_to_string(lines[:12] || ('and ' || nullif(greatest(cardinality(lines) - 12, 0), 0) || ' more'), e'\n')
                using hint = 'If the change is meant, run `tallymark accept`.';
        end if;
    end
    $$
{% endmacro %}
