{% set wanted = param('offset') ~ '::bigint + ' ~ param('limit') ~ ' + 1' -%}

-- A check's draw is a fixed random number. The index `checks_drawn_first` holds those whose draw divides by 64.
with checks as not materialized (
    select
        {{ session_dimensions() }},
        procedure_id,
        has_audit,
        checked_result = 'followed' as is_checker_pass,
        hashtextextended(session_id || ' ' || procedure_id, 0) as draw
    from {{ in_request('int_checks') }} as checks
    where is_rated and {{ is_measurable('result') }}
),

drawn_first as (
    select * from checks
    where draw % 64 = 0
),

-- There are two piles: the checker's passes, and its fails. The other checks are read only if one runs short.
short_piles as materialized (
    select piles.is_checker_pass
    from (values (true), (false)) as piles (is_checker_pass)
    where
        {{ wanted }} > (
            select count(*) from drawn_first
            where drawn_first.is_checker_pass = piles.is_checker_pass and not drawn_first.has_audit
        )
),

-- Audited checks keep their places, so that an audit moves no other check.
drawn as (
    select * from drawn_first
    union all
    select others.*
    from short_piles
    cross join lateral (
        select * from checks
        where checks.is_checker_pass = short_piles.is_checker_pass and checks.draw % 64 <> 0
        order by checks.draw, checks.session_id, checks.procedure_id
        limit {{ wanted }} + (select count(*) from checks as audited where audited.has_audit)
    ) as others
),

-- Each pile comes at exponential intervals, so that which is next is a fair coin whatever came before.
timed as (
    select
        *,
        sum(-ln(((draw >> 8 & 65535) + 0.5)::float8 / 65536)) over (
            partition by is_checker_pass order by draw % 64 <> 0, draw, session_id, procedure_id
        ) as turn
    from drawn
)

select
    *,
    row_number() over (order by turn, session_id, procedure_id) as place
from timed
where not has_audit
