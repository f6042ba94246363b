with answer as (
    select
        {{ echo_window() }},
        case when {{ param('count') }} then (select total from {{ ref('call_total') }}) end as total,
        {% call json_rows() %}
            select {{ call_columns() }} from {{ ref('call_page') }}
            where place <= {{ param('limit') }}
            order by place
        {% endcall %} as items,
        case when {{ param('order') }} is null then {{ next_cursor(ref('call_page'), 'called_at', 'call_id') }} end
            as next_cursor,
        case
            when {{ param('order') }} is not null
                then (select {{ next_offset(param('offset') ~ ' + count(*)') }} from {{ ref('call_page') }})
        end as next_offset
)

{{ respond('answer') }}
