-- What each folder in HDFS holds, which counts against its owner's quota while anything uses it.
alter table storage add column bytes bigint not null default 0;
create index on storage (owner) where bytes > 0;

with tables as (
  select content -> 'rows' as rows from dataset
  union select content -> 'rejects' from dataset
  union select result -> 'table' from job
  union select jsonb_array_elements(stage_outputs) from job
), files as (
  select distinct rows ->> 'storage' as id, part ->> 'name' as name, (part ->> 'bytes')::bigint as bytes
  from tables, jsonb_array_elements(rows -> 'parts') part
  union select originals, '', bytes from dataset
)
update storage set bytes = folder.bytes
from (select id, sum(bytes) as bytes from files group by id) folder where folder.id = storage.id;
