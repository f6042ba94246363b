with days as (
    {{ window_by("'day'") }}
),

findings as (
    {{ summed('finding_measures', by=['wording_key', 'release', 'agent'], periods='days') }}
),

wordings as (
    {{ with_wording('findings') }}
),

rules as (
    select * from {{ ref('current_rules') }}
),

procedures as (
    select * from {{ in_workspace('int_procedures') }} as procedures
)

select
    procedures.workspace,
    procedure_id,
    procedures.procedure_name,
    lineage_id,
    rules.text as rule_text,
    wordings.bucket as day,
    wordings.release,
    wordings.agent,
    {{ total('wordings.findings') }} as violations
from wordings
inner join rules using (procedure_id, lineage_id)
inner join procedures using (procedure_id)
where rules.kind = 'never' and wordings.findings > 0
group by 1, 2, 3, 4, 5, 6, 7, 8
