{# No two rows share these columns, and none is null. A large relation is tested `by_day`. #}
{% test unique_key(model, columns, by_day=false) %}
    {% if by_day %}
        {% call(workspace) over_tested_days() %}{{ bad_keys(of_tested_day(model, workspace), columns) }}{% endcall %}
    {% elif 'workspace' in columns %}
        {% call(workspace, _) over_tested_workspaces() %}{{ bad_keys(of_workspace(model, workspace), columns) }}{% endcall %}
    {% else %}
        {{ bad_keys(model, columns) }}
    {% endif %}
{% endtest %}


{% macro bad_keys(relation, columns) %}
    select {{ columns | join(', ') }}
    from {{ relation }} as keyed
    group by {{ columns | join(', ') }}
    having count(*) > 1 or num_nulls({{ columns | join(', ') }}) > 0
{% endmacro %}
