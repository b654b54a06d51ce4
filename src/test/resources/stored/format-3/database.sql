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
    input_id text,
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
    output jsonb,
    labels jsonb DEFAULT '{}'::jsonb NOT NULL,
    applications jsonb DEFAULT '[]'::jsonb NOT NULL,
    size bigint GENERATED ALWAYS AS (((((octet_length(params) + octet_length((columns)::text)) + octet_length(counters)) + octet_length((labels)::text)) + octet_length((applications)::text))) STORED,
    notify_url text,
    notification jsonb,
    type_version integer,
    definition jsonb,
    work text DEFAULT 'QUERY'::text NOT NULL,
    progress_before double precision DEFAULT 0 NOT NULL
);
ALTER TABLE public.job ALTER COLUMN serial ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.job_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.job_type (
    id text NOT NULL,
    owner text NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    shared boolean NOT NULL,
    definition text NOT NULL,
    jar jsonb
);
CREATE TABLE public.publication (
    job_id text NOT NULL,
    owner text NOT NULL,
    output jsonb NOT NULL,
    result jsonb NOT NULL,
    step jsonb NOT NULL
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
    type_id text GENERATED ALWAYS AS (
CASE
    WHEN starts_with(holder, 'type_'::text) THEN holder
    ELSE NULL::text
END) STORED,
    CONSTRAINT storage_use_check CHECK ((num_nonnulls(dataset_id, job_id, type_id) = 1))
);
CREATE TABLE public.webhook (
    id text NOT NULL,
    serial bigint NOT NULL,
    owner text NOT NULL,
    job_id text NOT NULL,
    url text NOT NULL,
    endpoint text GENERATED ALWAYS AS (split_part(url, '?'::text, 1)) STORED,
    body text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    lease bigint DEFAULT 0 NOT NULL,
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);
CREATE TABLE public.webhook_secret (
    owner text NOT NULL,
    secret text NOT NULL,
    previous text,
    made_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.webhook ALTER COLUMN serial ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.webhook_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO public.dataset OVERRIDING SYSTEM VALUE VALUES ('ds_7f2caea119c9c55441b3caf55d2b', 1, 'key:sandbox', NULL, '67f6123f5d1e7a4064ff8cdffdd14dfc39dab947994105271ef5290fce6c4acc', 'typed.csv', 'READY', '{"fill": false, "rows": null, "trim": true, "quote": null, "sheet": null, "types": [{"type": "INTEGER", "column": "big"}, {"type": "DECIMAL", "column": "d"}], "escape": null, "format": null, "header": null, "totals": null, "columns": [], "comment": null, "decimal": "POINT", "onBadRow": "SKIP", "skipRows": null, "dateOrder": null, "delimiter": null, "nullValues": [], "skipFooter": 0, "quotedEmpty": null, "datePatterns": []}', 'sto_acfaafd57f717d52bd73f2862e71', '[{"name": "typed.csv", "bytes": 369, "offset": 0, "sha256": "0f17bc53f92054136a1dfe89d901ff32d52aafe0e9777e837e2de1cde9296c27", "tabular": true, "encoding": null}]', 369, '{"rows": {"parts": [{"name": "rows", "bytes": 1986}], "columns": [{"name": "n", "type": "INTEGER"}, {"name": "d", "type": "DECIMAL"}, {"name": "big", "type": "INTEGER"}, {"name": "day", "type": "DATE"}, {"name": "clock", "type": "TIME"}, {"name": "moment", "type": "TIMESTAMP"}, {"name": "instant", "type": "TIMESTAMPTZ"}, {"name": "far", "type": "TIMESTAMP"}, {"name": "truth", "type": "BOOLEAN"}, {"name": "city", "type": "STRING"}, {"name": "note", "type": "STRING"}, {"name": "nothing", "type": "NULL"}], "storage": "sto_76f4fd6a64dd42c3bb408cb8e0fb", "checksum": -1855307148, "rowCount": 3, "unpacked": {"asText": 283, "asBatches": 713, "extraBytes": [0, 15, 207, 0, 0, 0, 0, 203]}, "longestRow": 360, "fingerprint": "7a02b0cc77275c3a6558df2575ea6c038feb4b1ee7ec4a4f53f74b29d1596385"}, "members": null, "rejects": {"parts": [{"name": "rejects", "bytes": 722}], "columns": [{"name": "file", "type": "STRING"}, {"name": "line", "type": "INTEGER"}, {"name": "reason", "type": "STRING"}], "storage": "sto_76f4fd6a64dd42c3bb408cb8e0fb", "checksum": 1842150949, "rowCount": 1, "unpacked": {"asText": 80, "asBatches": 101, "extraBytes": [9, 1, 67, 0, 0, 0, 0, 0]}, "longestRow": 202, "fingerprint": "c12b6113197294b1310b8a32656d092e8c9016d04a2658542a81136f3914ea90"}, "readings": [{"fill": false, "gzip": false, "rows": null, "trim": true, "type": ["big:integer", "d:decimal"], "quote": "\"", "sheet": null, "column": [], "escape": "DOUBLE", "format": "CSV", "header": true, "totals": null, "comment": null, "decimal": "POINT", "skipped": [], "encoding": "UTF-8", "onBadRow": "SKIP", "skipRows": 0, "dateOrder": null, "delimiter": ",", "nullValue": [], "skipFooter": 0, "compression": null, "datePattern": [], "quotedEmpty": null}], "nullCounts": [1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 3]}', NULL, '2027-01-02 16:05:04.125+00', 2, '-infinity', 1, DEFAULT, 0, NULL, '[]', 0);
INSERT INTO public.dataset OVERRIDING SYSTEM VALUE VALUES ('ds_09429a0caf7194a91d3720392732', 2, 'key:sandbox', NULL, '175f89c4cff587eb5a5c62da7cbd15075b9d378355c1196d183b633236a5f33a', '/data/format-3', 'READY', '{"fill": false, "rows": null, "trim": true, "quote": null, "sheet": null, "types": [], "escape": null, "format": null, "header": null, "totals": null, "columns": [], "comment": null, "decimal": null, "onBadRow": "FAIL", "skipRows": null, "dateOrder": null, "delimiter": null, "nullValues": [], "skipFooter": null, "quotedEmpty": null, "datePatterns": []}', 'sto_443a38d2171dc2d7703746dbf934', '[{"name": "/data/format-3/days/dt=2024-01-31/a.parquet", "bytes": 318, "offset": null, "sha256": null, "tabular": false, "encoding": null}, {"name": "/data/format-3/dt=2024-01-31/a.parquet", "bytes": 318, "offset": null, "sha256": null, "tabular": false, "encoding": null}]', 636, '{"rows": {"parts": [], "columns": [{"name": "v", "type": "DECIMAL"}, {"name": "dt", "type": "DATE"}], "inPlace": {"bytes": 524362, "fields": [], "format": "PARQUET", "manifest": {"parts": [{"name": "rows", "bytes": 1723}], "columns": [], "storage": "sto_2fb184169e35353e84315b4d4e74", "checksum": 1177922256, "rowCount": 2, "unpacked": {"asText": 242, "asBatches": 354, "extraBytes": [81, 81, 2, 6, 26, 8, 22, 0]}, "longestRow": 364, "fingerprint": ""}, "ownColumns": 1, "heedsWriter": true}, "storage": "sto_2fb184169e35353e84315b4d4e74", "checksum": null, "rowCount": 2, "longestRow": 0, "fingerprint": "cd6139c9b1b820e60b3d45ef62c3350939953eeac83d273f3051aa12ada7d846"}, "members": null, "rejects": {"parts": [], "columns": [{"name": "file", "type": "STRING"}, {"name": "line", "type": "INTEGER"}, {"name": "reason", "type": "STRING"}], "storage": "sto_2fb184169e35353e84315b4d4e74", "checksum": 0, "rowCount": 0, "unpacked": {"asText": 0, "asBatches": 0, "extraBytes": [0, 0, 0, 0, 0, 0, 0, 0]}, "longestRow": 0, "fingerprint": "44f42b9cfecfce5ed5df2eb6f6cedf7255e5dd0acd41e5f1c6d9b49f4fb9b0e9"}, "readings": [{"fill": null, "gzip": false, "rows": null, "trim": null, "type": null, "quote": null, "sheet": null, "column": null, "escape": null, "format": "PARQUET", "header": null, "totals": null, "comment": null, "decimal": null, "skipped": [], "encoding": null, "onBadRow": null, "skipRows": 0, "dateOrder": null, "delimiter": null, "nullValue": null, "skipFooter": null, "compression": null, "datePattern": null, "quotedEmpty": null}, {"fill": null, "gzip": false, "rows": null, "trim": null, "type": null, "quote": null, "sheet": null, "column": null, "escape": null, "format": "PARQUET", "header": null, "totals": null, "comment": null, "decimal": null, "skipped": [], "encoding": null, "onBadRow": null, "skipRows": 0, "dateOrder": null, "delimiter": null, "nullValue": null, "skipFooter": null, "compression": null, "datePattern": null, "quotedEmpty": null}], "nullCounts": [0, 0]}', NULL, '2027-01-02 16:05:05.2153+00', 2, '-infinity', 1, DEFAULT, 0, '{"files": {"parts": [{"name": "found", "bytes": 1720}], "columns": [], "storage": "sto_443a38d2171dc2d7703746dbf934", "checksum": -1543438072, "rowCount": 2, "unpacked": {"asText": 240, "asBatches": 352, "extraBytes": [81, 81, 2, 6, 26, 0, 28, 0]}, "longestRow": 362, "fingerprint": "dceb2db1fe018b058303a28c2041f0343b3c7d6b9182e13ae0e8cd6745ba9a85"}, "paths": ["/data/format-3"], "skipped": []}', '[]', 0);
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'tables', 'SQL', 'db/migration/V1__tables.sql', -145435672, 'howdah', '2027-01-02 16:05:01.945716', 27, true);
INSERT INTO public.flyway_schema_history VALUES (2, '2', 'storage by idleness', 'SQL', 'db/migration/V2__storage_by_idleness.sql', 367806026, 'howdah', '2027-01-02 16:05:01.999186', 2, true);
INSERT INTO public.flyway_schema_history VALUES (3, '3', 'dataset conversions', 'SQL', 'db/migration/V3__dataset_conversions.sql', 1864012214, 'howdah', '2027-01-02 16:05:02.00834', 1, true);
INSERT INTO public.flyway_schema_history VALUES (4, '4', 'stages and next action', 'SQL', 'db/migration/V4__stages_and_next_action.sql', -863079430, 'howdah', '2027-01-02 16:05:02.014622', 6, true);
INSERT INTO public.flyway_schema_history VALUES (5, '5', 'sizes', 'SQL', 'db/migration/V5__sizes.sql', 958264302, 'howdah', '2027-01-02 16:05:02.027181', 12, true);
INSERT INTO public.flyway_schema_history VALUES (6, '6', 'storage bytes', 'SQL', 'db/migration/V6__storage_bytes.sql', 1417627846, 'howdah', '2027-01-02 16:05:02.047572', 4, true);
INSERT INTO public.flyway_schema_history VALUES (7, '7', 'paths and publications', 'SQL', 'db/migration/V7__paths_and_publications.sql', -2078111280, 'howdah', '2027-01-02 16:05:02.057037', 2, true);
INSERT INTO public.flyway_schema_history VALUES (8, '8', 'jobs without input', 'SQL', 'db/migration/V8__jobs_without_input.sql', 1332883916, 'howdah', '2027-01-02 16:05:02.065056', 1, true);
INSERT INTO public.flyway_schema_history VALUES (9, '9', 'labels and applications', 'SQL', 'db/migration/V9__labels_and_applications.sql', -555514850, 'howdah', '2027-01-02 16:05:02.072109', 8, true);
INSERT INTO public.flyway_schema_history VALUES (10, '10', 'webhooks', 'SQL', 'db/migration/V10__webhooks.sql', -1630469833, 'howdah', '2027-01-02 16:05:02.085543', 5, true);
INSERT INTO public.flyway_schema_history VALUES (11, '11', 'job types', 'SQL', 'db/migration/V11__job_types.sql', 1082005094, 'howdah', '2027-01-02 16:05:02.095378', 8, true);
INSERT INTO public.flyway_schema_history VALUES (12, '12', 'publications and kinds of attempt', 'SQL', 'db/migration/V12__publications_and_kinds_of_attempt.sql', 1498806094, 'howdah', '2027-01-02 16:05:02.107933', 6, true);
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('job_f42f7518289fca74fe75eeb3c996', 1, 'key:sandbox', NULL, '5d58fea59aa63df96d6bb630091535eb5213f4817f3c8c7042e87f429b3bb62a', 'select', 'ds_7f2caea119c9c55441b3caf55d2b', '{}', 'AUTO', true, '[{"name": "n", "type": "INTEGER"}, {"name": "d", "type": "DECIMAL"}, {"name": "big", "type": "INTEGER"}, {"name": "day", "type": "DATE"}, {"name": "clock", "type": "TIME"}, {"name": "moment", "type": "TIMESTAMP"}, {"name": "instant", "type": "TIMESTAMPTZ"}, {"name": "far", "type": "TIMESTAMP"}, {"name": "truth", "type": "BOOLEAN"}, {"name": "city", "type": "STRING"}, {"name": "note", "type": "STRING"}, {"name": "nothing", "type": "NULL"}]', 'SUCCEEDED', DEFAULT, 'Succeeded', 1, 'LOCAL', 'e2530f7d2895f9053ad681dff977c7d619b480d34a991ffaff0267ae795a6afe', '356feeb1340f49e33716d449515dc46a1ed1f46d2457eb12b0ec59a6c4ab098a', '[]', NULL, 0, 1, NULL, NULL, '{"read": 3, "written": 3, "filtered": 0}', '{"FileSystemCounter":{"HDFS_BYTES_READ":1986,"HDFS_BYTES_WRITTEN":1986},"Howdah":{"ENDED_EARLY":0,"FILES_OPENED":0,"FILTERED":0,"JOINED":0,"READ":3,"READ_WITH":0,"SKIPPED":0,"UNMATCHED":0,"WRITTEN":3,"WRITTEN_BYTES":1986},"TaskCounter":{"MAP_INPUT_RECORDS":3,"MAP_OUTPUT_RECORDS":3}}', '{"table": {"parts": [{"name": "rows/part-00000", "bytes": 1986}], "columns": [{"name": "n", "type": "INTEGER"}, {"name": "d", "type": "DECIMAL"}, {"name": "big", "type": "INTEGER"}, {"name": "day", "type": "DATE"}, {"name": "clock", "type": "TIME"}, {"name": "moment", "type": "TIMESTAMP"}, {"name": "instant", "type": "TIMESTAMPTZ"}, {"name": "far", "type": "TIMESTAMP"}, {"name": "truth", "type": "BOOLEAN"}, {"name": "city", "type": "STRING"}, {"name": "note", "type": "STRING"}, {"name": "nothing", "type": "NULL"}], "storage": "sto_0e2401b882cc241d5c306bcba3e5", "checksum": 388387498, "rowCount": 3, "unpacked": {"asText": 286, "asBatches": 713, "extraBytes": [0, 15, 207, 0, 0, 0, 0, 203]}, "longestRow": 360, "fingerprint": "e2530f7d2895f9053ad681dff977c7d619b480d34a991ffaff0267ae795a6afe"}, "blocks": "sto_8833c9fa15de4b2d6d053a197073", "storedRows": 3}', NULL, NULL, '2027-01-02 16:05:05.390695+00', '2027-01-03 16:05:05.390695+00', '2027-01-02 16:05:05.390695+00', '2027-01-02 16:05:05.505339+00', '2027-01-02 16:05:06.81102+00', '2027-01-02 16:05:06.863776+00', '2027-01-02T16:05:05.544915Z Attempt 1 starts on the local engine.
2027-01-02T16:05:06.811020Z Attempt 1 wrote 3 rows.
2027-01-02T16:05:06.863776Z Succeeded.
', 4, '-infinity', 'NONE', '{}', '[]', NULL, '{}', '[]', DEFAULT, NULL, NULL, NULL, NULL, 'QUERY', 0);
INSERT INTO public.job OVERRIDING SYSTEM VALUE VALUES ('job_183eb656cb85446b2a0bc92805e2', 2, 'key:sandbox', NULL, '3e3e970a404cbea167209be3d4de720e9d0a376d9dd775d011fb69ae6e942fc5', 'sql', 'ds_7f2caea119c9c55441b3caf55d2b', '{"query":"select city, count(*) from input group by 1"}', 'YARN', true, '[{"name": "city", "type": "STRING"}, {"name": "count", "type": "INTEGER"}]', 'RUNNING', DEFAULT, 'Starting on YARN', 0, 'YARN', '07fedd2b613cecfb5ac36607c81b5f75bc68b9b0faa738dec7adc139612f7e52', '356feeb1340f49e33716d449515dc46a1ed1f46d2457eb12b0ec59a6c4ab098a', '[{"parts": [{"name": "rows", "bytes": 1986}], "columns": [{"name": "n", "type": "INTEGER"}, {"name": "d", "type": "DECIMAL"}, {"name": "big", "type": "INTEGER"}, {"name": "day", "type": "DATE"}, {"name": "clock", "type": "TIME"}, {"name": "moment", "type": "TIMESTAMP"}, {"name": "instant", "type": "TIMESTAMPTZ"}, {"name": "far", "type": "TIMESTAMP"}, {"name": "truth", "type": "BOOLEAN"}, {"name": "city", "type": "STRING"}, {"name": "note", "type": "STRING"}, {"name": "nothing", "type": "NULL"}], "storage": "sto_76f4fd6a64dd42c3bb408cb8e0fb", "checksum": -1855307148, "rowCount": 3, "unpacked": {"asText": 283, "asBatches": 713, "extraBytes": [0, 15, 207, 0, 0, 0, 0, 203]}, "longestRow": 360, "fingerprint": "7a02b0cc77275c3a6558df2575ea6c038feb4b1ee7ec4a4f53f74b29d1596385"}]', '{"kind": "yarn", "storage": "sto_048b4751ac0a762bdae37593a4c4", "expected": {"last": true, "room": 9223372036854775807, "draft": null, "parts": 1, "reads": [0], "share": 1.0, "stage": "group", "outputLimit": 107374183532}, "submission": null, "applicationId": "application_1798905824738_0002", "recordedAtMillis": 1798905907541}', 0, 1, 'application_1798905824738_0002', '{"queue": "root.default", "state": "ACCEPTED", "finalStatus": "UNDEFINED", "trackingUrl": "http://localhost:26982/proxy/application_1798905824738_0002/"}', NULL, '{}', NULL, NULL, NULL, '2027-01-02 16:05:06.922705+00', '2027-01-03 16:05:06.922705+00', '2027-01-02 16:05:06.922705+00', '2027-01-02 16:05:06.993984+00', NULL, NULL, '2027-01-02T16:05:07.541602Z Attempt 1 starts as application_1798905824738_0002.
', 1, '2027-01-02 16:05:18.736833+00', 'FOLLOW', '{}', '[]', NULL, '{}', '[{"id": "application_1798905824738_0002", "name": "Howdah job_183eb656cb85446b2a0bc92805e2", "status": {"queue": "root.default", "state": "ACCEPTED", "finalStatus": "UNDEFINED", "trackingUrl": "http://localhost:26982/proxy/application_1798905824738_0002/"}}]', DEFAULT, NULL, NULL, NULL, NULL, 'QUERY', 0);
INSERT INTO public.result_block VALUES ('sto_8833c9fa15de4b2d6d053a197073', 0, 3, '1	1.5	123456789012345678901234567890	2024-01-31	09:05:00	2024-01-31T09:05:00.25	2024-01-31T08:05:00	9999-12-31T23:59:59.999999999	true	Köln	a	\N
-2	0.001	1	0001-01-01	24:00:00	1969-12-31T23:59:59	2024-02-01T00:00:00	2024-01-31T00:00:00	false	Köln	b	\N
\N	\N	\N	\N	\N	\N	\N	\N	\N	Köln	c	\N
');
INSERT INTO public.storage VALUES ('sto_acfaafd57f717d52bd73f2862e71', '2027-01-02 16:05:04.067733+00', NULL, 2, '-infinity', 'key:sandbox', 369, NULL);
INSERT INTO public.storage VALUES ('sto_443a38d2171dc2d7703746dbf934', '2027-01-02 16:05:05.178516+00', NULL, 2, '-infinity', 'key:sandbox', 1720, NULL);
INSERT INTO public.storage VALUES ('sto_2fb184169e35353e84315b4d4e74', '2027-01-02 16:05:05.242857+00', NULL, 0, '-infinity', 'key:sandbox', 1723, NULL);
INSERT INTO public.storage VALUES ('sto_0e2401b882cc241d5c306bcba3e5', '2027-01-02 16:05:05.505004+00', NULL, 0, '-infinity', 'key:sandbox', 1986, NULL);
INSERT INTO public.storage VALUES ('sto_8833c9fa15de4b2d6d053a197073', '2027-01-02 16:05:06.840176+00', NULL, 0, '-infinity', 'key:sandbox', 0, NULL);
INSERT INTO public.storage VALUES ('sto_76f4fd6a64dd42c3bb408cb8e0fb', '2027-01-02 16:05:06.863573+00', NULL, 0, '-infinity', 'key:sandbox', 2708, NULL);
INSERT INTO public.storage VALUES ('sto_048b4751ac0a762bdae37593a4c4', '2027-01-02 16:05:06.993884+00', NULL, 0, '-infinity', 'key:sandbox', 0, NULL);
INSERT INTO public.storage_use VALUES ('sto_acfaafd57f717d52bd73f2862e71', 'ds_7f2caea119c9c55441b3caf55d2b', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('sto_76f4fd6a64dd42c3bb408cb8e0fb', 'ds_7f2caea119c9c55441b3caf55d2b', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('sto_443a38d2171dc2d7703746dbf934', 'ds_09429a0caf7194a91d3720392732', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('sto_2fb184169e35353e84315b4d4e74', 'ds_09429a0caf7194a91d3720392732', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('sto_0e2401b882cc241d5c306bcba3e5', 'job_f42f7518289fca74fe75eeb3c996', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('sto_8833c9fa15de4b2d6d053a197073', 'job_f42f7518289fca74fe75eeb3c996', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('sto_76f4fd6a64dd42c3bb408cb8e0fb', 'job_183eb656cb85446b2a0bc92805e2', DEFAULT, DEFAULT, DEFAULT);
INSERT INTO public.storage_use VALUES ('sto_048b4751ac0a762bdae37593a4c4', 'job_183eb656cb85446b2a0bc92805e2', DEFAULT, DEFAULT, DEFAULT);
SELECT pg_catalog.setval('public.dataset_serial_seq', 2, true);
SELECT pg_catalog.setval('public.job_serial_seq', 2, true);
SELECT pg_catalog.setval('public.webhook_serial_seq', 1, false);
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
ALTER TABLE ONLY public.job_type
    ADD CONSTRAINT job_type_owner_name_key UNIQUE (owner, name);
ALTER TABLE ONLY public.job_type
    ADD CONSTRAINT job_type_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.publication
    ADD CONSTRAINT publication_pkey PRIMARY KEY (job_id);
ALTER TABLE ONLY public.result_block
    ADD CONSTRAINT result_block_pkey PRIMARY KEY (storage_id, end_row);
ALTER TABLE ONLY public.storage
    ADD CONSTRAINT storage_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_pkey PRIMARY KEY (storage_id, holder);
ALTER TABLE ONLY public.webhook
    ADD CONSTRAINT webhook_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.webhook_secret
    ADD CONSTRAINT webhook_secret_pkey PRIMARY KEY (owner);
CREATE INDEX dataset_created_at_idx ON public.dataset USING btree (created_at);
CREATE INDEX dataset_name_idx ON public.dataset USING hash (name);
CREATE INDEX dataset_owner_serial_idx ON public.dataset USING btree (owner, serial);
CREATE INDEX dataset_serial_idx ON public.dataset USING btree (serial) WHERE (state = 'READING'::text);
CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);
CREATE INDEX job_finished_at_idx ON public.job USING btree (finished_at) WHERE done;
CREATE INDEX job_labels_idx ON public.job USING gin (labels jsonb_path_ops) WHERE (labels <> '{}'::jsonb);
CREATE INDEX job_next_action_idx ON public.job USING btree (next_action) WHERE (NOT done);
CREATE INDEX job_owner_fingerprint_serial_idx ON public.job USING btree (owner, fingerprint, serial) WHERE (state = 'SUCCEEDED'::text);
CREATE INDEX job_owner_idx ON public.job USING btree (owner) WHERE (NOT done);
CREATE INDEX job_owner_serial_idx ON public.job USING btree (owner, serial);
CREATE INDEX job_owner_started_at_idx ON public.job USING btree (owner, started_at);
CREATE INDEX job_owner_state_serial_idx ON public.job USING btree (owner, state, serial);
CREATE INDEX job_owner_type_serial_idx ON public.job USING btree (owner, type, serial);
CREATE UNIQUE INDEX job_type_name_idx ON public.job_type USING btree (name) WHERE shared;
CREATE INDEX storage_idle_since_idx ON public.storage USING btree (idle_since);
CREATE INDEX storage_owner_idx ON public.storage USING btree (owner) WHERE (bytes > 0);
CREATE INDEX storage_use_dataset_id_idx ON public.storage_use USING btree (dataset_id);
CREATE INDEX storage_use_holder_idx ON public.storage_use USING btree (holder);
CREATE INDEX storage_use_job_id_idx ON public.storage_use USING btree (job_id);
CREATE INDEX storage_use_type_id_idx ON public.storage_use USING btree (type_id) WHERE (type_id IS NOT NULL);
CREATE INDEX webhook_due_at_idx ON public.webhook USING btree (due_at);
CREATE TRIGGER announce_row AFTER DELETE OR UPDATE OF state ON public.dataset FOR EACH ROW EXECUTE FUNCTION public.announce_row();
CREATE TRIGGER announce_row AFTER DELETE OR UPDATE OF state, phase, progress, engine, yarn ON public.job FOR EACH ROW EXECUTE FUNCTION public.announce_row();
CREATE TRIGGER announce_work AFTER INSERT ON public.dataset FOR EACH ROW EXECUTE FUNCTION public.announce_work();
CREATE TRIGGER announce_work AFTER INSERT OR UPDATE OF state, engine ON public.job FOR EACH ROW EXECUTE FUNCTION public.announce_work();
CREATE TRIGGER announce_work AFTER INSERT ON public.webhook FOR EACH ROW EXECUTE FUNCTION public.announce_work();
CREATE TRIGGER mark_idle AFTER DELETE ON public.storage_use FOR EACH ROW EXECUTE FUNCTION public.mark_idle();
ALTER TABLE ONLY public.publication
    ADD CONSTRAINT publication_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.job(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.result_block
    ADD CONSTRAINT result_block_storage_id_fkey FOREIGN KEY (storage_id) REFERENCES public.storage(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES public.dataset(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.job(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_storage_id_fkey FOREIGN KEY (storage_id) REFERENCES public.storage(id);
ALTER TABLE ONLY public.storage_use
    ADD CONSTRAINT storage_use_type_id_fkey FOREIGN KEY (type_id) REFERENCES public.job_type(id) ON DELETE CASCADE;
