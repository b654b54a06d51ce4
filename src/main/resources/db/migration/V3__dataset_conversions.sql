-- Conversions that were begun and not handed back, so that one that ends its replica is not tried for ever.
alter table dataset add column conversions integer not null default 0;
