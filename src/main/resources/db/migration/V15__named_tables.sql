-- A name for rows that change. The row describes the table's latest version.
create table named_table (
  id text primary key,
  serial bigint generated always as identity,
  owner text not null,
  name text not null,
  description text not null,
  readers text[] not null,
  version bigint not null,
  last_version bigint not null,
  last_listing text not null,
  replaced_in bigint not null,
  fingerprint text not null,
  columns jsonb not null,
  row_count bigint not null,
  rejected_rows bigint not null,
  reading jsonb not null,
  folder jsonb,
  unmerged integer not null,
  merge_at timestamptz,
  created_at timestamptz not null,
  updated_at timestamptz not null,
  size bigint generated always as (
    octet_length(description) + octet_length(columns::text) + octet_length(reading::text)
    + coalesce(octet_length(folder::text), 0) + 100 * cardinality(readers)) stored,
  lease bigint not null default 0,
  leased_until timestamptz not null default '-infinity',
  unique (owner, name)
);
create index on named_table using gin (readers) where readers <> '{}';
create index on named_table (merge_at) where merge_at is not null;

-- The latest version's rows are those of its parts, in the order of their positions.
create table table_part (
  id bigint generated always as identity primary key,
  table_id text not null references named_table on delete cascade,
  position bigint not null,
  rows jsonb not null,
  storages text[] not null,
  can_be_merged boolean not null,
  size bigint generated always as (octet_length(rows::text)) stored
);
create index on table_part (table_id, position);

-- A dataset that is being read for a table, and what is to become of its rows.
create table table_reading (
  dataset_id text primary key references dataset on delete cascade,
  owner text not null,
  name text not null,
  purpose jsonb not null,
  was_answered boolean not null default false,
  -- The table as these rows left it, in the JSON that their sender is answered with.
  answer text
);
create index on table_reading (owner, name);
alter table dataset add column precedent jsonb;

-- The appends that have landed, of those that had an Idempotency-Key.
create table table_append (
  owner text not null,
  idempotency_key text not null,
  request_hash text not null,
  table_id text not null references named_table on delete cascade,
  primary key (owner, idempotency_key)
);
create index on table_append (table_id);

alter table storage_use
  add column table_id text generated always as (case when starts_with(holder, 'tbl_') then holder end) stored
    references named_table on delete cascade,
  drop constraint storage_use_check,
  add check (num_nonnulls(dataset_id, job_id, type_id, table_id) = 1);
create index on storage_use (table_id) where table_id is not null;

-- A job names the versions that it reads, keeps their rows until it can start, and waits for those still being read.
alter table job
  add column versions jsonb not null default '[]',
  add column held_versions jsonb not null default '[]',
  add column awaited_ids text[] not null default '{}';
