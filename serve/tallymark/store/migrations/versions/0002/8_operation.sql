-- When the newest stored request, and the newest that deleted something, reached a service.
alter table tallymark_raw.workspaces add last_write_at timestamptz, add last_deletion_at timestamptz;
