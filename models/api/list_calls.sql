with page as (
    select * from {{ ref('call_page') }}
),

answer as (
    select
        {{ echo_window() }},
        case when {{ param('count') }} then (select total from {{ ref('call_total') }}) end as total,
        {% call json_rows() %} select {{ call_columns() }} from page limit {{ param('limit') }} {% endcall %} as items,
        case when {{ param('order') }} is null then {{ next_cursor('page', 'called_at', 'call_id') }} end as next_cursor,
        (select {{ next_offset(param('offset') ~ ' + count(*)') }} from page having {{ param('order') }} is not null) as next_offset
)

{% set order, paging = param('order'), "'order: a sorted list is paged by `offset`, and any other by `cursor`'" -%}
{{ respond('answer', [
    (422, order ~ ' is null and ' ~ param('offset') ~ ' > 0', paging),
    (422, order ~ ' is not null and ' ~ param('cursor_id') ~ ' is not null', paging),
]) }}
