-- A sql job may name all its tables in its parameters, or have none.
alter table job alter column input_id drop not null;
