{# An endpoint's one row: an HTTP status and a JSON body. The body is the row of `answer`, unless one of the
   refusals holds; each is (status, condition, SQL for the message). #}
{% macro respond(answer, refusals=[], needs_workspace='true') %}
    {%- set length = '(select last_at at time zone zone - first_at at time zone zone from ' ~ ref('tallymark', 'request') ~ ')' -%}
    {%- set all_refusals = [
        (422, tallymark.param('start') ~ ' is not null and ' ~ tallymark.requested('first_at') ~ ' > ' ~ tallymark.requested('last_at'), "'start: it is after end'"),
        (422, tallymark.param('start') ~ ' is not null and ' ~ length ~ " > interval '366 days'", "'start: a window is at most 366 days'"),
        (404, needs_workspace ~ ' and not exists ' ~ tallymark.in_workspace(ref('tallymark', 'stg_workspaces')), "'no workspace ' || " ~ tallymark.quoted(tallymark.param('workspace'))),
    ] + refusals if needs_workspace else [] %}
    select
        coalesce(refusal[1]::int, 200) as status,
        case
            when refusal is null then (select to_json(body) from {{ answer }} as body)
            else json_build_object('detail', refusal[2])
        end as body
    from (
        select case
            when false then null::text[]
            {%- for status, condition, message in all_refusals %}
            when {{ condition }} then array['{{ status }}', {{ message }}]
            {%- endfor %}
        end as refusal
        offset 0
    ) as checked
{% endmacro %}


{# A refusal for when `rows` has none. The further arguments name the parameters that the message quotes. #}
{% macro not_found(rows, message) %}
    {% set text %}format('{{ message }}'{% for name in varargs %}, {{ tallymark.quoted(tallymark.param(name)) }}{% endfor %}){% endset %}
    {{ return((404, 'not exists (select from ' ~ rows ~ ')', text)) }}
{% endmacro %}


{% macro quoted(text) -%}
    to_json({{ text }})::text
{%- endmacro %}


{# The `filters` and `thresholds` that a quality endpoint echoes. #}
{% macro echo_columns() -%}
    {{ tallymark.echo_window(['procedure']) }},
    json_build_object('min_n', {{ tallymark.threshold('min_n') }}, 'flag_points', {{ tallymark.threshold('flag_points') }}) as thresholds
{%- endmacro %}


{# The `filters` that an endpoint echoes: the resolved window, the dimensions, the attributes, and these others. #}
{% macro echo_window(others=['purpose', 'model', 'provider']) -%}
    /*echo*/(
        select json_build_object(
            'start', {{ tallymark.json_instant('first_at') }},
            'end', {{ tallymark.json_instant('last_at') }},
            'prior_start', {{ tallymark.json_instant('prior_first_at') }},
            'prior_end', {{ tallymark.json_instant('prior_last_at') }},
            'timezone', zone,
            {%- for name in tallymark.session_filters() + others %}
            '{{ name }}', {% if name == 'release' -%}
                array(select {{ tallymark.json_release('name') }} from unnest({{ tallymark.param(name) }}) as name)
            {%- else -%}
                {{ tallymark.param(name) }}
            {%- endif %},
            {%- endfor %}
            'attributes', coalesce({{ tallymark.param('attributes') }}, '{}')
        )
        from {{ ref('tallymark', 'request') }}
    )/*echo*/ as filters
{%- endmacro %}
