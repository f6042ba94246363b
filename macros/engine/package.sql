{# What lets a team install this project as a package. dbt runs a macro among the names of the model that called it,
   so macros call each other as `tallymark.NAME`. The overrides below reach this package's models only. #}

{% macro is_package() %}
    {{ return(project_name != 'tallymark') }}
{% endmacro %}


{# dbt would prefer a team's own model of the same name, such as `sessions`. #}
{% macro ref() %}
    {% set is_own = tallymark.is_package() and model.package_name == 'tallymark' and varargs | length == 1 %}
    {{ return(builtins.ref('tallymark', *varargs, **kwargs) if is_own else builtins.ref(*varargs, **kwargs)) }}
{% endmacro %}


{% macro generate_schema_name(custom_schema_name, node) %}
    {{ tallymark.own_schema() if tallymark.is_package() else dbt.default__generate_schema_name(custom_schema_name, node) }}
{% endmacro %}


{% macro generate_alias_name(custom_alias_name, node) %}
    {{ dbt.default__generate_alias_name(custom_alias_name, node) }}
{% endmacro %}


{# The one schema of Tallymark's relations, functions and rollups. #}
{% macro own_schema() %}
    {{ return(env_var('DBT_TALLYMARK_SCHEMA', target.schema ~ ('_tallymark' if tallymark.is_package() else ''))) }}
{% endmacro %}


{# A var as Tallymark's models see it. A team's model sees neither the package's vars nor those set for the package. #}
{% macro get_var(name) %}
    {% if model.package_name == 'tallymark' %}
        {{ return(var(name)) }}
    {% endif %}
    {% set project = adapter.config %}
    {% set theirs, defaults = project.vars.to_dict(), project.dependencies.tallymark.vars.to_dict() %}
    {% for vars in [project.cli_vars, theirs.get('tallymark', {}), theirs, defaults] if name in vars %}
        {{ return(render(vars[name]) if vars[name] is string else vars[name]) }}
    {% endfor %}
    {{ return(var(name)) }}
{% endmacro %}


{# The macro that dispatch found, but Tallymark's own in Tallymark's unit tests, whose rows a team cannot edit. #}
{% macro in_force(found) %}
    {% set is_tested = model.resource_type == 'unit_test' and model.package_name == 'tallymark' %}
    {{ return(tallymark['default__' ~ found.macro.name.partition('__')[2]] if is_tested else found) }}
{% endmacro %}


{# The definitions that a team's project overrides. #}
{% macro overridden_definitions() %}
    {% set dispatch, overridden = adapter.dispatch, [] %}
    {% for name in tallymark if name.startswith('default__') %}
        {% if dispatch(name.partition('__')[2], 'tallymark').macro.package_name != 'tallymark' %}
            {% do overridden.append(name.partition('__')[2]) %}
        {% endif %}
    {% endfor %}
    {{ return(overridden) }}
{% endmacro %}


{# For long SQL in a call block, which must not hold a model's first `with`. To find that word, dbt has sqlparse read
   the whole model, which would be a third of a build. Comments nest in PostgreSQL but not in sqlparse, so these marks
   are comments to the one, and make a single string of the block for the other. #}
{% macro unparsed() -%}
    /*/**/$unparsed$*/ {{ caller() | replace('$unparsed$', ' ') }} /*$unparsed$*/
{%- endmacro %}
