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
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    conversions integer DEFAULT 0 NOT NULL,
    size bigint GENERATED ALWAYS AS (((octet_length((options)::text) + octet_length((files)::text)) + COALESCE(octet_length((content)::text), 0))) STORED,
    extra_memory bigint DEFAULT 0 NOT NULL,
    found jsonb,
    rounds jsonb DEFAULT '[]'::jsonb NOT NULL,
    progress double precision DEFAULT 0 NOT NULL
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
    inputs jsonb DEFAULT '[]'::jsonb NOT NULL,
    attempt jsonb,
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
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    next_action text DEFAULT 'AWAIT_INPUTS'::text NOT NULL,
    other_input_ids text[] DEFAULT '{}'::text[] NOT NULL,
    stage_outputs jsonb DEFAULT '[]'::jsonb NOT NULL,
    size bigint GENERATED ALWAYS AS (((octet_length(params) + octet_length((columns)::text)) + octet_length(counters))) STORED,
    publication jsonb,
    publishing boolean DEFAULT false NOT NULL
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
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    owner text DEFAULT ''::text NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    draft text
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
INSERT INTO public.dataset OVERRIDING SYSTEM VALUE VALUES ('ds_0b0e59f6c3dd7a7c80ce713a2577', 4, 'key:sandbox', NULL, '3f5585c9c2ab77ebb5c7c5afc55167a67520e8a9d5cd013d94da19e99b3c69f0', 'p.zip', 'READY', '{"fill": false, "trim": true, "quote": null, "sheet": null, "types": [], "escape": null, "format": null, "header": null, "totals": null, "columns": [], "comment": null, "decimal": null, "onBadRow": "FAIL", "skipRows": null, "dateOrder": null, "delimiter": null, "nullValues": [], "skipFooter": null, "datePatterns": []}', 'st_dfd6a52375df8971e072443d82c6', '[{"name": "p.zip", "bytes": 434, "offset": 0, "sha256": "bc774ab1d4b895ea7a2bd785b75df6d5e81031f70a374ddf166c53ace87f2b8f", "tabular": false, "encoding": null}]', 434, '{"rows": {"parts": [], "columns": [{"name": "v", "type": "DECIMAL"}], "inPlace": {"bytes": 262181, "format": "PARQUET", "manifest": {"parts": [{"name": "rows", "bytes": 79}], "columns": [], "storage": "st_4985fba5d288c24497ac441a7d18", "checksum": 982391254, "rowCount": 1, "longestRow": 79, "fingerprint": ""}, "ownColumns": 1}, "storage": "st_4985fba5d288c24497ac441a7d18", "checksum": null, "rowCount": 1, "longestRow": 0, "fingerprint": "c74508e3147383ecb32da886ba8a54faf5b308bdf4c0fc14d38d7489a4621bb8"}, "members": {"count": 1, "first": [{"name": "p.zip/a.parquet", "bytes": 318, "original": 0}]}, "rejects": {"parts": [], "columns": [{"name": "file", "type": "STRING"}, {"name": "line", "type": "INTEGER"}, {"name": "reason", "type": "STRING"}], "storage": "st_4985fba5d288c24497ac441a7d18", "checksum": 0, "rowCount": 0, "longestRow": 0, "fingerprint": "e6cb1e48c5adf4c14b1f2d402199f442bed96833bba1d60a20c2bfe076d451c1"}, "readings": [{"fill": null, "gzip": false, "trim": null, "type": null, "quote": null, "sheet": null, "column": null, "escape": null, "format": "PARQUET", "header": null, "totals": null, "comment": null, "decimal": null, "skipped": [], "encoding": null, "onBadRow": null, "skipRows": 0, "dateOrder": null, "delimiter": null, "nullValue": null, "skipFooter": null, "compression": null, "datePattern": null}], "nullCounts": [0]}', NULL, '2027-01-01 01:47:27.968694+00', 2, '-infinity', 1, DEFAULT, 0, NULL, '[]', 0);
INSERT INTO public.dataset OVERRIDING SYSTEM VALUE VALUES ('ds_25f19487d7c8dd60b79eb2d8866d', 3, 'key:sandbox', NULL, '48c2d4099583359abbc1f7639e9f71ac83ca09df2a03fa54f6f4731b3353b3d6', 'c.jsonl', 'READY', '{"fill": false, "trim": true, "quote": null, "sheet": null, "types": [], "escape": null, "format": null, "header": null, "totals": null, "columns": [], "comment": null, "decimal": null, "onBadRow": "FAIL", "skipRows": null, "dateOrder": null, "delimiter": null, "nullValues": [], "skipFooter": null, "datePatterns": []}', 'st_1a5e9855f9e66e193316c6e3bbcb', '[{"name": "c.jsonl", "bytes": 29, "offset": 0, "sha256": "0bbf13f0b3b068143443b55a799a7b022e0ae7c68532edd30941d977997bfa3c", "tabular": false, "encoding": null}]', 29, '{"rows": {"parts": [{"name": "rows", "bytes": 6}], "columns": [{"name": "user.id", "type": "INTEGER"}, {"name": "tags", "type": "STRING"}], "storage": "st_0656f12e03609c880a4abfae635d", "checksum": 1942501828, "rowCount": 1, "longestRow": 6, "fingerprint": "e9a70387f5a54f78edb95d300b4da6feff04427f1987739e67016ea3a1c2d5ca"}, "members": null, "rejects": {"parts": [], "columns": [{"name": "file", "type": "STRING"}, {"name": "line", "type": "INTEGER"}, {"name": "reason", "type": "STRING"}], "storage": "st_0656f12e03609c880a4abfae635d", "checksum": 0, "rowCount": 0, "longestRow": 0, "fingerprint": "8e104a10cb8211f1b8c4e8c5f4ae12cf5b22524bcbf0f2f9a59d078e526aab57"}, "readings": [{"fill": null, "gzip": false, "trim": null, "type": [], "quote": null, "sheet": null, "column": null, "escape": null, "format": "NDJSON", "header": null, "totals": null, "comment": null, "decimal": null, "skipped": [], "encoding": "UTF-8", "onBadRow": "FAIL", "skipRows": 0, "dateOrder": null, "delimiter": null, "nullValue": [], "skipFooter": null, "compression": null, "datePattern": null}], "nullCounts": [0, 0]}', NULL, '2027-01-01 01:47:27.724519+00', 2, '-infinity', 1, DEFAULT, 0, NULL, '[]', 0);
INSERT INTO public.dataset OVERRIDING SYSTEM VALUE VALUES ('ds_30c14f301c59acc43e8495bb64cb', 2, 'key:sandbox', NULL, '5f955972d8d46c2f63f2eddd395b75196026f21f23163b19c9b5e04c242bbe70', 'a.csv', 'READY', '{"fill": false, "trim": true, "quote": null, "sheet": null, "types": [], "escape": null, "format": null, "header": null, "totals": null, "columns": [], "comment": null, "decimal": null, "onBadRow": "FAIL", "skipRows": null, "dateOrder": null, "delimiter": null, "nullValues": [], "skipFooter": null, "datePatterns": []}', 'st_d31aff4fc08ab366de7f27658b66', '[{"name": "a.csv", "bytes": 15, "offset": 0, "sha256": "db4347659f97dd2149832c1ddb7484cbd1a7ccecbb9cd37147944ae1d81d4269", "tabular": true, "encoding": null}, {"name": "b.csv", "bytes": 14, "offset": 15, "sha256": "accbd865cc94db741c558744ec43baf4a6a1758b772f8c2f5f985bb2f5aea2cd", "tabular": true, "encoding": null}]', 29, '{"rows": {"parts": [{"name": "rows", "bytes": 15}], "columns": [{"name": "city", "type": "STRING"}, {"name": "n", "type": "INTEGER"}], "storage": "st_547f3b25d545d4904342fa8ef81f", "checksum": 47863431659, "rowCount": 2, "longestRow": 8, "fingerprint": "bbf18b87a1187bd374e4404821919b50f87cccf0dd65a78ab4038dcc19d04f57"}, "members": null, "rejects": {"parts": [], "columns": [{"name": "file", "type": "STRING"}, {"name": "line", "type": "INTEGER"}, {"name": "reason", "type": "STRING"}], "storage": "st_547f3b25d545d4904342fa8ef81f", "checksum": 0, "rowCount": 0, "longestRow": 0, "fingerprint": "28071b0b1defd8f2f122501f1f5bc8f73444a1af37e5754f1cc360ea8fdc75c4"}, "readings": [{"fill": false, "gzip": false, "trim": true, "type": [], "quote": "\"", "sheet": null, "column": [], "escape": "DOUBLE", "format": "CSV", "header": true, "totals": null, "comment": null, "decimal": "POINT", "skipped": [], "encoding": "UTF-8", "onBadRow": "FAIL", "skipRows": 0, "dateOrder": null, "delimiter": ",", "nullValue": [], "skipFooter": null, "compression": null, "datePattern": []}, {"fill": false, "gzip": false, "trim": true, "type": [], "quote": "\"", "sheet": null, "column": [], "escape": "DOUBLE", "format": "CSV", "header": true, "totals": null, "comment": null, "decimal": "POINT", "skipped": [], "encoding": "UTF-8", "onBadRow": "FAIL", "skipRows": 0, "dateOrder": null, "delimiter": ",", "nullValue": [], "skipFooter": null, "compression": null, "datePattern": []}], "nullCounts": [0, 0]}', NULL, '2027-01-01 01:47:27.597735+00', 2, '-infinity', 1, DEFAULT, 0, NULL, '[]', 0);
INSERT INTO public.dataset OVERRIDING SYSTEM VALUE VALUES ('ds_a95fd9298af2027e5c91e8ec21af', 5, 'key:sandbox', NULL, 'bf87aab764aa31749ceeec48ca8a0479decfe3d9af05e9e3814aae0161485117', '/data/format-2/days', 'READY', '{"fill": false, "trim": true, "quote": null, "sheet": null, "types": [], "escape": null, "format": null, "header": null, "totals": null, "columns": [], "comment": null, "decimal": null, "onBadRow": "FAIL", "skipRows": null, "dateOrder": null, "delimiter": null, "nullValues": [], "skipFooter": null, "datePatterns": []}', 'st_fb51b5b769b1068251d27935db36', '[{"name": "/data/format-2/days/dt=2024-01-31/a.parquet", "bytes": 318, "offset": null, "sha256": null, "tabular": false, "encoding": null}]', 318, '{"rows": {"parts": [], "columns": [{"name": "v", "type": "DECIMAL"}, {"name": "dt", "type": "DATE"}], "inPlace": {"bytes": 262181, "format": "PARQUET", "manifest": {"parts": [{"name": "rows", "bytes": 126}], "columns": [], "storage": "st_ad76da6d42430fa4205939d7688b", "checksum": 1544680893, "rowCount": 1, "longestRow": 126, "fingerprint": ""}, "ownColumns": 1}, "storage": "st_ad76da6d42430fa4205939d7688b", "checksum": null, "rowCount": 1, "longestRow": 0, "fingerprint": "29d924458c0ce02307db5e2d999d6f99928b4843dd470a2f0eab4c30a27b4c2a"}, "members": null, "rejects": {"parts": [], "columns": [{"name": "file", "type": "STRING"}, {"name": "line", "type": "INTEGER"}, {"name": "reason", "type": "STRING"}], "storage": "st_ad76da6d42430fa4205939d7688b", "checksum": 0, "rowCount": 0, "longestRow": 0, "fingerprint": "69172afde4488aaaba9e048e3f9717376ab30a245d3eb6d55535e989e1490e88"}, "readings": [{"fill": null, "gzip": false, "trim": null, "type": null, "quote": null, "sheet": null, "column": null, "escape": null, "format": "PARQUET", "header": null, "totals": null, "comment": null, "decimal": null, "skipped": [], "encoding": null, "onBadRow": null, "skipRows": 0, "dateOrder": null, "delimiter": null, "nullValue": null, "skipFooter": null, "compression": null, "datePattern": null}], "nullCounts": [0, 0]}', NULL, '2027-01-01 01:47:31.412115+00', 2, '-infinity', 1, DEFAULT, 0, '{"files": {"parts": [{"name": "found", "bytes": 124}], "columns": [], "storage": "st_fb51b5b769b1068251d27935db36", "checksum": 3210952648, "rowCount": 1, "longestRow": 124, "fingerprint": "6fc99969e976b64171574f44253ecd1ea327fd44263aac680642489193c3ef81"}, "paths": ["/data/format-2/days"]}', '[]', 0);
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'tables', 'SQL', 'db/migration/V1__tables.sql', -145435672, 'howdah', '2027-01-01 01:47:22.633135', 34, true);
INSERT INTO public.flyway_schema_history VALUES (2, '2', 'storage by idleness', 'SQL', 'db/migration/V2__storage_by_idleness.sql', 367806026, 'howdah', '2027-01-01 01:47:22.726511', 16, true);
INSERT INTO public.flyway_schema_history VALUES (3, '3', 'dataset conversions', 'SQL', 'db/migration/V3__dataset_conversions.sql', 1864012214, 'howdah', '2027-01-01 01:47:22.758809', 2, true);
INSERT INTO public.flyway_schema_history VALUES (4, '4', 'stages and next action', 'SQL', 'db/migration/V4__stages_and_next_action.sql', -863079430, 'howdah', '2027-01-01 01:47:22.770982', 14, true);
INSERT INTO public.flyway_schema_history VALUES (5, '5', 'sizes', 'SQL', 'db/migration/V5__sizes.sql', 958264302, 'howdah', '2027-01-01 01:47:22.795938', 17, true);
INSERT INTO public.flyway_schema_history VALUES (6, '6', 'storage bytes', 'SQL', 'db/migration/V6__storage_bytes.sql', 1417627846, 'howdah', '2027-01-01 01:47:22.825643', 7, true);
INSERT INTO public.flyway_schema_history VALUES (7, '7', 'paths and publications', 'SQL', 'db/migration/V7__paths_and_publications.sql', -2078111280, 'howdah', '2027-01-01 01:47:22.842514', 3, true);
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('job_a57351ba3f308543f5781150dcd8', 2, 'key:sandbox', NULL, 'e8737cead0c9fff01aed35d058065844740e6ae14e2c4f8067b54342fbcada68', 'select', 'ds_30c14f301c59acc43e8495bb64cb', '{}', 'AUTO', true, '[{"name": "city", "type": "STRING"}, {"name": "n", "type": "INTEGER"}]', 'RUNNING', DEFAULT, 'Publishing', 0.9, 'LOCAL', '1f47fb0c52a76ce8de33903baaeeb5d2eb45cc90a2acde09f2b681c3b146c5c6', 'ca26b5142b0cf12e5818e02380a2aa49d7b8731854710f6ff29eeb86174fee9f', '[{"parts": [{"name": "rows/part-00000", "bytes": 15}], "columns": [{"name": "city", "type": "STRING"}, {"name": "n", "type": "INTEGER"}], "storage": "st_a40149695ceb8361f0d3f70c70f2", "checksum": 47863431659, "rowCount": 2, "longestRow": 8, "fingerprint": "1f47fb0c52a76ce8de33903baaeeb5d2eb45cc90a2acde09f2b681c3b146c5c6"}]', '{"last": true, "draft": "/data/format-2/_howdah-st_36229cb6df590a543cb96fecfced", "parts": 1, "reads": [0], "stage": "publish", "engine": "LOCAL", "storage": "st_36229cb6df590a543cb96fecfced", "submission": null, "outputLimit": 1073741884, "applicationId": null, "recordedAtMillis": 1798768051759}', 0, 2, NULL, NULL, '{"read": 2, "written": 2, "filtered": 0, "unmatched": null}', '{"FileSystemCounter":{"HDFS_BYTES_READ":15,"HDFS_BYTES_WRITTEN":15},"Howdah":{"ENDED_EARLY":0,"FILES_OPENED":0,"FILTERED":0,"JOINED":0,"READ":2,"READ_WITH":0,"SKIPPED":0,"UNMATCHED":0,"WRITTEN":2,"WRITTEN_BYTES":15,"WRITTEN_LONG_ROWS":0},"TaskCounter":{"MAP_INPUT_RECORDS":2,"MAP_OUTPUT_RECORDS":2},"publish.FileSystemCounter":{"HDFS_BYTES_READ":15,"HDFS_BYTES_WRITTEN":489},"publish.Howdah":{"ENDED_EARLY":0,"FILES_OPENED":0,"FILTERED":0,"JOINED":0,"READ":2,"READ_WITH":0,"SKIPPED":0,"UNMATCHED":0,"WRITTEN":2,"WRITTEN_BYTES":489,"WRITTEN_LONG_ROWS":0},"publish.TaskCounter":{"MAP_INPUT_RECORDS":2,"MAP_OUTPUT_RECORDS":2}}', '{"table": {"parts": [{"name": "rows/part-00000", "bytes": 15}], "columns": [{"name": "city", "type": "STRING"}, {"name": "n", "type": "INTEGER"}], "storage": "st_a40149695ceb8361f0d3f70c70f2", "checksum": 47863431659, "rowCount": 2, "longestRow": 8, "fingerprint": "1f47fb0c52a76ce8de33903baaeeb5d2eb45cc90a2acde09f2b681c3b146c5c6"}, "blocks": "st_f8c1de63a15e10fcec2306770f1c", "storedRows": 2}', NULL, NULL, '2027-01-01 01:47:31.569987+00', '2027-01-02 01:47:31.569987+00', '2027-01-01 01:47:31.707905+00', '2027-01-01 01:47:31.604625+00', '2027-01-01 01:47:31.673398+00', NULL, '2027-01-01T01:47:31.619828Z Attempt 1 starts on the local engine.
2027-01-01T01:47:31.673398Z Attempt 1 wrote 2 rows.
2027-01-01T01:47:31.759672Z Attempt 2 starts on the local engine.
2027-01-01T01:47:32.114452Z Attempt 2 wrote 2 rows.
', 105, '2027-01-01 02:47:32.114232+00', 'PUBLISH', '{}', '[]', DEFAULT, '{"path": "/data/format-2/out", "format": "PARQUET"}', true);
INSERT INTO public.result_block VALUES ('st_f8c1de63a15e10fcec2306770f1c', 0, 2, 'Köln	1
Oslo	2
');
INSERT INTO public.storage VALUES ('st_d31aff4fc08ab366de7f27658b66', '2027-01-01 01:47:27.578497+00', NULL, 2, '-infinity', 'key:sandbox', 29, NULL);
INSERT INTO public.storage VALUES ('st_547f3b25d545d4904342fa8ef81f', '2027-01-01 01:47:27.626924+00', NULL, 0, '-infinity', 'key:sandbox', 15, NULL);
INSERT INTO public.storage VALUES ('st_1a5e9855f9e66e193316c6e3bbcb', '2027-01-01 01:47:27.701292+00', NULL, 2, '-infinity', 'key:sandbox', 29, NULL);
INSERT INTO public.storage VALUES ('st_0656f12e03609c880a4abfae635d', '2027-01-01 01:47:27.74749+00', NULL, 0, '-infinity', 'key:sandbox', 6, NULL);
INSERT INTO public.storage VALUES ('st_dfd6a52375df8971e072443d82c6', '2027-01-01 01:47:27.907712+00', NULL, 2, '-infinity', 'key:sandbox', 434, NULL);
INSERT INTO public.storage VALUES ('st_4985fba5d288c24497ac441a7d18', '2027-01-01 01:47:28.000205+00', NULL, 0, '-infinity', 'key:sandbox', 397, NULL);
INSERT INTO public.storage VALUES ('st_fb51b5b769b1068251d27935db36', '2027-01-01 01:47:31.38363+00', NULL, 2, '-infinity', 'key:sandbox', 124, NULL);
INSERT INTO public.storage VALUES ('st_ad76da6d42430fa4205939d7688b', '2027-01-01 01:47:31.435988+00', NULL, 0, '-infinity', 'key:sandbox', 126, NULL);
INSERT INTO public.storage VALUES ('st_a40149695ceb8361f0d3f70c70f2', '2027-01-01 01:47:31.604436+00', NULL, 0, '-infinity', 'key:sandbox', 15, NULL);
INSERT INTO public.storage VALUES ('st_f8c1de63a15e10fcec2306770f1c', '2027-01-01 01:47:31.696873+00', NULL, 0, '-infinity', 'key:sandbox', 0, NULL);
INSERT INTO public.storage VALUES ('st_36229cb6df590a543cb96fecfced', '2027-01-01 01:47:31.725032+00', NULL, 0, '-infinity', 'key:sandbox', 0, '/data/format-2/_howdah-st_36229cb6df590a543cb96fecfced');
INSERT INTO public.storage_use VALUES ('st_d31aff4fc08ab366de7f27658b66', 'ds_30c14f301c59acc43e8495bb64cb', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_547f3b25d545d4904342fa8ef81f', 'ds_30c14f301c59acc43e8495bb64cb', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_1a5e9855f9e66e193316c6e3bbcb', 'ds_25f19487d7c8dd60b79eb2d8866d', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_0656f12e03609c880a4abfae635d', 'ds_25f19487d7c8dd60b79eb2d8866d', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_dfd6a52375df8971e072443d82c6', 'ds_0b0e59f6c3dd7a7c80ce713a2577', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_4985fba5d288c24497ac441a7d18', 'ds_0b0e59f6c3dd7a7c80ce713a2577', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_fb51b5b769b1068251d27935db36', 'ds_a95fd9298af2027e5c91e8ec21af', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_ad76da6d42430fa4205939d7688b', 'ds_a95fd9298af2027e5c91e8ec21af', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_547f3b25d545d4904342fa8ef81f', 'job_a57351ba3f308543f5781150dcd8', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_a40149695ceb8361f0d3f70c70f2', 'job_a57351ba3f308543f5781150dcd8', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_f8c1de63a15e10fcec2306770f1c', 'job_a57351ba3f308543f5781150dcd8', DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('st_36229cb6df590a543cb96fecfced', 'job_a57351ba3f308543f5781150dcd8', DEFAULT, DEFAULT);
SELECT pg_catalog.setval('public.dataset_serial_seq', 5, true);
SELECT pg_catalog.setval('public.job_serial_seq', 2, true);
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
CREATE INDEX job_next_action_idx ON public.job USING btree (next_action) WHERE (NOT done);
CREATE INDEX job_owner_fingerprint_serial_idx ON public.job USING btree (owner, fingerprint, serial) WHERE (state = 'SUCCEEDED'::text);
CREATE INDEX job_owner_idx ON public.job USING btree (owner) WHERE (NOT done);
CREATE INDEX job_owner_serial_idx ON public.job USING btree (owner, serial);
CREATE INDEX job_owner_started_at_idx ON public.job USING btree (owner, started_at);
CREATE INDEX job_owner_state_serial_idx ON public.job USING btree (owner, state, serial);
CREATE INDEX job_owner_type_serial_idx ON public.job USING btree (owner, type, serial);
CREATE INDEX storage_idle_since_idx ON public.storage USING btree (idle_since);
CREATE INDEX storage_owner_idx ON public.storage USING btree (owner) WHERE (bytes > 0);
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
