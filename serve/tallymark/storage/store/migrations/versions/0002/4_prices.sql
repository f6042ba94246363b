-- A call's price also depends on who served it, and at which tier. Empty is not said, or standard.
-- The three names can be too long for an index, so `serving_key` stands for the last two: 0 when both are empty.
alter table tallymark_raw.models
add provider text collate "C" not null default '',
add service_tier text collate "C" not null default '',
add serving_key bigint not null default 0,
add first_day date not null default '-infinity',
add last_day date not null default 'infinity',
-- Calls are counted only until the model is common.
add calls bigint not null default 0,
add is_common boolean not null default false;
alter table tallymark_raw.models drop constraint models_pkey;
alter table tallymark_raw.models add constraint models_pkey primary key (workspace, model, serving_key);
create index models_in_common_use on tallymark_raw.models (workspace) where is_common;

update tallymark_raw.models
set first_day = used.first_day, last_day = used.last_day, calls = used.calls, is_common = used.calls >= 100
from (
    select workspace, model, min(day) as first_day, max(day) as last_day, count(*) as calls
    from tallymark_raw.model_calls
    group by workspace, model
) as used
where models.workspace = used.workspace and models.model = used.model;

alter table tallymark_raw.prices
add service_tier text collate "C" not null default '',
add extra_prices jsonb,
-- Where the entry's next tier begins.
add up_to bigint;

update tallymark_raw.prices set up_to = (
    select min(higher.above) from tallymark_raw.prices as higher
    where higher.workspace = prices.workspace and higher.entry_key = prices.entry_key and higher.above > prices.above
);

create index prices_by_model on tallymark_raw.prices (workspace, lower(model));
