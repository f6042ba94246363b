with listed as (
    select *, {{ number_key('div(followed * 1e18, trials)') }} || case_id as sort_key from {{ ref('case_standings') }}
    where {{ matches(['standing']) }}
),

page as (
    {{ page_by_key('listed') }}
),

by_release as (
    select case_id, release, release_order, count(*) as trials, count(*) filter (where trial <= page.followed) as followed
    from page
    cross join unnest(followed_on || unfollowed_on) with ordinality as trials (release, trial)
    left join {{ ref('releases') }} using (release)
    group by case_id, release, release_order
),

items as (
    select {{ fields('items') }} from page
    inner join {{ nested('items.releases', 'by_release', by='case_id', order_by='release_order') }} using (case_id)
    order by sort_key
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
            from {{ ref('case_standings') }}
        {% endcall %} as standings,
        {% call json_rows() %} select * from {{ ref('pass_hat_k') }} order by k {% endcall %} as pass_hat_k,
        array(
            select {{ json_release('release') }} from {{ ref('releases') }}
            where release in (select release from by_release)
            order by release_order
        ) as releases,
        (select count(*) from {{ ref('case_standings') }} where {{ matches(['standing']) }}) as total,
        {% call json_rows() %} select * from items {% endcall %} as items,
        {{ next_key_cursor('page') }} as next_cursor
)

{{ respond('answer') }}
