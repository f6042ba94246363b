select * from {{ own('int_releases') }} as releases
