{# The window's days, up to the cursor. #}
{% macro newest_days_first() %}
    select
        day,
        first_at,
        least(last_at, {{ param('cursor_at') }}) as last_at,
        {%- for stamp in ['sessions', 'calls', 'verdicts', 'patterns', 'prices'] %}
        {{ stamp }}_stamp{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref('window_days') }}
    where period = 'current' and coalesce(first_at <= {{ param('cursor_at') }}, true)
    order by day desc
{% endmacro %}


{# A page is read with one row too many, which shows whether another page follows. #}
{% macro next_cursor(page, instant, id) -%}
    (
        select encode(convert_to({{ json_instant(instant) }} || ' ' || {{ id }}, 'utf8'), 'hex') from {{ page }}
        where place = {{ param('limit') }} and exists (select from {{ page }} where place > {{ param('limit') }})
    )
{%- endmacro %}


{# The check whose result is the session's outcome: its worst, or under a procedure filter, that procedure's. #}
{% macro stands_for_session() -%}
    (is_rated and coalesce(procedure_id = {{ param('procedure') }}, is_worst))
{%- endmacro %}


{% macro session_columns(session) -%}
    {{ session }}.session_id,
    {{ json_instant(session ~ '.started_at') }} as started_at,
    {{ json_instant(session ~ '.ended_at') }} as ended_at,
    {{ session }}.status,
    {{ session }}.agent,
    {{ json_release(session ~ '.release') }} as release,
    {{ session }}.channel,
    {{ session }}.test,
    {{ session }}.version_id as version,
    {{ session }}.config_hash
{%- endmacro %}
