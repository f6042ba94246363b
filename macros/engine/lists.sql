{# The pieces of the window, up to the cursor, in which a measure may have a row that meets `where`: newest first, as
   `day`, `first_at` and `end_at`. `where` may also ask that one of `columns` is above zero. #}
{% macro newest_first(name, by=[], where='true', columns=[]) %}
    select pieces.*
    from (
        {#- Each step back is longer, so a page that fills early costs little. #}
        select asked * tstzrange(upper(asked) - until, upper(asked) - since) as during
        from (
            select tstzrange({{ tallymark.requested('first_at') }}, {{ tallymark.requested('last_at') }} + interval '1 microsecond')
                * tstzrange(null, {{ tallymark.param('cursor_at') }} + interval '1 microsecond') as asked
        ) as request
        cross join unnest('{0,30m,4h,24h,192h,1536h}'::interval[], '{30m,4h,24h,192h,1536h,9000h}'::interval[]) as back (since, until)
        where not isempty(asked)
        offset 0
    ) as steps
    cross join lateral (
        select day, greatest(lower(during), {{ tallymark.midnight('day') }}) as first_at,
            least(upper(during), {{ tallymark.midnight('(day + 1)') }}) as end_at
        from (
            select unnest(range_agg(during)) as during from (
                {{ tallymark.measured(
                    name, by, where, "(select 'current' as period, null::date as bucket, steps.during)", columns=columns, each='slot'
                ) }}
            ) as slots
        ) as ranges
        cross join {{ tallymark.utc_days_of('during') }} as days
        order by first_at desc
    ) as pieces
{% endmacro %}


{# The request's newest records that meet the condition in the call block, if there is one. `pieces` is a select from
   `newest_first`, or a model of one, and none of them is read once there are enough. #}
{% macro newest_in_request(model, most, pieces, time='started_at') %}
    select found.*
    from {{ '(' ~ pieces ~ ')' if pieces is string else pieces }} as piece
    cross join lateral (
        select * from {{ tallymark.in_workspace(model) }} as records
        where {{ tallymark.in_piece(time) }} and {{ tallymark.in_scope() }} and {{ caller() if caller else 'true' }}
        order by {{ time }} desc, {{ tallymark.records_timed_by(time).id }} desc
        limit {{ most }}
    ) as found
    limit {{ most }}
{% endmacro %}


{# A measure's rows at the instants of the first `most` that meet `where` in the request's `order`, the oldest first among
   equals. `figures` gives the column for each name that the order can have, and the measure's `last_at` is its time. #}
{% macro first_in_order(name, figures, most, where) %}
    {%- set records = tallymark.measured(name, where=where, columns=['last_at'], each='record', first={'figures': figures, 'most': most}) %}
    {%- set instants %}(
        select range_agg(tstzrange(last_at, last_at + interval '1 microsecond'))
        from (select last_at from ({{ records }}) as records order by {{ tallymark.in_asked_order('figure') }}, last_at limit {{ most }}) as first
    ){% endset %}
    {{ tallymark.rows_during(tallymark.in_workspace(name), tallymark.describe_measure(name).time if execute, instants) }}
{% endmacro %}


{% macro asked_figure(figures, spelled='{}::numeric') -%}
    case ltrim({{ tallymark.param('order') }}, '-'){% for name, column in figures.items() %} when '{{ name }}' then {{ spelled.format(column) }}{% endfor %} end
{%- endmacro %}


{# For the condition of `newest_in_request`: true of a session that has a row in `model` which meets the condition in this call block. #}
{% macro session_has(model, alias) -%}
    (session_id in (
        select session_id from {{ tallymark.in_workspace(model) }} as {{ alias }}
        where {{ tallymark.in_piece('started_at') }} and {{ tallymark.in_scope() }} and {{ caller() }}
    ))
{%- endmacro %}


{# True of a row in the piece that is being read. #}
{% macro in_piece(time) -%}
    day = piece.day and {{ time }} >= piece.first_at and {{ time }} < piece.end_at
{%- endmacro %}


{# True of the rows after the cursor, in a list that runs from the newest back. #}
{% macro is_after_cursor(instant, id) -%}
    coalesce(({{ instant }}, {{ id }}) < ({{ tallymark.param('cursor_at') }}, {{ tallymark.param('cursor_id') }}), true)
{%- endmacro %}


{# A page is read with one row too many, which shows whether another page follows. #}
{% macro next_cursor(page, instant, id) -%}
    (
        select encode(convert_to({{ tallymark.json_instant(instant) }} || ' ' || {{ id }}, 'utf8'), 'hex') from {{ page }}
        where (select count(*) from {{ page }}) > {{ tallymark.param('limit') }}
        order by {{ instant }}, {{ id }} limit 1 offset 1
    )
{%- endmacro %}


{# A search whose total the measures cannot give is counted up to this many, which is also the longest page. #}
{% macro most_counted() %}
    {{ return(tallymark.marked('most_counted', 1000)) }}
{% endmacro %}
