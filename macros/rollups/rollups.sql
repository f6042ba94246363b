{# Every daily relation: the macro that counts one span of one day, the stamps whose change makes a stored day
   stale, whether it is sliced by what the session filters choose, and further columns that it is searched by. #}
{% macro rollups() %}
    {{ return({
        'daily_sessions': {'count': count_sessions, 'stamps': ['sessions'], 'sliced': true},
        'daily_checks': {'count': count_checks, 'stamps': ['sessions', 'verdicts'], 'sliced': true},
        'daily_rules': {
            'count': count_rules, 'stamps': ['sessions', 'verdicts'], 'sliced': true,
            'searched_by': ['version_id', 'wording_key'],
        },
        'daily_findings': {'count': count_findings, 'stamps': ['sessions', 'verdicts'], 'sliced': true},
        'daily_themes': {'count': count_themes, 'stamps': ['sessions', 'verdicts', 'patterns'], 'sliced': true},
        'daily_session_costs': {'count': count_session_costs, 'stamps': ['sessions', 'calls', 'prices'], 'sliced': true},
        'daily_spend': {'count': count_spend, 'stamps': ['calls', 'prices']},
        'daily_call_sessions': {'count': count_call_sessions, 'stamps': ['calls']},
        'daily_suspect_calls': {'count': count_suspect_calls, 'stamps': ['calls', 'prices']},
        'daily_prompts': {'count': count_prompts, 'stamps': ['calls', 'prices']},
        'daily_call_sizes': {'count': count_call_sizes, 'stamps': ['calls', 'prices']},
    }) }}
{% endmacro %}


{# A sliced rollup stores each day twice: at the level 'slice', by release and all of these, and at the level
   'total', by release alone. #}
{% macro slices() %}
    {{ return(['agent', 'channel', 'test', 'version_id']) }}
{% endmacro %}


{# The filters that a rollup's index serves, with the indexed expression of each. #}
{% macro indexed_filters(name) %}
    {% set indexed = {'agent': "coalesce(agent, '')"} if rollups()[name].sliced else {} %}
    {% do indexed.update({'procedure': 'procedure_id'} if indexed and name != 'daily_sessions' else {}) %}
    {{ return(indexed) }}
{% endmacro %}


{# What a day's stamp for this rollup is now. `day` is a row of int_days. #}
{% macro current_stamp(name, day) -%}
    {% for stamp in rollups()[name].stamps %}{{ day }}.{{ stamp }}_stamp{{ " || ' ' || " if not loop.last }}{% endfor %}
{%- endmacro %}


{# The stamp that each stored day was counted under. It is in a row of its own, which has no level. #}
{% macro stored_stamps(relation, workspace) -%}
    (select workspace, day, stamp from {{ relation }} where workspace = {{ workspace }} and level is null)
{%- endmacro %}


{# One day's counts between span.first_at and span.last_at, to be joined laterally to a relation named `span`.
   `by` lists the slices to keep; with 'levels' it gives both levels, for storing.

   The counting macro gets: `where`, its filter; `columns`, to begin its select with; `group_by`, to begin
   its grouping with; `slices`, the columns that those two need; and `workspace`. #}
{% macro count_span(name, workspace, by=[], filters=[], where='true') %}
    {%- set rollup = rollups()[name] -%}
    {%- set kept = ['release'] + (slices() if by == 'levels' else by) -%}
    {%- set columns -%}
        {%- if by == 'levels' and rollup.sliced -%}
            case when grouping(agent) = 0 then 'slice' else 'total' end as level
        {%- else -%}
            'total'::text as level
        {%- endif -%}
        {%- for column in (['release'] + slices() if rollup.sliced else []) -%}
            , {{ column if column in kept else 'null::text collate "C" as ' ~ column }}
        {%- endfor -%}
    {%- endset -%}
    {%- set time = 'started_at' if rollup.sliced else 'called_at' -%}
    {%- set condition -%}
        workspace = {{ workspace }} and day = span.day and {{ where }}
        {%- if filters %} and {{ matches(filters) }}{% endif %}
        {#- Not `between`, of which the planner expects so few rows that it sorts where it should hash. #}
        and {{ time }} >= span.first_at and {{ time }} <= any(array[span.last_at])
    {%- endset -%}
    {{ rollup.count({
        'workspace': workspace,
        'where': condition,
        'columns': columns,
        'slices': kept | join(', '),
        'group_by': 'release, rollup((' ~ slices() | join(', ') ~ '))' if by == 'levels' else kept | join(', '),
    }) }}
{% endmacro %}
