-- The moment that a job's statement takes for the present, if its request gave one.
alter table job add column as_of timestamptz;

-- A new job records its uses of storage before its row is inserted, so that the row is written once.
alter table storage_use alter constraint storage_use_job_id_fkey deferrable initially deferred;

-- Each announcement makes every replica look through all its queues. A job that is leased is no work
-- for them, and one that is done makes work only for a job that waits for its rows or its turn on YARN.
create function announce_job_work() returns trigger language plpgsql as $$
begin
  if not new.done then
    if new.leased_until <= now() then
      perform pg_notify('howdah', 'job');
    end if;
  elsif new.engine = 'YARN' or exists (
      select from job where not done and next_action = 'AWAIT_INPUTS' and new.id = any (input_id || other_input_ids)) then
    perform pg_notify('howdah', 'job');
  end if;
  return null;
end $$;

drop trigger announce_work on job;
create trigger announce_work after insert or update of state, engine on job
  for each row execute function announce_job_work();
