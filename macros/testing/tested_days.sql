{# Data tests look at the newest `tested_days` days with records, so their cost does not grow with history.

   This gives the select in the call block once for each workspace among those days. The block gets two literals:
   the workspace, which lets Citus pick one worker, and the first of its tested days. #}
{% macro over_tested_workspaces() %}
    {{- config(tags=['stored_records']) -}}
    {%- set select_of = caller -%}
    {%- set newest -%}
        select quote_literal(workspace), quote_literal(to_char(min(day), 'YYYY-MM-DD'))
        from (
            select distinct workspace, {{ tallymark.utc_day('slot') }} as day from {{ source('tallymark_raw', 'changes') }} where isfinite(slot)
            {%- if tallymark.is_distributed() %} and workspace = {{ tallymark.newest_workspace() }}{% endif %}
            order by day desc, workspace asc limit {{ tallymark.get_var('tested_days') }}
        ) as days
        group by workspace
    {%- endset -%}
    {#- No workspace has an empty name: on an empty database the select still runs, and finds nothing. -#}
    {%- set tested = (run_query(newest).rows | list if execute) or [("''", "'infinity'")] -%}
    with
    {%- for workspace, first_day in tested %}
    workspace_{{ loop.index }} as materialized (
        {{ select_of(workspace, first_day ~ '::date') }}
    ){{ ',' if not loop.last }}
    {%- endfor %}
    {% for _ in tested %}
    select * from workspace_{{ loop.index }} {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{# The same a day at a time, because only a filter on one day reaches both sides of the views' joins.
   The block gets the workspace, and reads through `of_tested_day`. #}
{% macro over_tested_days() %}
    {#- A generic test has only the macros that it calls. Calling `tallymark.ref` makes it find our model, not a team's. #}
    {%- set select_of = caller -%}
    {% call(workspace, first_day) tallymark.over_tested_workspaces() %}
        select found.*
        from (
            select distinct {{ tallymark.utc_day('slot') }} as day from {{ tallymark.of_workspace(tallymark.ref('stg_changes'), workspace) }} as changes
            where slot >= {{ tallymark.midnight(first_day) }}
        ) as tested
        cross join lateral (select * from ({{ select_of(workspace) }}) as of_day offset 0) as found
    {% endcall %}
{% endmacro %}


{# As a literal. #}
{% macro newest_workspace() %}
    {% set newest = run_query('select quote_literal(workspace) from tallymark_raw.workspaces order by created_at desc limit 1') %}
    {{ return(newest[0][0] if newest | length else "''") }}
{% endmacro %}


{% macro of_workspace(relation, workspace) -%}
    (select * from {{ relation }} where workspace = {{ workspace }})
{%- endmacro %}


{% macro of_tested_day(relation, workspace) -%}
    (select * from {{ relation }} where workspace = {{ workspace }} and day = tested.day)
{%- endmacro %}
