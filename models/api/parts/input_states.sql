with inputs as (
    select * from {{ ref('stg_inputs') }}
),

sizes as (
    select
        input,
        {{ total('keys') }} as keys,
        {{ total('kept_keys') }} as kept_keys
    from {{ in_workspace('stg_input_days') }} as days
    group by input
)

select
    inputs.input,
    inputs.kind,
    inputs.source_keeps,
    {{ json_instant('inputs.read_at') }} as last_read_at,
    {{ json_instant('inputs.fully_read_at') }} as last_fully_read_at,
    inputs.problem,
    case
        when inputs.source_keeps is null and sizes.kept_keys > 0
            then 'rows have gone from its table, and their records stay; to have those of erased rows deleted, '
                || 'set source_keeps in its meta to how long the table keeps rows, such as 30 days, or forever'
    end as advice,
    coalesce(sizes.keys, 0) as rows,
    coalesce(sizes.kept_keys, 0) as kept,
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
