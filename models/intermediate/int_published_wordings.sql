with places as (
    select
        workspace,
        array_agg(release order by release_order) as in_order,
        jsonb_object_agg(release, release_order) as place_of
    from {{ ref('int_releases') }}
    group by workspace
),

as_sent as (
    select
        places.workspace,
        wordings.procedure_id,
        wordings.rule_id,
        wordings.text,
        wordings.last_sequence,
        earliest.first_order,
        places.in_order[earliest.first_order] as first_release
    from places
    cross join {% call for_each_row() %}
        select * from {{ ref('stg_published_wordings') }} as published
        where published.workspace = places.workspace
    {% endcall %} as wordings
    cross join lateral (
        select min((places.place_of -> release)::int) as first_order from unnest(wordings.releases) as release
    ) as earliest
),

-- A rule published with no text has the text last published under its id.
filled as (
    select
        workspace,
        procedure_id,
        rule_id,
        first_order,
        first_release,
        coalesce(text, first_value(text) over last_text_first, rule_id) as text
    from as_sent
    window last_text_first as (
        partition by workspace, procedure_id, rule_id order by text is null asc, last_sequence desc
    )
)

select
    workspace,
    procedure_id,
    rule_id,
    text,
    {{ first_by(number_key('first_order'), 'first_release') }} as first_release
from filled
group by workspace, procedure_id, rule_id, text
