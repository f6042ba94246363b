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


{# Joins each row's session as `sessions`, by its key. Where none of its columns is used, it is not looked up. #}
{% macro left_join_session(rows) -%}
    left join lateral (
        select distinct on (found.session_id) * from {{ ref('tallymark', 'stg_sessions') }} as found
        where found.workspace = {{ rows }}.workspace and found.session_id = {{ rows }}.session_id
    ) as sessions on {{ rows }}.session_id = sessions.session_id
{%- endmacro %}


{# For `partition by`: one session. A filter on any of these columns is applied before the window function. #}
{% macro one_session() -%}
    workspace, day, started_at, session_id, {{ tallymark.dimension_names() | join(', ') }}
{%- endmacro %}


{# After `as` in a `with`: a step that is worked out once, and whole, before it is used. #}
{% macro computed_first() -%}
    materialized
{%- endmacro %}


{# After `as` in a `with`: a step that is used twice, and that a reader's filters should still reach. #}
{% macro filtered_first() -%}
    not materialized
{%- endmacro %}


{# True if a text is one of those that a select gives. Unlike a join, this reaches into a view before it groups. #}
{% macro is_among(column, select) -%}
    (select jsonb_object_agg(value, true) from ({{ select }}) as among (value)) ? {{ column }}
{%- endmacro %}


{# For `group by`: groups by hashing, where the planner expects few rows and would sort. This type has no order. #}
{% macro by_hashing() -%}
    '0'::xid
{%- endmacro %}
