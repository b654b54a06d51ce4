-- A result that is being published has a row of its own, for as long as its job is unfinished.
create table publication (
  job_id text primary key references job on delete cascade,
  owner text not null,
  output jsonb not null,
  result jsonb not null,
  step jsonb not null
);
insert into publication
select id, owner, publication, inputs -> 0, case
  when next_action = 'PUBLISH' then jsonb_build_object(
    'kind', 'drafted', 'folder', attempt -> 'draft', 'storage', attempt -> 'storage', 'parts', attempt -> 'parts')
  when stage_outputs <> '[]' then jsonb_build_object('kind', 'measured', 'extremes', stage_outputs -> 0)
  else '{"kind": "begun"}' end
from job where publishing;

-- An attempt names its kind, and has only the fields of that kind.
create function pg_temp.of_kind(attempt jsonb) returns jsonb language sql strict as $$
  select jsonb_build_object('storage', attempt -> 'storage') || case
    when attempt ->> 'tag' is not null then jsonb_build_object('kind', 'program', 'tag', attempt -> 'tag')
    when attempt ->> 'engine' = 'LOCAL' then jsonb_build_object('kind', 'local', 'expected', expected)
    else jsonb_build_object(
      'kind', 'yarn', 'expected', expected, 'applicationId', attempt -> 'applicationId',
      'submission', attempt -> 'submission', 'recordedAtMillis', attempt -> 'recordedAtMillis') end
  from (select jsonb_object_agg(key, value) from jsonb_each(attempt)
    where key in ('stage', 'last', 'reads', 'parts', 'outputLimit', 'share', 'draft')) kept (expected)
$$;
update dataset set rounds = (
  select jsonb_agg(round || jsonb_build_object('attempt', pg_temp.of_kind(round -> 'attempt')) order by number)
  from jsonb_array_elements(rounds) with ordinality each (round, number))
where rounds <> '[]';

-- One column says what a job's attempts run.
alter table job
  add column work text not null default 'QUERY',
  add column progress_before double precision not null default 0;
update job set
  work = case when publishing then 'PUBLICATION' when program then 'PROGRAM' else 'QUERY' end,
  progress_before = coalesce((attempt ->> 'progressBefore')::double precision, 0),
  attempt = case when next_action <> 'PUBLISH' then pg_temp.of_kind(attempt) end,
  inputs = case when publishing then '[]' else inputs end,
  stage_outputs = case when publishing then '[]' else stage_outputs end
where program or not done;
alter table job drop column program, drop column publishing;
alter table job rename column publication to output;
