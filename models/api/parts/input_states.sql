with inputs as (
    select * from {{ ref('stg_inputs') }}
),

sizes as (
    select
        input,
        {{ total('keys') }} as keys
    from {{ in_workspace('stg_input_days') }} as days
    group by input
)

select
    inputs.input,
    inputs.kind,
    {{ json_instant('inputs.read_at') }} as last_read_at,
    {{ json_instant('inputs.fully_read_at') }} as last_fully_read_at,
    inputs.problem,
    coalesce(sizes.keys, 0) as rows,
    (
        select count(*) from {{ in_workspace('stg_input_refusals') }} as refusals
        where refusals.input = inputs.input
    ) as refused,
    {% call json_rows() %}
        select
            left(key, 300) as key,
            reason
        from {{ in_workspace('stg_input_refusals') }} as refusals
        where refusals.input = inputs.input
        order by refusals.day desc, refusals.key
        limit 20
    {% endcall %} as refused_rows,
    inputs.ignored_columns
from inputs
left join sizes on inputs.input = sizes.input
-- An input that could never be read has named no workspace yet.
where sizes.input is not null or (inputs.read_at is null and {{ param('workspace') }} = 'default')
