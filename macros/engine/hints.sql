{# The service turns nested loops, merge joins and sequential scans off, so that a plan follows from the SQL and not
   from statistics: a join reads both of its sides whole. These macros ask for anything else. #}

{# For `cross join` or `left join`: the select in the call block, run for each row so far through an index. #}
{% macro for_each_row() -%}
    lateral ({{ caller() }} offset 0)
{%- endmacro %}


{# For `cross join`: columns that are worked out once a row, however often they are used afterwards. #}
{% macro once(columns) -%}
    lateral (select {{ columns }} offset 0)
{%- endmacro %}


{# Joins each call's session as `sessions`, by its key. The `on` shows the planner that there is at most one, so it is not
   looked up where unused. It names no column that the select does, or PostgreSQL 15 empties a cache for every row. #}
{% macro left_join_session(calls) -%}
    left join lateral (
        select distinct on (is_missing) *, false as is_missing from {{ ref('tallymark', 'stg_sessions') }} as found
        where found.workspace = {{ calls }}.workspace and found.session_id = {{ calls }}.session_id
    ) as sessions on sessions.is_missing = ({{ calls }}.day is null)
{%- endmacro %}


{# For `partition by`: one session. A filter on any of these columns is applied before the window function. #}
{% macro one_session() -%}
    workspace, day, started_at, session_id, {{ tallymark.dimension_names() | join(', ') }}
{%- endmacro %}


{# True if a text is one of those that a select gives. Unlike a join, this reaches into a view before it groups. #}
{% macro is_among(column, select) -%}
    (select jsonb_object_agg(value, true) from ({{ select }}) as among (value)) ? {{ column }}
{%- endmacro %}


{# For `group by`: groups by hashing, where the planner expects few rows and would sort. This type has no order. #}
{% macro by_hashing() -%}
    '0'::xid
{%- endmacro %}
