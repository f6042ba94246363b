{% set has_check_filter = '(' ~ param('procedure') ~ ' is not null or ' ~ param('outcome') ~ ' is not null)' %}
{% set is_asked_finding = is_asked_wording() ~ ' and ' ~ matches(['failure_mode'])
    ~ ' and case when ' ~ param('suppressed') ~ ' then suppressed else findings end > 0' %}

-- The narrowest measure that the search asks about says where to look.
select * from ({{ newest_first('session_measures') }}) as pieces
where not {{ is_among_findings() }} and {{ param('rule') }} is null and {{ param('version') }} is null and not {{ has_check_filter }}
{% call when_given(['procedure', 'outcome']) %}
    union all select * from ({{ newest_first('check_measures') }}) as pieces
    where not {{ is_among_findings() }} and {{ param('rule') }} is null and {{ param('version') }} is null and {{ has_check_filter }}
{% endcall %}
{% call when_given('version') %}
    union all select * from ({{ newest_first('session_measures', by=['version_id'], where=is_asked_version()) }}) as pieces
    where not {{ is_among_findings() }} and {{ param('rule') }} is null and {{ param('version') }} is not null
{% endcall %}
{% call when_given('rule') %}
    union all select * from ({{ newest_first('rule_measures', where=is_asked_wording()) }}) as pieces
    where not {{ is_among_findings() }} and {{ param('rule') }} is not null
{% endcall %}
{% call when_given(['failure_mode', 'suppressed', 'rule_status']) %}
    union all select * from ({{ newest_first('finding_measures', columns=['findings', 'suppressed'], where=is_asked_finding) }}) as pieces
    where {{ is_among_findings() }}
{% endcall %}
