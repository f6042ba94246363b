select * from {{ ref('releases') }} as releases
where
    releases.release in (
        select counts.release from {{ ref('release_checks') }} as counts
        where counts.checks > 0
    )
