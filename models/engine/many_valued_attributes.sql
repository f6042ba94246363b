{% for time, model in [('started_at', 'stg_sessions'), ('called_at', 'int_call_timings')] %}
    select
        '{{ time }}' as time,
        key as name
    from (
        select distinct attributes
        from ({{ newest_in_request(model, 'attributes', '20 * ' ~ threshold('few_values'), time) }}) as newest
    ) as kinds
    cross join lateral jsonb_each_text(attributes)
    group by key
    having count(distinct value) > {{ threshold('few_values') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
