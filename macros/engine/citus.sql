{# Each statement is sent alone: Citus forwards the whole text that a statement came in to its workers. #}

{# Puts a table's rows beside the raw rows of the same workspace. #}
{% macro distribute_by_workspace(table) %}
    {% if needs_distributing(table) %}
        {% do let_shards_move(table) %}
        {% do run_query(
            "select create_distributed_table('" ~ table ~ "', 'workspace', colocate_with => 'tallymark_raw.workspaces')"
        ) %}
    {% endif %}
{% endmacro %}


{% macro copy_to_every_worker() %}
    {% if needs_distributing(this) %}
        {% do let_shards_move(this) %}
        {% do run_query("select create_reference_table('" ~ this ~ "')") %}
    {% endif %}
{% endmacro %}


{# Citus moves shards by logical replication, which needs this of a table with no primary key. #}
{% macro let_shards_move(table) %}
    {% do run_query('alter table ' ~ table ~ ' replica identity full') %}
{% endmacro %}


{# Whether the raw tables are distributed, and this one is not yet. #}
{% macro needs_distributing(table) %}
    {% if not execute or run_query("select 1 from pg_extension where extname = 'citus'") | length == 0 %}
        {{ return(false) }}
    {% endif %}
    {{ return(run_query(
        "select count(*) = 1 from pg_dist_partition"
        ~ " where logicalrelid in ('tallymark_raw.workspaces'::regclass, '" ~ table ~ "'::regclass)"
    )[0][0]) }}
{% endmacro %}
