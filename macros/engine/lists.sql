{# The times in the window at which a measure may have a row that meets `where`, as a multirange. It is all that a
   list needs to read. #}
{% macro times_with(name, by=[], where='true') -%}
    {%- set rows = tallymark.measured(name, by, where, longest=1440, only_times=true) -%}
    coalesce((
        select range_agg(tstzrange(starts_at, starts_at + make_interval(mins => minutes + 60), '[]'))
        from (select distinct starts_at, minutes from ({{ rows }}) as measured) as times
    ), '{}')
{%- endmacro %}


{# The parts of the window that lie in `times` and not after the cursor: in pieces of a UTC day or less, newest first.
   A select that joins to this with no order of its own stops reading as soon as its page is full. #}
{% macro newest_first(times) %}
    select days.day, pieces.*
    from (
        select days.day, lower(part.during) as first_at, upper(part.during) as end_at
        from
            unnest({{ times }} * multirange(
                tstzrange({{ tallymark.requested('first_at') }}, {{ tallymark.requested('last_at') }} + interval '1 microsecond')
                * tstzrange(null, {{ tallymark.param('cursor_at') }} + interval '1 microsecond')
            )) as stretch,
            {{ tallymark.utc_days_of('stretch') }}
        order by first_at desc
    ) as days
    {#- A piece is read whole, so a day begins with short ones. #}
    cross join lateral (
        select greatest(days.first_at, days.end_at - until) as first_at, days.end_at - since as end_at
        from (values (interval '0', interval '15 minutes'), ('15 minutes', '3 hours'), ('3 hours', '24 hours')) as back (since, until)
        where days.end_at - since > days.first_at
        offset 0
    ) as pieces
{% endmacro %}


{# A sample of the request's records: the newest, without reading the rest. #}
{% macro newest_in_request(model, column, most, time='started_at') %}
    select piece.{{ column }}
    from ({{ tallymark.newest_first("'{(,)}'::tstzmultirange") }}) as days
    cross join lateral (
        select {{ column }} from {{ tallymark.in_workspace(model) }} as records
        where day = days.day and {{ tallymark.between_instants(time, 'days.first_at', 'days.end_at') }} and {{ tallymark.in_scope() }}
        order by {{ time }} desc, {{ 'session_id' if time == 'started_at' else 'call_id' }} desc
        limit {{ most }}
    ) as piece
    limit {{ most }}
{% endmacro %}


{# True of the rows after the cursor, in a list that runs from the newest back. #}
{% macro is_after_cursor(instant, id) -%}
    coalesce(({{ instant }}, {{ id }}) < ({{ tallymark.param('cursor_at') }}, {{ tallymark.param('cursor_id') }}), true)
{%- endmacro %}


{# A page is read with one row too many, which shows whether another page follows. #}
{% macro next_cursor(page, instant, id) -%}
    (
        select encode(convert_to({{ tallymark.json_instant(instant) }} || ' ' || {{ id }}, 'utf8'), 'hex') from {{ page }}
        where place = {{ tallymark.param('limit') }} and exists (select from {{ page }} where place > {{ tallymark.param('limit') }})
    )
{%- endmacro %}


{# A search whose total the measures cannot give is counted up to this many, which is also the longest page. #}
{% macro most_counted() %}
    {{ return(tallymark.marked('most_counted', 1000)) }}
{% endmacro %}
