-- A row's size is known without reading the row, so that memory can be set aside for it first.
-- A table names its longest row, or a bound on it, where it said only whether that was over 1 MiB.
-- The larger bound is the longest row that the default limits allow.
create function pg_temp.sized(rows jsonb) returns jsonb language sql strict as $$
  select rows - 'hasLongRows' || jsonb_build_object('longestRow', least(
    (select coalesce(sum((part ->> 'bytes')::bigint), 0) from jsonb_array_elements(rows -> 'parts') part),
    case when not coalesce((rows ->> 'hasLongRows')::boolean, false) then 1048576 else 33560432 end))
$$;
create function pg_temp.all_sized(tables jsonb) returns jsonb language sql strict as $$
  select coalesce(jsonb_agg(pg_temp.sized(rows) order by number), '[]')
  from jsonb_array_elements(tables) with ordinality each (rows, number)
$$;

update dataset set content = content || jsonb_build_object(
  'rows', pg_temp.sized(content -> 'rows'), 'rejects', pg_temp.sized(content -> 'rejects'))
where content is not null;
update job set
  inputs = pg_temp.all_sized(inputs),
  stage_outputs = pg_temp.all_sized(stage_outputs),
  result = result || jsonb_build_object('table', pg_temp.sized(result -> 'table'));

alter table dataset
  add column size bigint generated always as
    (octet_length(options::text) + octet_length(files::text) + coalesce(octet_length(content::text), 0)) stored,
  -- What its conversion is known to need, if that is more than the usual.
  add column extra_memory bigint not null default 0;
alter table job
  add column size bigint generated always as
    (octet_length(params) + octet_length(columns::text) + octet_length(counters)) stored;
