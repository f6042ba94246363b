-- A stored day whose stamp is current holds exactly what counting that day again gives.
{{ config(enabled=var('rollups', true)) }}

{% call(workspace) over_tested_days() %}
    {% for name in rollups() %}
        select
            '{{ name }}' as rollup,
            span.workspace,
            span.day,
            unmatched.only_in
        from (
            select
                workspace,
                day,
                {{ midnight('day') }} as first_at,
                {{ midnight('(day + 1)') }} - interval '1 microsecond' as last_at
            from {{ of_tested_day(ref('int_days'), workspace) }} as days
            where exists (
                select from {{ stored_stamps(ref(name), workspace) }} as stored
                where stored.day = days.day and stored.stamp = {{ current_stamp(name, 'days') }}
            )
            offset 0
        ) as span
        cross join lateral (
            with stored as (
                select * from {{ ref(name) }}
                where workspace = {{ workspace }} and day = span.day and level is not null
            ),

            counted as (
                select
                    span.workspace,
                    span.day,
                    null::text as stamp,
                    counts.*
                from ({{ count_span(name, workspace, by='levels') }}) as counts
            )

            {{ differences('stored', 'counted') }}
        ) as unmatched
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endcall %}
