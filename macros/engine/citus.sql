{# Puts a table's rows beside the raw rows of the same workspace or, `to_all`, copies them to every worker. #}
{% macro distribute(table, to_all=false) %}
    {% if tallymark.is_distributed() and not tallymark.has_shards(table) %}
        {% call tallymark.run_statements() %}
            {#- Citus moves shards by logical replication, which needs this of a table with no primary key. #}
            alter table {{ table }} replica identity full;
            {%- if to_all %}
            select create_reference_table('{{ table }}')
            {%- else %}
            select create_distributed_table('{{ table }}', 'workspace', colocate_with => 'tallymark_raw.workspaces')
            {%- endif %}
        {% endcall %}
    {% endif %}
{% endmacro %}


{% macro is_distributed() %}
    {% if not execute or run_query("select 1 from pg_extension where extname = 'citus'") | length == 0 %}
        {{ return(false) }}
    {% endif %}
    {{ return(tallymark.has_shards('tallymark_raw.workspaces')) }}
{% endmacro %}


{% macro has_shards(table) %}
    {{ return(run_query("select 1 from pg_dist_partition where logicalrelid = '" ~ table ~ "'::regclass") | length > 0) }}
{% endmacro %}


{# Citus sends a statement to one worker only if it sees one workspace named at every table, and it cannot follow a join
   into a lateral subquery. So each staging view also names the workspace that the transaction was routed to. The
   function is declared immutable, so that the planner takes it for a constant; such plans are never kept. Workers do
   not see the setting, so the statement's own conditions still choose the rows. #}
{% macro create_routing() %}
    {% set own = tallymark.engine_schema() %}
    create or replace function {{ own }}.routed_workspace() returns text language plpgsql immutable as $$
    begin
        return substr(nullif(current_setting('tallymark.route', true), ''), 2);
    end
    $$;

    create or replace function {{ own }}.all_workspaces() returns setof text language plpgsql stable security definer set search_path = '' as $$
    begin
        return query select workspace from tallymark_raw.workspaces;
    end
    $$;

    create or replace function {{ own }}.days_of(_workspace text) returns setof date language plpgsql stable security definer set search_path = '' as $$
    begin
        return query select distinct {{ tallymark.utc_day('slot') }} from tallymark_raw.changes where workspace = _workspace and isfinite(slot);
    end
    $$;
{% endmacro %}


{# For a `select` or `perform`. It lasts until the transaction ends. #}
{% macro route_to(workspace) -%}
    set_config('tallymark.route', '=' || {{ workspace }}, true), set_config('plan_cache_mode', 'force_custom_plan', true)
{%- endmacro %}


{# Runs before each mart, since dbt checks a contract by selecting from the whole model. #}
{% macro route_contract_check() %}
    {% if tallymark.is_distributed() %} select {{ tallymark.route_to("''") }} {% endif %}
{% endmacro %}


{# Runs after each staging model. #}
{% macro follow_routing() %}
    {% if tallymark.is_distributed() and 'workspace' in tallymark.columns_of(this) %}
        {% set routed = tallymark.engine_relation('routed_workspace') ~ '()' %}
        {% set definition = run_query("select rtrim(pg_get_viewdef('" ~ this ~ "'), ';')")[0][0] %}
        {% do run_query(
            'create or replace view ' ~ this.include(database=false) ~ ' as select * from (' ~ definition ~ ') as staged'
            ~ ' where ' ~ routed ~ ' is null or workspace = ' ~ routed
        ) %}
    {% endif %}
{% endmacro %}


{# Runs after each model that BI tools read. They route nothing, so NAME_routed reads it a workspace and a day at a
   time, and a condition on either is applied before that. #}
{% macro create_routed_view() %}
    {% if tallymark.is_distributed() %}
        {% set columns = run_query(
            "select attname, quote_ident(attname), format_type(atttypid, atttypmod)"
            ~ " || coalesce(' collate ' || nullif(attcollation, 0)::regcollation::text, '') from pg_attribute"
            ~ " where attrelid = '" ~ this ~ "'::regclass and attnum > 0 order by attnum"
        ) %}
        {% set has_day, rows = 'day' in tallymark.columns_of(this), tallymark.engine_relation(this.identifier ~ '_rows') %}
        {% call tallymark.run_statements() %}
            create or replace function {{ rows }}(_workspace text, _day date) returns setof record
            language plpgsql stable security definer set search_path = '' as $$
            begin
                perform {{ tallymark.route_to('_workspace') }};
                return query select * from {{ this.include(database=false) }}
                where workspace = _workspace {{ 'and day = _day' if has_day }};
                perform set_config('tallymark.route', '', true);
            end
            $$;

            drop view if exists {{ tallymark.engine_relation(this.identifier ~ '_routed') }};
            create view {{ tallymark.engine_relation(this.identifier ~ '_routed') }} as
            select
                {%- for name, quoted, _ in columns %}
                {{ {'workspace': 'workspaces', 'day': 'days'}.get(name, 'found') }}.{{ quoted }}{{ ',' if not loop.last }}
                {%- endfor %}
            from {{ tallymark.engine_relation('all_workspaces') }}() as workspaces (workspace)
            {%- if has_day %}
            cross join {{ tallymark.engine_relation('days_of') }}(workspaces.workspace) as days (day)
            {%- endif %}
            cross join {{ rows }}(workspaces.workspace, {{ 'days.day' if has_day else 'null' }}) as found (
                {%- for _, quoted, type in columns %}{{ quoted }} {{ type }}{{ ', ' if not loop.last }}{% endfor -%}
            )
        {% endcall %}
    {% endif %}
{% endmacro %}
