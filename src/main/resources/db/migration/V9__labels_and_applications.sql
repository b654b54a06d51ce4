-- A job has labels, and lists every YARN application that it has had.
alter table job
  add column labels jsonb not null default '{}',
  add column applications jsonb not null default '[]',
  drop column size;
update job set applications = jsonb_build_array(jsonb_build_object('id', application_id, 'name', 'Howdah ' || id, 'status', yarn))
where application_id is not null and yarn is not null;
alter table job add column size bigint generated always as (
  octet_length(params) + octet_length(columns::text) + octet_length(counters)
  + octet_length(labels::text) + octet_length(applications::text)) stored;
create index on job using gin (labels jsonb_path_ops) where labels <> '{}';
create index on dataset using hash (name);
