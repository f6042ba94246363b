{# Each statement is sent alone: Citus forwards the whole text that a statement came in to its workers. #}

{# Puts a table's rows beside the raw rows of the same workspace. #}
{% macro distribute_by_workspace() %}
    {% if needs_distributing() %}
        {% do let_shards_move() %}
        {% do run_query(
            "select create_distributed_table('" ~ this ~ "', 'workspace', colocate_with => 'tallymark_raw.workspaces')"
        ) %}
    {% endif %}
{% endmacro %}


{% macro copy_to_every_worker() %}
    {% if needs_distributing() %}
        {% do let_shards_move() %}
        {% do run_query("select create_reference_table('" ~ this ~ "')") %}
    {% endif %}
{% endmacro %}


{# Citus moves shards by logical replication, which needs this of a table with no primary key. #}
{% macro let_shards_move() %}
    {% do run_query('alter table ' ~ this ~ ' replica identity full') %}
{% endmacro %}


{# Whether the raw tables are distributed, and this one is not yet. #}
{% macro needs_distributing() %}
    {% if not execute or run_query("select 1 from pg_extension where extname = 'citus'") | length == 0 %}
        {{ return(false) }}
    {% endif %}
    {{ return(run_query(
        "select count(*) = 1 from pg_dist_partition"
        ~ " where logicalrelid in ('tallymark_raw.workspaces'::regclass, '" ~ this ~ "'::regclass)"
    )[0][0]) }}
{% endmacro %}
