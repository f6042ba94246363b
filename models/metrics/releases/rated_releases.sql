select * from {{ ref('releases') }}
where release in (select member from {{ ref('member_checks') }} where checks > 0)
