-- Rows of storage, dataset and job are claimed by replicas through two columns: lease rises with
-- every claim, and leased_until is when another replica may claim the row.

-- A place for data: a folder in HDFS, or the blocks of a stored result. The row comes first.
create table storage (
  id text primary key,
  idle_since timestamptz not null default now(),
  swept_at timestamptz,
  lease bigint not null default 0,
  leased_until timestamptz not null default '-infinity'
);

create table dataset (
  id text primary key,
  serial bigint generated always as identity,
  owner text not null,
  idempotency_key text,
  request_hash text not null,
  name text not null,
  state text not null,
  options jsonb not null,
  originals text not null,
  files jsonb not null,
  bytes bigint not null,
  content jsonb,
  error jsonb,
  created_at timestamptz not null,
  lease bigint not null default 0,
  leased_until timestamptz not null default '-infinity',
  unique (owner, idempotency_key)
);
create index on dataset (owner, serial);
create index on dataset (serial) where state = 'READING';
create index on dataset (created_at);

create table job (
  id text primary key,
  serial bigint generated always as identity,
  owner text not null,
  idempotency_key text,
  request_hash text not null,
  type text not null,
  input_id text not null,
  with_id text,
  params text not null,
  requested_engine text not null,
  reuse boolean not null,
  columns jsonb not null,
  state text not null,
  done boolean generated always as (state in ('SUCCEEDED', 'FAILED', 'CANCELLED')) stored,
  phase text not null,
  progress double precision not null,
  engine text,
  fingerprint text,
  jar text,
  inputs jsonb,
  attempt jsonb,
  unsorted jsonb,
  output jsonb,
  faults integer not null,
  attempts integer not null,
  application_id text,
  yarn jsonb,
  counts jsonb,
  counters text not null,
  result jsonb,
  reused_from text,
  error jsonb,
  created_at timestamptz not null,
  deadline timestamptz not null,
  ready_at timestamptz,
  started_at timestamptz,
  computed_at timestamptz,
  finished_at timestamptz,
  log text not null default '',
  lease bigint not null default 0,
  leased_until timestamptz not null default '-infinity',
  unique (owner, idempotency_key)
);
create index on job (owner, serial);
create index on job (owner, state, serial);
create index on job (owner, type, serial);
create index on job (owner, started_at);
create index on job (owner) where not done;
create index on job (owner, fingerprint, serial) where state = 'SUCCEEDED';
create index on job (finished_at) where done;

-- Storage with no row here is swept. The holder is a dataset's id or a job's.
create table storage_use (
  storage_id text not null references storage,
  holder text not null,
  dataset_id text generated always as (case when starts_with(holder, 'ds_') then holder end) stored
    references dataset on delete cascade,
  job_id text generated always as (case when starts_with(holder, 'job_') then holder end) stored
    references job on delete cascade,
  primary key (storage_id, holder),
  check (num_nonnulls(dataset_id, job_id) = 1)
);
create index on storage_use (holder);
create index on storage_use (dataset_id);
create index on storage_use (job_id);

-- Consecutive rows of a result, in the row format of the files in HDFS. Rows count from 0.
create table result_block (
  storage_id text not null references storage on delete cascade,
  first_row bigint not null,
  end_row bigint not null,
  rows text not null,
  primary key (storage_id, end_row)
);
alter table result_block alter rows set storage external;

-- The grace before a sweep runs from the last use. A row that is locked is being used or released
-- by someone else just now; skipping it means that releases never wait or deadlock.
create function mark_idle() returns trigger language plpgsql as $$
begin
  update storage set idle_since = now()
  where id = (select id from storage where id = old.storage_id for no key update skip locked);
  return null;
end $$;
create trigger mark_idle after delete on storage_use for each row execute function mark_idle();

-- Every replica listens: for an id on behalf of waiting clients, for a table's name to claim work.
create function announce_row() returns trigger language plpgsql as $$
begin
  perform pg_notify('howdah', old.id);
  return null;
end $$;
create function announce_work() returns trigger language plpgsql as $$
begin
  perform pg_notify('howdah', tg_table_name);
  return null;
end $$;
create trigger announce_row after update of state or delete on dataset
  for each row execute function announce_row();
create trigger announce_work after insert on dataset
  for each row execute function announce_work();
create trigger announce_row after update of state, phase, progress, engine, yarn or delete on job
  for each row execute function announce_row();
create trigger announce_work after insert or update of state, engine on job
  for each row execute function announce_work();
