-- A job shows who submitted it and its parameters' defaults, and may ask to be deleted some time after it is done.
alter table job
  add column submitted_by text,
  add column effective_params text,
  add column expires_after_seconds bigint,
  add column expires_at timestamptz,
  drop column size;
update job set submitted_by = substr(owner, length('key:') + 1) where starts_with(owner, 'key:');
alter table job add column size bigint generated always as (
  octet_length(params) + octet_length(coalesce(effective_params, params)) + octet_length(columns::text)
  + octet_length(counters) + octet_length(labels::text) + octet_length(applications::text)) stored;
create index on job (expires_at) where expires_at is not null;

-- A dataset may ask the same, and has labels.
alter table dataset
  add column labels jsonb not null default '{}',
  add column expires_after_seconds bigint,
  add column expires_at timestamptz,
  drop column size;
alter table dataset add column size bigint generated always as (
  octet_length(options::text) + octet_length(files::text) + coalesce(octet_length(content::text), 0)
  + octet_length(labels::text)) stored;
create index on dataset (expires_at) where expires_at is not null;
create index on dataset using gin (labels jsonb_path_ops) where labels <> '{}';
