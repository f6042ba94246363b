select distinct place, release from {{ ref('arm_members') }}
