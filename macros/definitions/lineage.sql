{# A function, because Citus refuses a recursive query in a view. It follows each link once, from the first rules on. #}
{% macro create_first_rule() %}
    create or replace function {{ tallymark.engine_relation('first_rules') }}(rule_ids text[], previous_rule_ids text[])
    returns jsonb language plpgsql immutable strict parallel safe as $$
    declare
        next_rules constant jsonb := (
            select jsonb_object_agg(previous_rule_id, next_ids) from (
                select previous_rule_id, jsonb_agg(rule_id) as next_ids
                from unnest(rule_ids, previous_rule_ids) as links (rule_id, previous_rule_id)
                group by previous_rule_id
            ) as grouped
        );
    begin
        return (
            with recursive descent (rule_id, first_id) as (
                select id, id from (select unnest(previous_rule_ids) except select unnest(rule_ids)) as firsts (id)
                union all
                select jsonb_array_elements_text(next_rules -> rule_id), first_id from descent
            )

            select jsonb_object_agg(rule_id, first_id) from descent where rule_id <> first_id
        );
    end
    $$;
{% endmacro %}


{# A model's rows with lineage_id added. A rule that no link names is its own lineage. #}
{% macro with_lineage(model) -%}
    select
        rules.*,
        coalesce(lineages.lineage_id, rules.rule_id) as lineage_id
    from {{ ref(model) }} as rules
    left join {{ ref('tallymark', 'int_lineages') }} as lineages using (workspace, procedure_id, rule_id)
{%- endmacro %}


{# Each row of a relation of lineages, once for every wording_key in its lineage. #}
{% macro for_each_wording(lineages) -%}
    select
        chosen.*,
        wordings.wording_key
    from {{ lineages }} as chosen
    left join (
        select workspace, procedure_id, lineage_id, array_agg(rule_id) as rule_ids
        from {{ ref('tallymark', 'int_lineages') }}
        group by workspace, procedure_id, lineage_id
    ) as rewordings using (workspace, procedure_id, lineage_id)
    cross join lateral (select unnest(rewordings.rule_ids || chosen.lineage_id) as rule_id) as ids
    cross join {% call tallymark.for_each_row() %}
        select wording_key from {{ ref('tallymark', 'stg_wordings') }} as wordings
        where wordings.workspace = chosen.workspace and wordings.procedure_id = chosen.procedure_id and wordings.rule_id = ids.rule_id
    {% endcall %} as wordings
{%- endmacro %}


{# The rows of a relation with a wording_key, in the request's workspace, with its procedure_id and lineage_id added. #}
{% macro with_wording(rows) -%}
    select
        keyed.*,
        wordings.procedure_id,
        wordings.rule_id,
        wordings.text as sent_text,
        coalesce(lineages.lineage_id, wordings.rule_id) as lineage_id
    from {{ rows }} as keyed
    cross join {% call tallymark.for_each_row() %}
        select procedure_id, rule_id, text from {{ tallymark.in_workspace(ref('tallymark', 'stg_wordings')) }} as wordings
        where wordings.wording_key = keyed.wording_key
    {% endcall %} as wordings
    left join {{ ref('tallymark', 'linked_rules') }} as lineages using (procedure_id, rule_id)
{%- endmacro %}


{# A row per lineage among some rows of `current_wordings`, as the newest session that ran it had it, with its rule_order. #}
{% macro as_last_run(wordings) -%}
    with newest as materialized (
        select distinct on (procedure_id, lineage_id) *
        from {{ wordings }} as worded
        cross join {% call tallymark.for_each_row() %}
            select workspace, release, last_at, last_session_id from {{ tallymark.in_workspace('stg_wording_runs') }} as runs
            where runs.wording_key = worded.wording_key
            order by last_at desc, last_session_id desc limit 1
        {% endcall %} as last_run
        order by procedure_id, lineage_id, last_at desc, last_session_id desc, rule_id
    )

    select
        procedure_id, lineage_id, rule_id, {{ tallymark.wording_text('newest', 'sent_text') }} as text, kind, index,
        row_number() over (order by procedure_id, array_position(array['step', 'never', 'warning'], kind), index, lineage_id) as rule_order
    from newest
    cross join {% call tallymark.for_each_row() %}
        select {{ tallymark.result_of_wording('checks', 'newest.wording_key') }} from {{ tallymark.in_workspace('stg_checks') }} as checks
        where checks.session_id = newest.last_session_id and checks.procedure_id = newest.procedure_id
    {% endcall %} as result
    cross join lateral (select {{ tallymark.rule_kind('result.status') }} as kind) as kinds
{%- endmacro %}


{# A wording's text: as sent, else as the run's release published it, else as last published, else the rule's id. #}
{% macro wording_text(run, sent_text) -%}
    coalesce({{ run }}.{{ sent_text }}, (
        select published.text from {{ ref('tallymark', 'stg_published_wordings') }} as published
        where published.workspace = {{ run }}.workspace and published.rule_id = {{ run }}.rule_id
            and published.procedure_id = {{ run }}.procedure_id and published.text is not null
        order by
            case when count(*) over () > 1 then {{ run }}.release = any(published.releases) end is true desc,
            published.last_sequence desc
        limit 1
    ), {{ run }}.rule_id)
{%- endmacro %}
