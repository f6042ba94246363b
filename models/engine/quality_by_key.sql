-- With no `by` there is only the total, from rows that the trend and the scoreboard read too.
select * from ({{ side_by_side(
    {'session_measures': ref('window_sessions'), 'check_measures': ref('window_checks'), 'session_cost_measures': none},
    'period, bucket, null::text collate "C" as key_1, null::text collate "C" as key_2',
) }}) as sums
where {{ param('by') }} is null
{% call when_given('by') %}
union all
select * from ({{ side_by_side({
    'session_measures': by_asked_keys('session_measures', ignoring=['procedure']),
    'check_measures': by_asked_keys('check_measures'),
    'session_cost_measures': by_asked_keys('session_cost_measures'),
}, 'period, bucket, key_1, key_2') }}) as sums
where {{ param('by') }} is not null
{% endcall %}
