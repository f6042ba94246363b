with cases as (
    select * from {{ ref('case_standings') }}
),

listed as (
    select
        case_id,
        {{ number_key('div(followed * 1e18, trials)') }} || case_id as sort_key
    from cases
    where {{ matches(['standing']) }}
),

page as (
    {{ page_by_key('listed') }}
),

trials as (
    select
        case_id,
        trial.release,
        count(*) as trials,
        count(*) filter (where trial.place <= cases.followed) as followed
    from cases
    inner join page using (case_id)
    cross join unnest(cases.followed_on || cases.unfollowed_on) with ordinality as trial (release, place)
    group by case_id, trial.release
),

by_release as (
    select
        trials.*,
        releases.release_order
    from trials
    left join {{ ref('releases') }} as releases using (release)
),

histories as (
    select
        case_id,
        json_agg(
            json_build_object('release', {{ json_release('release') }}, 'trials', trials, 'followed', followed)
            order by release_order
        ) as releases
    from by_release
    group by case_id
),

answer as (
    select
        {{ echo_columns() }},
        {% call json_row() %}
            select
                count(*) filter (where standing = 'always_passes') as always_passes,
                count(*) filter (where standing = 'always_fails') as always_fails,
                count(*) filter (where standing = 'flaky') as flaky,
                count(*) filter (where standing = 'changed') as changed
            from cases
        {% endcall %} as standings,
        {% call json_rows() %} select * from {{ ref('pass_hat_k') }} order by k {% endcall %} as pass_hat_k,
        array(
            select {{ json_release('release') }} from by_release
            where release is not null
            group by release, release_order
            order by release_order
        ) as releases,
        (select count(*) from listed) as total,
        {% call json_rows() %}
            select
                case_id,
                cases.trials,
                cases.followed,
                cases.pass_rate,
                cases.standing,
                histories.releases
            from page
            inner join cases using (case_id)
            inner join histories using (case_id)
            order by page.sort_key
        {% endcall %} as items,
        {{ next_key_cursor('page') }} as next_cursor
)

{{ respond('answer') }}
