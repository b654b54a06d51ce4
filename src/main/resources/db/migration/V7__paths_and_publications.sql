-- A dataset may be of files that were found by path, and may be converted by tasks.
alter table dataset
  add column found jsonb,
  add column rounds jsonb not null default '[]',
  add column progress double precision not null default 0;

-- A job may publish its result.
alter table job
  add column publication jsonb,
  add column publishing boolean not null default false;

-- The hidden folder beside a user's path in which a publication is written. It is swept with the rest.
alter table storage add column draft text;
