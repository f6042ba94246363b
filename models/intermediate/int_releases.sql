with mentions as (
    select
        workspace,
        release,
        first_at,
        first_session_id,
        false as is_published
    from {{ ref('stg_version_runs') }}
    where release is not null
    union all
    select
        workspace,
        release,
        null as first_at,
        null as first_session_id,
        true as is_published
    from {{ ref('stg_releases') }}
),

releases as (
    select
        workspace,
        release,
        min(first_at) as first_at,
        (array_agg(first_session_id order by first_at, first_session_id))[1] as first_session_id,
        bool_or(is_published) as is_published,
        bool_and({{ is_whole_number('release') }}) over (partition by workspace) as all_are_numbers
    from mentions
    group by workspace, release
)

select
    workspace,
    release,
    is_published,
    row_number() over (
        partition by workspace
        order by case when all_are_numbers then release::numeric end, first_at, first_session_id, release
    ) as release_order
from releases
