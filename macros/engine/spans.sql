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


{% macro create_span_functions() %}
    {# The start of the span of this many minutes that holds an instant, or of the span after it. Weeks begin on
       Monday. Shorter spans than a day count from its start, and the last is cut short when the clocks change. #}
    create or replace function {{ tallymark.engine_relation('span_start') }}(instant timestamptz, minutes int, zone text, later int = 0)
    returns timestamptz language plpgsql immutable strict parallel safe as $$
    declare
        day date := {{ tallymark.local_date('instant', 'zone') }};
        length constant interval := make_interval(mins => minutes);
    begin
        if minutes >= 1440 then
            day := day - (day - date '1900-01-01') % (minutes / 1440) + later * minutes / 1440;
            return {{ tallymark.day_start('day', 'zone') }};
        end if;
        instant := date_bin(length, instant, {{ tallymark.day_start('day', 'zone') }});
        return case when later = 0 then instant else least(instant + length, {{ tallymark.day_start('day + 1', 'zone') }}) end;
    end
    $$;

    {# Cuts a time into the fewest stored spans. A row is a run of spans of one length and layer; or, with the span 0, the time
       whose corrections are to be added; or, with no span, a part of a UTC day that must be read live. #}
    create or replace function {{ tallymark.engine_relation('cover') }}(
        wanted tstzrange, stale tstzmultirange, corrected tstzmultirange, zone text, layers text[], spans int[]
    )
    returns table (span int, layer text, utc_day date, first_at timestamptz, end_at timestamptz)
    language plpgsql immutable parallel safe rows 1 as $$
    declare
        live tstzmultirange := multirange(wanted);
        clean_parts tstzrange[] := array[wanted];
        clean tstzrange;
        covered tstzrange;
        low timestamptz;
        high timestamptz;
    begin
        if wanted && stale then
            clean_parts := array(select unnest(live - stale));
        end if;
        foreach clean in array clean_parts loop
            covered := null;
            foreach span in array coalesce(spans, '{}') loop
                continue when 2 * extract(epoch from upper(clean) - lower(clean)) < 60 * span;
                low := {{ tallymark.engine_relation('span_start') }}(lower(clean) - interval '1 microsecond', span, zone, 1);
                high := {{ tallymark.engine_relation('span_start') }}(upper(clean), span, zone);
                continue when low >= high or low < lower(clean);
                first_at := low;
                end_at := coalesce(lower(covered), high);
                foreach layer in array case when first_at < end_at then layers else '{}' end loop
                    return next;
                end loop;
                first_at := upper(covered);
                end_at := high;
                foreach layer in array case when first_at < end_at then layers else '{}' end loop
                    return next;
                end loop;
                covered := tstzrange(low, high);
                exit when covered = clean;
            end loop;
            continue when covered is null;
            live := live - multirange(covered);
            if covered && corrected then
                span := 0;
                layer := 'corrections';
                first_at := lower(covered);
                end_at := upper(covered);
                return next;
            end if;
        end loop;
        if not isempty(live) then
            return query
                select null::int, null::text, days.day, lower(part.during), upper(part.during)
                from unnest(live) as gap, {{ tallymark.utc_days_of('gap') }};
        end if;
    end
    $$;
{% endmacro %}


{# For a `from`: a range of time as `part.during`, once for each UTC day `days.day` that it touches. The raw tables
   are indexed by that day. #}
{% macro utc_days_of(range) -%}
    {%- set first_day = tallymark.utc_day('lower(' ~ range ~ ')') -%}
    lateral (
        select {{ first_day }} + later as day from unnest(array(select generate_series(
            0, {{ tallymark.utc_day('(upper(' ~ range ~ ") - interval '1 microsecond')") }} - {{ first_day }}
        ))) as later
    ) as days,
    lateral (
        select {{ range }} * tstzrange({{ tallymark.midnight('days.day') }}, {{ tallymark.midnight('(days.day + 1)') }}) as during
    ) as part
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


{# The start of the half hour that holds an instant. #}
{% macro half_hour(instant) -%}
    date_bin('30 minutes', {{ instant }}, '2000-01-01Z')
{%- endmacro %}
