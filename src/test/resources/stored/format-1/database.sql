SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.announce_row() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  perform pg_notify('howdah', old.id);
  return null;
end $$;
CREATE FUNCTION public.announce_work() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  perform pg_notify('howdah', tg_table_name);
  return null;
end $$;
CREATE FUNCTION public.mark_idle() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  update storage set idle_since = now()
  where id = (select id from storage where id = old.storage_id for no key update skip locked);
  return null;
end $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.dataset (
    id text NOT NULL,
    serial bigint NOT NULL,
    owner text NOT NULL,
    idempotency_key text,
    request_hash text NOT NULL,
    name text NOT NULL,
    state text NOT NULL,
    options jsonb NOT NULL,
    originals text NOT NULL,
    files jsonb NOT NULL,
    bytes bigint NOT NULL,
    content jsonb,
    error jsonb,
    created_at timestamp with time zone NOT NULL,
    lease bigint DEFAULT 0 NOT NULL,
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);
ALTER TABLE public.dataset ALTER COLUMN serial ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.dataset_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE public.job (
    id text NOT NULL,
    serial bigint NOT NULL,
    owner text NOT NULL,
    idempotency_key text,
    request_hash text NOT NULL,
    type text NOT NULL,
    input_id text NOT NULL,
    with_id text,
    params text NOT NULL,
    requested_engine text NOT NULL,
    reuse boolean NOT NULL,
    columns jsonb NOT NULL,
    state text NOT NULL,
    done boolean GENERATED ALWAYS AS ((state = ANY (ARRAY['SUCCEEDED'::text, 'FAILED'::text, 'CANCELLED'::text]))) STORED,
    phase text NOT NULL,
    progress double precision NOT NULL,
    engine text,
    fingerprint text,
    jar text,
    inputs jsonb,
    attempt jsonb,
    unsorted jsonb,
    output jsonb,
    faults integer NOT NULL,
    attempts integer NOT NULL,
    application_id text,
    yarn jsonb,
    counts jsonb,
    counters text NOT NULL,
    result jsonb,
    reused_from text,
    error jsonb,
    created_at timestamp with time zone NOT NULL,
    deadline timestamp with time zone NOT NULL,
    ready_at timestamp with time zone,
    started_at timestamp with time zone,
    computed_at timestamp with time zone,
    finished_at timestamp with time zone,
    log text DEFAULT ''::text NOT NULL,
    lease bigint DEFAULT 0 NOT NULL,
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);
ALTER TABLE public.job ALTER COLUMN serial ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.job_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.result_block (
    storage_id text NOT NULL,
    first_row bigint NOT NULL,
    end_row bigint NOT NULL,
    rows text NOT NULL
);
ALTER TABLE ONLY public.result_block ALTER COLUMN rows SET STORAGE EXTERNAL;
CREATE TABLE public.storage (
    id text NOT NULL,
    idle_since timestamp with time zone DEFAULT now() NOT NULL,
    swept_at timestamp with time zone,
    lease bigint DEFAULT 0 NOT NULL,
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);
CREATE TABLE public.storage_use (
    storage_id text NOT NULL,
    holder text NOT NULL,
    dataset_id text GENERATED ALWAYS AS (
CASE
    WHEN starts_with(holder, 'ds_'::text) THEN holder
    ELSE NULL::text
END) STORED,
    job_id text GENERATED ALWAYS AS (
CASE
    WHEN starts_with(holder, 'job_'::text) THEN holder
    ELSE NULL::text
END) STORED,
    CONSTRAINT storage_use_check CHECK ((num_nonnulls(dataset_id, job_id) = 1))
);
INSERT INTO public.dataset OVERRIDING SYSTEM VALUE VALUES ('ds_7de731e67d06cc6849970086e1bc', 1, 'key:sandbox', NULL, '66651981ca3131784a9ed08f4230569a3ba3fae94bac5820bad3359970fea761', 'cities.csv', 'READY', '{"trim": true, "types": [], "format": "CSV", "header": null, "columns": [], "decimal": null, "onBadRow": "SKIP", "skipRows": null, "dateOrder": null, "delimiter": null, "nullValues": []}', 'st_0cf67d279b3d72eba55bca82c65b', '[{"name": "cities.csv", "bytes": 81, "sha256": "aa6cc5119696d9e7f77075005509c1680cd2e09b26e21b6299f7e989647e14d3", "tabular": true, "encoding": null}]', 81, '{"rows": {"parts": [{"name": "rows", "bytes": 51}], "columns": [{"name": "city", "type": "STRING", "unclear": null}, {"name": "amount", "type": "DECIMAL", "unclear": null}, {"name": "day", "type": "DATE", "unclear": null}, {"name": "weight", "type": "STRING", "unclear": "''9 kg'' (cities.csv, line 2) is neither a number nor a date with a four-digit year. If it means \"missing\", set nullValue to it; to treat the column as text, set type=weight:string."}], "storage": "st_1f2a508f559b4db3b8e2acc2630a", "rowCount": 2, "fingerprint": "3fdeab7fa25fbb22375a95c000d702cf79cdd053da79abe0d386cd1a742c2667"}, "rejects": {"parts": [{"name": "rejects", "bytes": 78}], "columns": [{"name": "file", "type": "STRING", "unclear": null}, {"name": "line", "type": "INTEGER", "unclear": null}, {"name": "reason", "type": "STRING", "unclear": null}], "storage": "st_1f2a508f559b4db3b8e2acc2630a", "rowCount": 1, "fingerprint": "494fab6975f79fec4651b3ee5a2ad1c54ff6a0bacf8b193a5c47c93c86bf6656"}, "readings": [{"gzip": false, "trim": true, "type": [], "column": [], "format": "CSV", "header": true, "decimal": "COMMA", "encoding": "UTF-8", "onBadRow": "SKIP", "skipRows": 0, "dateOrder": null, "delimiter": ";", "nullValue": []}], "nullCounts": [0, 0, 0, 1]}', NULL, '2026-12-31 06:46:42.221819+00', 2, '2026-12-31 06:46:43.891211+00');
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'tables', 'SQL', 'db/migration/V1__tables.sql', -145435672, 'howdah', '2026-12-31 06:46:36.98009', 77, true);
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('job_f6de15296b469c7fa628a83d4456', 2, 'key:sandbox', NULL, '239c8c50d6be9fa969996a8ef08d41941bfd6434d749889f951a07e537624072', 'select', 'ds_7de731e67d06cc6849970086e1bc', NULL, '{"columns":["city","amount","day"]}', 'AUTO', true, '[{"name": "city", "type": "STRING", "unclear": null}, {"name": "amount", "type": "DECIMAL", "unclear": null}, {"name": "day", "type": "DATE", "unclear": null}]', 'SUCCEEDED', DEFAULT, 'Succeeded', 1, 'LOCAL', 'fd2625e83a0d360f6a6a111f761c6a807592fd8d1faa07ca4866ba20d8b59ea4', 'e4f27b04584bee4f88b175c4e4ada68a829a5628d8a84192b184532b0de62e9d', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"read": 2, "written": 2, "filtered": 0}', '{"FileInputFormatCounter":{"BYTES_READ":0},"FileOutputFormatCounter":{"BYTES_WRITTEN":0},"FileSystemCounter":{"FILE_BYTES_READ":104,"FILE_BYTES_WRITTEN":209840,"FILE_LARGE_READ_OPS":0,"FILE_READ_OPS":0,"FILE_WRITE_OPS":0,"HDFS_BYTES_READ":51,"HDFS_BYTES_READ_EC":0,"HDFS_BYTES_WRITTEN":43,"HDFS_LARGE_READ_OPS":0,"HDFS_READ_OPS":3,"HDFS_WRITE_OPS":3},"Howdah":{"FILTERED":0,"JOINED":0,"READ":2,"READ_WITH":0,"UNMATCHED":0,"WRITTEN":2,"WRITTEN_BYTES":43},"TaskCounter":{"COMMITTED_HEAP_BYTES":129892352,"FAILED_SHUFFLE":0,"GC_TIME_MILLIS":0,"MAP_INPUT_RECORDS":2,"MAP_OUTPUT_RECORDS":2,"MERGED_MAP_OUTPUTS":0,"SPILLED_RECORDS":0,"SPLIT_RAW_BYTES":60}}', '{"table": {"parts": [{"name": "rows/part-00000", "bytes": 43}], "columns": [{"name": "city", "type": "STRING", "unclear": null}, {"name": "amount", "type": "DECIMAL", "unclear": null}, {"name": "day", "type": "DATE", "unclear": null}], "storage": "st_2f6beed773ecbb28491b94c97397", "rowCount": 2, "fingerprint": "fd2625e83a0d360f6a6a111f761c6a807592fd8d1faa07ca4866ba20d8b59ea4"}, "blocks": "st_3f67a087cb97a9d825776d7e8d29", "storedRows": 2}', 'job_4fde7cb2f81b9549576fc06f2367', NULL, '2026-12-31 06:46:48.414106+00', '2027-01-01 06:46:48.414106+00', '2026-12-31 06:46:48.414106+00', '2026-12-31 06:46:48.414106+00', NULL, '2026-12-31 06:46:48.414106+00', '2026-12-31T06:46:48.414106Z Took the result of job_4fde7cb2f81b9549576fc06f2367.
2026-12-31T06:46:48.414106Z Succeeded.
', 0, '-infinity');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('job_4fde7cb2f81b9549576fc06f2367', 1, 'key:sandbox', NULL, '239c8c50d6be9fa969996a8ef08d41941bfd6434d749889f951a07e537624072', 'select', 'ds_7de731e67d06cc6849970086e1bc', NULL, '{"columns":["city","amount","day"]}', 'AUTO', true, '[{"name": "city", "type": "STRING", "unclear": null}, {"name": "amount", "type": "DECIMAL", "unclear": null}, {"name": "day", "type": "DATE", "unclear": null}]', 'SUCCEEDED', DEFAULT, 'Succeeded', 1, 'LOCAL', 'fd2625e83a0d360f6a6a111f761c6a807592fd8d1faa07ca4866ba20d8b59ea4', 'e4f27b04584bee4f88b175c4e4ada68a829a5628d8a84192b184532b0de62e9d', NULL, NULL, NULL, NULL, 0, 1, NULL, NULL, '{"read": 2, "written": 2, "filtered": 0}', '{"FileInputFormatCounter":{"BYTES_READ":0},"FileOutputFormatCounter":{"BYTES_WRITTEN":0},"FileSystemCounter":{"FILE_BYTES_READ":104,"FILE_BYTES_WRITTEN":209840,"FILE_LARGE_READ_OPS":0,"FILE_READ_OPS":0,"FILE_WRITE_OPS":0,"HDFS_BYTES_READ":51,"HDFS_BYTES_READ_EC":0,"HDFS_BYTES_WRITTEN":43,"HDFS_LARGE_READ_OPS":0,"HDFS_READ_OPS":3,"HDFS_WRITE_OPS":3},"Howdah":{"FILTERED":0,"JOINED":0,"READ":2,"READ_WITH":0,"UNMATCHED":0,"WRITTEN":2,"WRITTEN_BYTES":43},"TaskCounter":{"COMMITTED_HEAP_BYTES":129892352,"FAILED_SHUFFLE":0,"GC_TIME_MILLIS":0,"MAP_INPUT_RECORDS":2,"MAP_OUTPUT_RECORDS":2,"MERGED_MAP_OUTPUTS":0,"SPILLED_RECORDS":0,"SPLIT_RAW_BYTES":60}}', '{"table": {"parts": [{"name": "rows/part-00000", "bytes": 43}], "columns": [{"name": "city", "type": "STRING", "unclear": null}, {"name": "amount", "type": "DECIMAL", "unclear": null}, {"name": "day", "type": "DATE", "unclear": null}], "storage": "st_2f6beed773ecbb28491b94c97397", "rowCount": 2, "fingerprint": "fd2625e83a0d360f6a6a111f761c6a807592fd8d1faa07ca4866ba20d8b59ea4"}, "blocks": "st_3f67a087cb97a9d825776d7e8d29", "storedRows": 2}', NULL, NULL, '2026-12-31 06:46:44.119422+00', '2027-01-01 06:46:44.119422+00', '2026-12-31 06:46:44.119422+00', '2026-12-31 06:46:44.36667+00', '2026-12-31 06:46:48.141561+00', '2026-12-31 06:46:48.280892+00', '2026-12-31T06:46:44.431084Z Attempt 1 starts on the local engine.
2026-12-31T06:46:48.141561Z Attempt 1 wrote 2 rows.
2026-12-31T06:46:48.280892Z Succeeded.
', 2, '2026-12-31 06:46:48.321307+00');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('job_2adccb186574982030056d0a6346', 3, 'key:sandbox', NULL, 'f9c1784f19db2e10b8bbecdac8cf14347225fbe5fb855dd5b420ad9537335c15', 'select', 'ds_7de731e67d06cc6849970086e1bc', NULL, '{}', 'YARN', true, '[{"name": "city", "type": "STRING", "unclear": null}, {"name": "amount", "type": "DECIMAL", "unclear": null}, {"name": "day", "type": "DATE", "unclear": null}, {"name": "weight", "type": "STRING", "unclear": "''9 kg'' (cities.csv, line 2) is neither a number nor a date with a four-digit year. If it means \"missing\", set nullValue to it; to treat the column as text, set type=weight:string."}]', 'FAILED', DEFAULT, 'Failed', 0, 'YARN', '54884911ca0cef410b3b90eb3567cdc8e9484c4cc9f0a3709c47b00282441bc3', 'e4f27b04584bee4f88b175c4e4ada68a829a5628d8a84192b184532b0de62e9d', NULL, NULL, NULL, NULL, 0, 1, 'application_1798699583820_0001', NULL, NULL, '{}', NULL, NULL, '{"code": "TIMED_OUT", "detail": "The job passed its timeout of 1 s. Its last phase was: Submitting to YARN", "retryable": true}', '2026-12-31 06:46:48.530648+00', '2026-12-31 06:46:49.530648+00', '2026-12-31 06:46:48.530648+00', '2026-12-31 06:46:48.6157+00', NULL, '2026-12-31 06:46:49.769368+00', '2026-12-31T06:46:49.695572Z Attempt 1 starts as application_1798699583820_0001.
2026-12-31T06:46:49.769368Z Failed: The job passed its timeout of 1 s. Its last phase was: Submitting to YARN
', 2, '2026-12-31 06:46:49.805892+00');
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('job_accca238547ed7699e8f1ad2ddc9', 4, 'key:sandbox', NULL, 'ba073e72c76ad16c67c712817ffbbd31a6302153e20d490a805d6457feb58812', 'select', 'ds_7de731e67d06cc6849970086e1bc', NULL, '{"columns":["city"],"orderBy":["amount"]}', 'YARN', true, '[{"name": "city", "type": "STRING", "unclear": null}]', 'RUNNING', DEFAULT, 'Waiting in YARN''s queue root.default', 0, 'YARN', 'eca3da480d7573ee212e614ed1ac7944fba51b30859264d2dfdf44b77d132e2d', 'e4f27b04584bee4f88b175c4e4ada68a829a5628d8a84192b184532b0de62e9d', '[{"parts": [{"name": "rows", "bytes": 51}], "columns": [{"name": "city", "type": "STRING", "unclear": null}, {"name": "amount", "type": "DECIMAL", "unclear": null}, {"name": "day", "type": "DATE", "unclear": null}, {"name": "weight", "type": "STRING", "unclear": "''9 kg'' (cities.csv, line 2) is neither a number nor a date with a four-digit year. If it means \"missing\", set nullValue to it; to treat the column as text, set type=weight:string."}], "storage": "st_1f2a508f559b4db3b8e2acc2630a", "rowCount": 2, "fingerprint": "3fdeab7fa25fbb22375a95c000d702cf79cdd053da79abe0d386cd1a742c2667"}]', '{"last": true, "parts": 1, "storage": "st_447d7264eb671088bf1ce3dce5a3", "submission": null, "applicationId": "application_1798699583820_0002", "recordedAtMillis": 1798699610546}', NULL, NULL, 0, 1, 'application_1798699583820_0002', '{"queue": "root.default", "state": "ACCEPTED", "finalStatus": "UNDEFINED", "trackingUrl": "http://localhost:24215/proxy/application_1798699583820_0002/"}', NULL, '{}', NULL, NULL, NULL, '2026-12-31 06:46:49.879512+00', '2027-01-01 06:46:49.879512+00', '2026-12-31 06:46:49.879512+00', '2026-12-31 06:46:49.946021+00', NULL, NULL, '2026-12-31T06:46:50.546288Z Attempt 1 starts as application_1798699583820_0002.
', 1, '2026-12-31 06:47:00.932017+00');
INSERT INTO public.result_block VALUES ('st_3f67a087cb97a9d825776d7e8d29', 0, 2, 'Köln	1234.5	2024-01-31
Oslo	-3	2024-02-01
');
INSERT INTO public.storage VALUES ('st_0cf67d279b3d72eba55bca82c65b', '2026-12-31 06:46:41.560711+00', NULL, 2, '2026-12-31 06:46:42.638561+00');
INSERT INTO public.storage VALUES ('st_2f6beed773ecbb28491b94c97397', '2026-12-31 06:46:44.430682+00', NULL, 0, '-infinity');
INSERT INTO public.storage VALUES ('st_3f67a087cb97a9d825776d7e8d29', '2026-12-31 06:46:48.198536+00', NULL, 0, '-infinity');
INSERT INTO public.storage VALUES ('st_1f2a508f559b4db3b8e2acc2630a', '2026-12-31 06:46:49.769027+00', NULL, 0, '-infinity');
INSERT INTO public.storage VALUES ('st_2a59d4dd5a913f77a46374604597', '2026-12-31 06:46:49.769027+00', NULL, 0, '-infinity');
INSERT INTO public.storage VALUES ('st_447d7264eb671088bf1ce3dce5a3', '2026-12-31 06:46:50.002013+00', NULL, 0, '-infinity');
INSERT INTO public.storage_use VALUES ('st_0cf67d279b3d72eba55bca82c65b', 'ds_7de731e67d06cc6849970086e1bc', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_1f2a508f559b4db3b8e2acc2630a', 'ds_7de731e67d06cc6849970086e1bc', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_2f6beed773ecbb28491b94c97397', 'job_4fde7cb2f81b9549576fc06f2367', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_3f67a087cb97a9d825776d7e8d29', 'job_4fde7cb2f81b9549576fc06f2367', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_2f6beed773ecbb28491b94c97397', 'job_f6de15296b469c7fa628a83d4456', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_3f67a087cb97a9d825776d7e8d29', 'job_f6de15296b469c7fa628a83d4456', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_1f2a508f559b4db3b8e2acc2630a', 'job_accca238547ed7699e8f1ad2ddc9', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_447d7264eb671088bf1ce3dce5a3', 'job_accca238547ed7699e8f1ad2ddc9', DEFAULT, DEFAULT);
SELECT pg_catalog.setval('public.dataset_serial_seq', 1, true);
SELECT pg_catalog.setval('public.job_serial_seq', 4, true);
ALTER TABLE ONLY public.dataset
    ADD CONSTRAINT dataset_owner_idempotency_key_key UNIQUE (owner, idempotency_key);
ALTER TABLE ONLY public.dataset
    ADD CONSTRAINT dataset_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_owner_idempotency_key_key UNIQUE (owner, idempotency_key);
ALTER TABLE ONLY public.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.result_block
    ADD CONSTRAINT result_block_pkey PRIMARY KEY (storage_id, end_row);
ALTER TABLE ONLY public.storage
    ADD CONSTRAINT storage_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_pkey PRIMARY KEY (storage_id, holder);
CREATE INDEX dataset_created_at_idx ON public.dataset USING btree (created_at);
CREATE INDEX dataset_owner_serial_idx ON public.dataset USING btree (owner, serial);
CREATE INDEX dataset_serial_idx ON public.dataset USING btree (serial) WHERE (state = 'READING'::text);
CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);
CREATE INDEX job_finished_at_idx ON public.job USING btree (finished_at) WHERE done;
CREATE INDEX job_owner_fingerprint_serial_idx ON public.job USING btree (owner, fingerprint, serial) WHERE (state = 'SUCCEEDED'::text);
CREATE INDEX job_owner_idx ON public.job USING btree (owner) WHERE (NOT done);
CREATE INDEX job_owner_serial_idx ON public.job USING btree (owner, serial);
CREATE INDEX job_owner_started_at_idx ON public.job USING btree (owner, started_at);
CREATE INDEX job_owner_state_serial_idx ON public.job USING btree (owner, state, serial);
CREATE INDEX job_owner_type_serial_idx ON public.job USING btree (owner, type, serial);
CREATE INDEX storage_use_dataset_id_idx ON public.storage_use USING btree (dataset_id);
CREATE INDEX storage_use_holder_idx ON public.storage_use USING btree (holder);
CREATE INDEX storage_use_job_id_idx ON public.storage_use USING btree (job_id);
CREATE TRIGGER announce_row AFTER DELETE OR UPDATE OF state ON public.dataset FOR EACH ROW EXECUTE FUNCTION public.announce_row();
CREATE TRIGGER announce_row AFTER DELETE OR UPDATE OF state, phase, progress, engine, yarn ON public.job FOR EACH ROW EXECUTE FUNCTION public.announce_row();
CREATE TRIGGER announce_work AFTER INSERT ON public.dataset FOR EACH ROW EXECUTE FUNCTION public.announce_work();
CREATE TRIGGER announce_work AFTER INSERT OR UPDATE OF state, engine ON public.job FOR EACH ROW EXECUTE FUNCTION public.announce_work();
CREATE TRIGGER mark_idle AFTER DELETE ON public.storage_use FOR EACH ROW EXECUTE FUNCTION public.mark_idle();
ALTER TABLE ONLY public.result_block
    ADD CONSTRAINT result_block_storage_id_fkey FOREIGN KEY (storage_id) REFERENCES public.storage(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES public.dataset(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.job(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_storage_id_fkey FOREIGN KEY (storage_id) REFERENCES public.storage(id);
