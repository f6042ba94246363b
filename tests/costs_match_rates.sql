-- Exactly one row of rates covers each call. With none its model was never tallied, and with two it would count twice.
{% call(workspace) over_tested_days() %}
    select
        calls.workspace,
        calls.call_id
    from {{ of_tested_day(ref('int_real_calls'), workspace) }} as calls
    left join {{ of_workspace(ref('int_model_rates'), workspace) }} as rates on {{ applies_to('rates', 'calls') }}
    group by calls.workspace, calls.call_id
    having count(rates.model) <> 1
{% endcall %}
