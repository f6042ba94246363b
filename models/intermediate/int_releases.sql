with release_dates as (
    select * from {{ ref('stg_release_dates') }}
),

release_records as (
    select * from {{ ref('stg_releases') }}
),

version_runs as (
    select * from {{ ref('stg_version_runs') }}
),

checks as (
    select * from {{ ref('stg_checks') }}
),

first_sessions as (
    select
        workspace,
        release,
        min(first_at) as first_at
    from version_runs
    group by workspace, release
),

dated as (
    select
        workspace,
        release,
        release_dates.arrival,
        release_records.released_at,
        coalesce(release_records.has_procedures, false) as is_published,
        release_records.sequence is not null or first_sessions.first_at is not null as is_present,
        release_dates.pruned_first_at is not null as was_pruned,
        coalesce(
            release_records.released_at,
            least(release_dates.pruned_first_rated_at, (
                select checks.started_at from checks
                where checks.workspace = release_dates.workspace and checks.release = release_dates.release and {{ is_rated('checks') }}
                order by checks.started_at
                limit 1
            )),
            least(first_sessions.first_at, release_dates.pruned_first_at)
        ) as dated_at
    from release_dates
    left join release_records using (workspace, release)
    left join first_sessions using (workspace, release)
),

-- A release that was pruned away still has its say here, so that pruning cannot reorder the others.
classified as (
    select
        *,
        bool_and({{ is_version_number('release') }}) over (partition by workspace) as all_are_versions
    from dated
    where is_present or was_pruned
)

select
    workspace,
    release,
    is_published,
    released_at is null and not all_are_versions as is_ordered_by_sessions,
    row_number() over (
        partition by workspace
        order by
            case when all_are_versions then {{ version_parts('release') }} end,
            case when all_are_versions then {{ version_suffix_key('release') }} end,
            dated_at,
            case when dated_at is not null then arrival end,
            release
    ) as release_order
from classified
where is_present
