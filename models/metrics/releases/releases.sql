with needed as (
    select release from {{ in_workspace('stg_version_runs') }} as runs
    where last_at >= {{ requested('first_at') }} and first_at <= {{ requested('last_at') }}
    union
    select unnest(array[{{ param('a') }}, {{ param('b') }}])
)

select * from ({{ releases_in_order(among='needed') }}) as releases
where workspace = {{ param('workspace') }}
