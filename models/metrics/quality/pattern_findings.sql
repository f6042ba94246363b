with counts as (
    {{ summed('finding_measures', by=['wording_key', 'failure_mode']) }}
)

select * from ({{ with_wording('counts') }}) as wordings
{% call when_given('rule_id') %} where {{ param('rule_id') }} is null or {{ is_asked_rule('wordings') }} {% endcall %}
