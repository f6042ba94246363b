{# The first instant of a date in a time zone. Where the clocks pass midnight twice, PostgreSQL takes the second. #}
{% macro day_start(date, zone) -%}
    least(
        ({{ date }})::timestamp at time zone {{ zone }},
        (({{ date }}) - interval '1 microsecond') at time zone {{ zone }} + interval '1 microsecond'
    )
{%- endmacro %}


{% macro local_date(instant, zone) -%}
    (({{ instant }}) at time zone {{ zone }})::date
{%- endmacro %}


{# The window cut into days, weeks or months of the request's zone, as periods for `summed`. #}
{% macro window_by(unit) -%}
    select
        'current' as period,
        first_day::date as bucket,
        tstzrange(request.first_at, request.last_at + interval '1 microsecond') * tstzrange(
            {{ tallymark.day_start('first_day', 'request.zone') }}, {{ tallymark.day_start('first_day + buckets.length', 'request.zone') }}
        ) as during
    from {{ ref('tallymark', 'request') }} as request
    cross join {{ tallymark.once(unit ~ " as unit, ('1 ' || " ~ unit ~ ')::interval as length') }} as buckets
    {#- Through an array, of which the planner expects ten rows and not a thousand. #}
    cross join unnest(array(select generate_series(
        date_trunc(buckets.unit, request.first_at at time zone request.zone),
        request.last_at at time zone request.zone,
        buckets.length
    ))) as first_day
{%- endmacro %}


{# The rows of a relation that lie in a multirange of times. The raw tables are indexed by UTC day, then by time. #}
{% macro rows_during(relation, time, times) -%}
    select found.*
    from (select unnest({{ times }}) as during offset 0) as ranges
    cross join {{ tallymark.utc_days_of('ranges.during') }} as days
    cross join lateral (
        select * from {{ relation }} as records
        where day = days.day and {{ time }} >= lower(ranges.during) and {{ time }} < upper(ranges.during)
        offset 0
    ) as found
{%- endmacro %}


{% macro utc_days_of(range) -%}
    {%- set first_day = tallymark.utc_day('lower(' ~ range ~ ')') -%}
    lateral (
        select {{ first_day }} + generate_series(0, {{ tallymark.utc_day('(upper(' ~ range ~ ") - interval '1 microsecond')") }} - {{ first_day }}) as day
    )
{%- endmacro %}


{# A slot is a quarter of an hour, numbered from 1970. Every zone's midnight is the start of one. #}
{% macro slot_of(instant) -%}
    floor(date_part('epoch', {{ instant }}) / 900)::int
{%- endmacro %}


{% macro slot_range(first_slot, slots=1) -%}
    tstzrange(to_timestamp(900::float8 * ({{ first_slot }})), to_timestamp(900::float8 * (({{ first_slot }}) + {{ slots }})))
{%- endmacro %}


{# A stretch is a power of two of slots, up to 2^15 (341 days), so a slot's place in it fits a smallint. #}
{% macro short_slot(instant) -%}
    ({{ tallymark.slot_of(instant) }} & 32767)::smallint
{%- endmacro %}
