{#- dbt's own loader renders a placeholder per cell, which takes seconds for the price seed. This binds an array per
    column, so every column of a seed needs its entry in `column_types`. -#}
{% macro postgres__load_csv_rows(model, agate_table) %}
    {% set sql %}
        insert into {{ this.render() }}
        select * from unnest(
            {%- for name in agate_table.column_names %}
            %s::text[]::{{ model.config.column_types[name] }}[]{{ "," if not loop.last }}
            {%- endfor %}
        )
    {% endset %}
    {% do adapter.add_query(sql, bindings=agate_table.columns | map("list") | list, abridge_sql_log=true) %}
    {{ return(sql) }}
{% endmacro %}
