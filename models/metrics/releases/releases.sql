select * from {{ in_workspace('int_releases') }} as releases
