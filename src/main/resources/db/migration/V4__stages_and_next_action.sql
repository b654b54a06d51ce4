-- A job names its next action, reads any number of tables, and keeps a table for each finished stage.
alter table job
  add column next_action text not null default 'AWAIT_INPUTS',
  add column other_input_ids text[] not null default '{}',
  add column stage_outputs jsonb not null default '[]',
  alter column inputs set default '[]';

update job set
  next_action = case
    when done then 'NONE'
    when state = 'CANCELLING' or error is not null then 'STOP'
    when output is not null then 'LOAD'
    when attempt is not null then 'FOLLOW'
    when engine = 'LOCAL' then 'START_LOCALLY'
    when engine = 'YARN' then 'START_ON_YARN'
    else 'AWAIT_INPUTS' end,
  other_input_ids = array_remove(array[with_id], null),
  inputs = coalesce(inputs, '[]'),
  stage_outputs = to_jsonb(array_remove(array[unsorted, output || '{"columns": []}'], null)),
  attempt = attempt || jsonb_build_object(
    'engine', case when attempt ->> 'applicationId' is null then 'LOCAL' else 'YARN' end,
    'stage', case when unsorted is null then 'compute' else 'sort' end,
    'reads', case
      when unsorted is not null then array[jsonb_array_length(inputs)]
      when with_id is not null then array[0, 1]
      else array[0] end,
    'outputLimit', 9223372036854775807);

alter table job drop column with_id, drop column unsorted, drop column output, alter column inputs set not null;
create index on job (next_action) where not done;

-- Storage names its owner, so that every table whose rows are claimed has one.
alter table storage add column owner text not null default '';
update storage set owner = holder.owner
from storage_use, (select id, owner from dataset union all select id, owner from job) holder
where storage_use.storage_id = storage.id and storage_use.holder = holder.id;
