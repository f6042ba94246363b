-- A check's draw is a fixed random number. The index `checks_drawn_first` holds those whose draw divides by 64.
with checks as {{ filtered_first() }} (
    select
        *,
        checked_result = 'followed' as is_checker_pass,
        hashtextextended(session_id || ' ' || procedure_id, 0) as draw
    from {{ in_request('int_checks') }} as checks
    where is_rated and {{ is_measurable('result') }} and {{ matches(['procedure']) }}
),

-- The checker's passes, and its fails. Audited checks keep their places, so that an audit moves no other check.
piles as {{ computed_first() }} (
    select
        results.is_checker_pass,
        {{ param('offset') }}::bigint + {{ param('limit') }} + 1 + (
            select count(*) from checks
            where checks.has_audit and checks.is_checker_pass = results.is_checker_pass
        ) as wanted
    from (values (true), (false)) as results (is_checker_pass)
),

drawn as (
    select tops.*
    from piles
    cross join lateral (
        {% for is_drawn_first in ('draw % 64 = 0', 'draw % 64 <> 0') -%}
        (
            select * from checks
            where checks.is_checker_pass = piles.is_checker_pass and {{ is_drawn_first }}
            order by checks.draw, checks.session_id, checks.procedure_id
            limit piles.wanted
        )
        {{ 'union all' if loop.first }}
        {% endfor -%}
        limit piles.wanted
    ) as tops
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
    session_id,
    procedure_id,
    started_at,
    {{ dimensions() }},
    case_id,
    attributes,
    row_number() over (order by turn, session_id, procedure_id) as place
from timed
where not has_audit
