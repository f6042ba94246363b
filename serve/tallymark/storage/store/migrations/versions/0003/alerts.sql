-- The workspace's zone when an alert was raised, which its key's day is in.
alter table tallymark_raw.alerts add timezone text;

-- Nothing is posted to a webhook before this.
alter table tallymark_raw.webhooks add waits_until timestamptz;
