with sides as (
    select
        compared_releases.place,
        rates.*
    from {{ ref('audited_rates') }} as rates
    inner join {{ ref('compared_releases') }} as compared_releases using (release)
    where rates.pass_rate is not null and not {{ is_comparing_versions() }}
)

select
    {{ compared_row_key('b.place', 'procedure_id') }} as row_key,
    procedure_id,
    b.pass_rate - a.pass_rate as audit_points,
    a.pass_rate as a_pass_rate,
    a.n as a_audits,
    a.rate as a_audited_rate,
    a.worth_below as a_worth_n,
    b.pass_rate as b_pass_rate,
    b.n as b_audits,
    b.rate as b_audited_rate,
    b.worth_above as b_worth_n
from sides as a
inner join sides as b using (procedure_id)
where a.place = 1 and b.place = 2
