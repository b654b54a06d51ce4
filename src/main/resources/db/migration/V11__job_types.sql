-- The job types that owners have defined, each in its latest version.
create table job_type (
  id text primary key,
  owner text not null,
  name text not null,
  version integer not null,
  shared boolean not null,
  definition text not null,
  jar jsonb,
  unique (owner, name)
);
create unique index on job_type (name) where shared;

-- A job keeps the version that it was submitted with.
alter table job
  add column type_version integer,
  add column definition jsonb,
  add column program boolean not null default false;

-- A job type uses the storage that holds its jar.
alter table storage_use
  add column type_id text generated always as (case when starts_with(holder, 'type_') then holder end) stored
    references job_type on delete cascade,
  drop constraint storage_use_check,
  add check (num_nonnulls(dataset_id, job_id, type_id) = 1);
create index on storage_use (type_id) where type_id is not null;
