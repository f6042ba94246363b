{# No two rows share these columns, and none is null. A large relation is tested `by_day`. #}
{% test unique_key(model, columns, by_day=false) %}
    {% if by_day %}
        {% call(workspace) tallymark.over_tested_days() %}{{ tallymark.bad_keys(tallymark.of_tested_day(model, workspace), columns) }}{% endcall %}
    {% elif 'workspace' in columns %}
        {% call(workspace, _) tallymark.over_tested_workspaces() %}{{ tallymark.bad_keys(tallymark.of_workspace(model, workspace), columns) }}{% endcall %}
    {% else %}
        {{ tallymark.bad_keys(model, columns) }}
    {% endif %}
{% endtest %}


{% macro bad_keys(relation, columns) %}
    select {{ columns | join(', ') }}
    from {{ relation }} as keyed
    group by {{ columns | join(', ') }}
    having count(*) > 1 or num_nulls({{ columns | join(', ') }}) > 0
{% endmacro %}
