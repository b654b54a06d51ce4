-- A job may name an address to be told when it is done, and shows how that has gone.
alter table job
  add column notify_url text,
  add column notification jsonb;

-- A message that is still to be delivered. It outlives a job that is deleted meanwhile.
create table webhook (
  id text primary key,
  serial bigint generated always as identity,
  owner text not null,
  job_id text not null,
  url text not null,
  endpoint text generated always as (split_part(url, '?', 1)) stored,
  body text not null,
  attempts integer not null default 0,
  due_at timestamptz not null default now(),
  lease bigint not null default 0,
  leased_until timestamptz not null default '-infinity'
);
create index on webhook (due_at);
create trigger announce_work after insert on webhook for each row execute function announce_work();

create table webhook_secret (
  owner text primary key,
  secret text not null,
  previous text,
  made_at timestamptz not null default now()
);
