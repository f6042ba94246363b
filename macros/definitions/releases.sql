{# Version numbers go in their own order, if a workspace has no other releases. Names go by date. #}
{% macro releases_in_order(among=none) %}
    {%- set is_wanted = 'release in (select release from ' ~ among ~ ')' if among else 'true' %}
    -- A release that was pruned away still has its say here, so that pruning cannot reorder the others.
    with schemes as (
        select workspace, bool_and(
            release ~ '^[vV]?[0-9]+(\.[0-9]+)*$' and release !~ '^0[0-9]+$'
            or release ~ '^[vV]?[0-9]+(\.[0-9]+){2,}([-+][0-9A-Za-z.+_-]+|(a|b|rc)[0-9]+)$'
        ) as all_are_versions
        from {{ ref('tallymark', 'stg_release_dates') }}
        group by workspace
    ),

    runs as (
        select workspace, release, min(first_at) as first_at from {{ ref('tallymark', 'stg_version_runs') }}
        where {{ is_wanted }}
        group by workspace, release
    ),

    known as (
        select
            dates.*,
            runs.first_at,
            records.released_at,
            records.has_procedures is true as is_published,
            records.released_at is null and not all_are_versions as is_ordered_by_sessions,
            -- Trailing zeros are dropped, so that 1.2 and 1.2.0 tie.
            case when all_are_versions
                then string_to_array(regexp_replace(ltrim(release, 'vV'), '(?:\.0+)*(?:[^0-9.].*)?$', ''), '.')::numeric[]
            end as parts,
            -- A pre-release comes before its version, and what `git describe` names comes after. Build metadata has no say.
            -- Numbers are padded, so that rc2 comes before rc10.
            case
                when not all_are_versions then null
                when release ~ '^[vV]?[0-9.]+(\+|$)' then '1'
                else case when release ~ '^[vV]?[0-9.]+-[0-9]+-g[0-9a-f]{4}' then '2' else '0' end || regexp_replace(
                    regexp_replace(substring(release from '^[vV]?[0-9.]+-?([^+]*)'), '[0-9]+', repeat('0', 20) || '\&', 'g'),
                    '0*([0-9]{20})', '\1', 'g'
                )
            end as suffix
        from {{ ref('tallymark', 'stg_release_dates') }} as dates
        inner join schemes using (workspace)
        left join {{ ref('tallymark', 'stg_releases') }} as records using (workspace, release)
        left join runs using (workspace, release)
        where (records.sequence is not null or runs.first_at is not null) and {{ is_wanted }}
    ),

    -- A date is looked up only where the numbers leave the order open.
    dated as (
        select
            *,
            case when count(*) over (partition by workspace, parts, suffix) > 1 then coalesce(
                released_at,
                least(pruned_first_rated_at, (
                    select checks.started_at from {{ ref('tallymark', 'stg_checks') }} as checks
                    where checks.workspace = known.workspace and checks.release = known.release and {{ tallymark.is_rated('checks') }}
                    order by checks.started_at limit 1
                )),
                least(first_at, pruned_first_at)
            ) end as dated_at
        from known
    )

    select
        workspace,
        release,
        is_published,
        is_ordered_by_sessions,
        row_number() over (
            partition by workspace order by parts, suffix, dated_at, case when dated_at is not null then arrival end, release
        ) as release_order
    from dated
{% endmacro %}
