{# A daily relation over the request's window: stored rows for the days that are whole and unchanged, and the
   views' own rows for the rest. The caller adds the rows up.

   by            slices to keep, beside release
   filters       request filters to apply
   where         a further condition, on columns that the view and the rollup share
   counts_where  one on columns that only the counts have
   period        'current', or 'prior' for the window before #}
{% macro windowed(name, by=[], filters=[], where='true', counts_where='true', period='current') %}
    with spans as materialized (
        select day, first_at, last_at, is_whole and {{ is_stored(name) }} as is_stored
        from {{ ref('window_days') }} as days
        where period = '{{ period }}'
    )

    select
        {{ param('workspace') }} as workspace,
        span.day,
        null::text as stamp,
        counts.*
    from spans as span
    cross join lateral (
        {{ count_span(name, param('workspace'), by, filters, where) }}
    ) as counts
    where not span.is_stored and {{ counts_where }}
    {%- if var('rollups') %}
    {%- set stored = stored_rows(name, by, filters) ~ ' and ' ~ where ~ ' and ' ~ counts_where %}
    {%- set indexed = indexed_filters(name).items() | selectattr(0, 'in', filters) | list %}
    {%- set given %}num_nonnulls(null{% for filter, _ in indexed %}, {{ param(filter) }}{% endfor %}){% endset %}
    union all
    select stored.* from {{ stored }} and {{ given }} = 0
    {%- if indexed %}
    {#- Runs in place of the branch above, with filters as ranges that the index serves: one value, or every value. #}
    union all
    select stored.* from {{ stored }} and {{ given }} > 0
        {%- for filter, column in indexed %}
        and {{ column }} between coalesce({{ param(filter) }}, '') and coalesce({{ param(filter) }}, repeat(chr(1114111), 256))
        {%- endfor %}
    {%- endif %}
    {%- endif %}
{% endmacro %}


{# For a list that reads day by day: false if the rollup shows that `days.day` has no row that meets `where`. #}
{% macro day_may_have(name, by=[], filters=[], where='true') -%}
    {%- if var('rollups') -%}
        (
            not {{ is_stored(name) }}
            or exists (select from {{ stored_rows(name, by, filters, 'days.day') }} and {{ where }} offset 0)
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}


{# Whether the rollup holds `days.day` as it is now. #}
{% macro is_stored(name) -%}
    {%- if var('rollups') -%}
        exists (
            select from {{ stored_stamps(ref(name), param('workspace')) }} as stored
            where stored.day = days.day and stored.stamp = {{ current_stamp(name, 'days') }}
            offset 0
        )
    {%- else -%}
        false
    {%- endif -%}
{%- endmacro %}


{% macro stored_rows(name, by, filters, day='any(array(select day from spans where is_stored))') -%}
    {%- set slice_filters = filters | select('in', slices()) | list -%}
    {{ ref(name) }} as stored
    where workspace = {{ param('workspace') }} and day = {{ day }}
        and level = {% if by %}'slice'{% elif not slice_filters %}'total'{% else -%}
            case when coalesce({% for each in slice_filters %}{{ param(each) }}{{ ', ' if not loop.last }}{% endfor %}) is null
                then 'total' else 'slice' end
        {%- endif %}
        {%- if filters %} and {{ matches(filters) }}{% endif %}
{%- endmacro %}
