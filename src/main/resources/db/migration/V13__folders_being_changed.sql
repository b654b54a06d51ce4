-- The user's folder that a storage's draft is moved into, with a slash at its end, and when those moves
-- ended. That is infinity while they go on.
alter table storage
  add column changed_folder text,
  add column changed_until timestamptz;
create index on storage (changed_until) where changed_until is not null;
