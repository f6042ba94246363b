-- Its queries and functions are those of an earlier version. Its views stay for BI tools until a build replaces them.
delete from tallymark_raw.live_build;
