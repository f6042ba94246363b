{% set is_needed -%}
    (last_at >= {{ requested('first_at') }} and first_at <= {{ requested('last_at') }}) or release in ({{ param('a') }}, {{ param('b') }})
{%- endset -%}

select * from ({{ releases_in_order(is_needed) }}) as releases
where workspace = {{ param('workspace') }}
