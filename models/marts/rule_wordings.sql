select * from ({{ wordings_of(ref('int_wording_mentions'), ref('int_releases')) }}) as wordings
where first_seen is not null
