{# An endpoint's one row: an HTTP status and a JSON body. The body is the row of `answer`, unless one of the
   refusals holds; each is (status, condition, SQL for the message). #}
{% macro respond(answer, refusals=[], needs_workspace='true') %}
    {%- set no_workspace = needs_workspace ~ ' and not exists ' ~ own('stg_workspaces') -%}
    {%- set all_refusals = [(404, no_workspace, "'no workspace ' || " ~ quoted(param('workspace')))] + refusals %}
    select
        coalesce(refusal[1]::int, 200) as status,
        case
            when refusal is null then (select to_json(body) from {{ answer }} as body)
            else json_build_object('detail', refusal[2])
        end as body
    from (
        select case
            {%- for status, condition, message in all_refusals %}
            when {{ condition }} then array['{{ status }}', {{ message }}]
            {%- endfor %}
        end as refusal
        offset 0
    ) as checked
{% endmacro %}


{% macro quoted(text) -%}
    to_json({{ text }})::text
{%- endmacro %}


{# The `filters` and `thresholds` that a quality endpoint echoes. #}
{% macro echo_columns() -%}
    json_build_object(
        'start', {{ json_instant(param('start')) }},
        'end', {{ json_instant(param('end')) }},
        'agent', {{ param('agent') }},
        'release', array(select {{ json_release('name') }} from unnest({{ param('release') }}) as name),
        'channel', {{ param('channel') }},
        'test', {{ param('test') }},
        'procedure', {{ param('procedure') }}
    ) as filters,
    json_build_object('min_n', {{ var('min_n') }}, 'flag_points', {{ var('flag_points') }}) as thresholds
{%- endmacro %}


{% macro echo_window() -%}
    json_build_object('start', {{ json_instant(param('start')) }}, 'end', {{ json_instant(param('end')) }}) as filters
{%- endmacro %}
