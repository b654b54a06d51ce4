-- The sweeper starts with what fell idle last, so it finds its work without passing all that is in use.
create index on storage (idle_since);
