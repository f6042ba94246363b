{% set has_check_filter = '(' ~ param('procedure') ~ ' is not null or ' ~ param('outcome') ~ ' is not null)' %}
{% set is_asked_finding = is_asked_wording() ~ ' and ' ~ matches(['failure_mode'])
    ~ ' and case when ' ~ param('suppressed') ~ ' then suppressed else findings end > 0' %}
{% set counts = ['followed', 'partial', 'deviated', 'not_measurable', 'excluded', 'unrated', 'failed'] %}
{% set asked = 'coalesce(' ~ param('outcome') ~ ', case when ' ~ param('procedure') ~ ' is not null then ' ~ param('status') ~ ' end)' %}
{% set is_asked_check -%}
    (select bool_or(case when {{ is_in_progress('asked') }} then in_progress
    {%- for name in counts %} when asked = '{{ name }}' then {{ name }}{% endfor %} else 1 end > 0)
    from unnest({{ asked }}) as asked) is not false
{%- endset %}
{% set is_asked_rule_result = is_asked_wording() ~ ' and (not_counted > 0 or (select bool_and(' ~ is_not_counted('asked') ~ ')'
    ~ ' from unnest(' ~ param('rule_status') ~ ') as asked) is not true)' %}

-- The narrowest measure that the search asks about says where to look.
select * from ({{ newest_first('session_measures') }}) as pieces
where not {{ is_among_findings() }} and {{ param('rule') }} is null and {{ param('version') }} is null and not {{ has_check_filter }}
{% call when_given(['procedure', 'outcome']) %}
    union all select * from ({{ newest_first('check_measures', columns=counts + ['in_progress'], where=is_asked_check) }}) as pieces
    where not {{ is_among_findings() }} and {{ param('rule') }} is null and {{ param('version') }} is null and {{ has_check_filter }}
{% endcall %}
{% call when_given('version') %}
    union all select * from ({{ newest_first('session_measures', by=['version_id'], where=is_asked_version()) }}) as pieces
    where not {{ is_among_findings() }} and {{ param('rule') }} is null and {{ param('version') }} is not null
{% endcall %}
{% call when_given('rule') %}
    union all select * from ({{ newest_first('rule_measures', columns=['not_counted'], where=is_asked_rule_result) }}) as pieces
    where not {{ is_among_findings() }} and {{ param('rule') }} is not null
{% endcall %}
{% call when_given(['failure_mode', 'suppressed', 'rule_status']) %}
    union all select * from ({{ newest_first('finding_measures', columns=['findings', 'suppressed'], where=is_asked_finding) }}) as pieces
    where {{ is_among_findings() }}
{% endcall %}
