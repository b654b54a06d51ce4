-- The table of the metastore, of Iceberg or of Delta Lake that a table follows, if it does.
alter table named_table add column warehouse jsonb, drop column size;

alter table named_table add column size bigint generated always as (
  octet_length(description) + octet_length(columns::text) + octet_length(reading::text)
  + coalesce(octet_length(folder::text), 0) + coalesce(octet_length(warehouse::text), 0)
  + 100 * cardinality(readers)) stored;
