{% set counts = [
    'checks', 'measurable', 'followed', 'partial', 'deviated', 'not_measurable', 'excluded', 'never_violations', 'suppressed',
] %}

with checks as (
    select
        *,
        period = 'current' as is_current
    from {{ ref('window_checks') }}
),

counts as (
    select
        procedure_id,
        {%- for count in counts %}
            {{ total(count, 'is_current') }} as {{ count }},
        {%- endfor %}
        {{ total('measurable', 'not is_current') }} as prior_measurable,
        {{ total('followed', 'not is_current') }} as prior_followed,
        {{ mean_score('sum(score) filter (where is_current)', total('scored', 'is_current')) }} as mean_score
    from checks
    group by procedure_id
    having sum(checks) > 0
),

open_patterns as (
    select
        procedure_id,
        count(distinct row(lineage_id, failure_mode)) as open_patterns
    from {{ ref('pattern_findings') }}
    where findings > 0
    group by procedure_id
)

select
    procedures.procedure_name,
    counts.*,
    {{ percent('followed', 'measurable') }} as pass_rate,
    {{ is_thin('measurable') }} as thin,
    {{ percent('prior_followed', 'prior_measurable') }} as prior_pass_rate,
    {{ percent('followed', 'measurable') }} - {{ percent('prior_followed', 'prior_measurable') }} as delta_points,
    coalesce(open_patterns.open_patterns, 0) as open_patterns
from counts
inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
left join open_patterns using (procedure_id)
