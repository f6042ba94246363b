-- A call's price also depends on who served it, and at which tier. Empty is not said, or standard.
-- The three names can be too long for an index, so `serving_key` stands for the last two: 0 when both are empty.
alter table tallymark_raw.models
add provider text collate "C" not null default '',
add service_tier text collate "C" not null default '',
add serving_key bigint not null default 0;
alter table tallymark_raw.models drop constraint models_pkey;
alter table tallymark_raw.models add constraint models_pkey primary key (workspace, model, serving_key);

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
