-- A null withdraws the verdict or override before it.
alter table tallymark_raw.verdicts alter verdict drop not null;
alter table tallymark_raw.overrides alter correct drop not null;

-- Overrides keep their history. When those of format 0001 were received is not known.
alter table tallymark_raw.overrides add sequence bigint not null default 0, add received_at timestamptz;
alter table tallymark_raw.overrides alter sequence drop default, alter received_at set default now();
alter table tallymark_raw.overrides drop constraint overrides_pkey;
alter table tallymark_raw.overrides add constraint overrides_pkey primary key (workspace, session_id, rule_key, sequence);
create index overrides_by_rule on tallymark_raw.overrides (workspace, rule_id);

alter table tallymark_raw.tokens drop constraint tokens_scope_check;
alter table tallymark_raw.tokens add constraint tokens_scope_check check (scope in ('read', 'review', 'write'));

-- A row for each browser that is signed in.
create table tallymark_raw.passes (
    pass_hash bytea primary key,
    expires_at timestamptz not null
);

create table tallymark_raw.webhooks (
    workspace text collate "C" not null,
    webhook_id text collate "C" not null,
    url text not null,
    created_at timestamptz not null default now(),
    primary key (workspace, webhook_id)
);

-- Each row that an alert model has returned, as it first read. `alert_id` is a hash of `alert` and `key`.
create table tallymark_raw.alerts (
    workspace text collate "C" not null,
    alert_id bigint not null,
    alert text collate "C" not null,
    key text collate "C" not null,
    text text not null,
    link text not null,
    raised_at timestamptz not null default now(),
    primary key (workspace, alert_id)
);

-- An alert on its way to a webhook. `due_at` is the next attempt, and null once it is delivered or given up.
create table tallymark_raw.deliveries (
    workspace text collate "C" not null,
    webhook_id text collate "C" not null,
    alert_id bigint not null,
    queued_at timestamptz not null default now(),
    due_at timestamptz default now(),
    delivered_at timestamptz,
    last_failure text,
    primary key (workspace, alert_id, webhook_id)
);
create index deliveries_due on tallymark_raw.deliveries (workspace, webhook_id, due_at) where due_at is not null;
