{% for time, model in [('started_at', 'stg_sessions'), ('called_at', 'int_call_timings')] %}
    select
        '{{ time }}' as time,
        key as name
    from (
        select distinct attributes from (
            select attributes from {{ in_request(model, time) }} as records
            order by day desc, {{ time }} desc
            limit 20 * {{ threshold('few_values') }}
        ) as newest
    ) as kinds
    cross join lateral jsonb_each_text(attributes)
    group by key
    having count(distinct value) > {{ threshold('few_values') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
