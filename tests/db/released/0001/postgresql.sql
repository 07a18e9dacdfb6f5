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
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.deliveries (
    id integer NOT NULL,
    output_id integer NOT NULL,
    destination_id integer NOT NULL,
    state character varying(32) NOT NULL,
    priority integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    refusals integer NOT NULL,
    dicom_status integer,
    error text,
    stored_at timestamp with time zone,
    transaction_uid text,
    committed_at timestamp with time zone
);
CREATE SEQUENCE public.deliveries_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.deliveries_id_seq OWNED BY public.deliveries.id;
CREATE TABLE public.delivery_attempts (
    id integer NOT NULL,
    delivery_id integer NOT NULL,
    address text NOT NULL,
    attempted_at timestamp with time zone NOT NULL,
    dicom_status integer,
    error text
);
CREATE SEQUENCE public.delivery_attempts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.delivery_attempts_id_seq OWNED BY public.delivery_attempts.id;
CREATE TABLE public.destinations (
    id integer NOT NULL,
    name text NOT NULL,
    address text NOT NULL,
    kinds json NOT NULL,
    shadow boolean NOT NULL,
    active boolean NOT NULL,
    failures integer NOT NULL,
    reached_at timestamp with time zone,
    due_at timestamp with time zone NOT NULL,
    holder text,
    token integer NOT NULL,
    error text
);
CREATE SEQUENCE public.destinations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.destinations_id_seq OWNED BY public.destinations.id;
CREATE TABLE public.instances (
    id integer NOT NULL,
    sop_instance_uid text NOT NULL,
    sha256 text NOT NULL,
    uid_conflict boolean NOT NULL,
    sop_class_uid text NOT NULL,
    transfer_syntax_uid text NOT NULL,
    series_instance_uid text NOT NULL,
    study_instance_uid text NOT NULL,
    patient_id text NOT NULL,
    issuer text NOT NULL,
    patient_name text NOT NULL,
    birth_date date,
    accession_number text NOT NULL,
    study_date date,
    acquired_at timestamp without time zone,
    manufacturer text NOT NULL,
    camera_model text NOT NULL,
    station text NOT NULL,
    calling_ae_title text NOT NULL,
    address text NOT NULL,
    path text NOT NULL,
    size bigint NOT NULL,
    received_at timestamp with time zone NOT NULL,
    purged_at timestamp with time zone
);
CREATE SEQUENCE public.instances_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.instances_id_seq OWNED BY public.instances.id;
CREATE TABLE public.job_attempts (
    id integer NOT NULL,
    job_id integer NOT NULL,
    token integer NOT NULL,
    worker text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    error text
);
CREATE SEQUENCE public.job_attempts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.job_attempts_id_seq OWNED BY public.job_attempts.id;
CREATE TABLE public.jobs (
    id integer NOT NULL,
    instance_id integer NOT NULL,
    state character varying(32) NOT NULL,
    priority integer NOT NULL,
    attempts integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    holder text,
    token integer NOT NULL,
    error text
);
CREATE SEQUENCE public.jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;
CREATE TABLE public.outputs (
    id integer NOT NULL,
    result_id integer NOT NULL,
    kind text NOT NULL,
    sop_class_uid text NOT NULL,
    sop_instance_uid text NOT NULL,
    series_instance_uid text NOT NULL,
    path text NOT NULL
);
CREATE SEQUENCE public.outputs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outputs_id_seq OWNED BY public.outputs.id;
CREATE TABLE public.patches (
    id integer NOT NULL,
    result_id integer NOT NULL,
    stage integer NOT NULL,
    votes integer NOT NULL,
    focused boolean NOT NULL,
    "left" double precision NOT NULL,
    top double precision NOT NULL,
    "right" double precision NOT NULL,
    bottom double precision NOT NULL
);
CREATE SEQUENCE public.patches_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.patches_id_seq OWNED BY public.patches.id;
CREATE TABLE public.profiles (
    id integer NOT NULL,
    result_id integer NOT NULL,
    ratios json NOT NULL
);
CREATE SEQUENCE public.profiles_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.profiles_id_seq OWNED BY public.profiles.id;
CREATE TABLE public.results (
    id integer NOT NULL,
    instance_id integer NOT NULL,
    frame integer NOT NULL,
    run integer NOT NULL,
    is_current boolean NOT NULL,
    replaces_id integer,
    job_id integer NOT NULL,
    analysed_at timestamp with time zone NOT NULL,
    recommendation character varying(32) NOT NULL,
    reason text,
    eye character varying(32),
    eye_source character varying(32),
    glaucoma character varying(32),
    glaucoma_probability double precision,
    mcdr double precision,
    vcdr double precision,
    isnt_score double precision,
    rnfld boolean,
    confidence_region character varying(32),
    retinal_disease boolean,
    retinal_disease_probability double precision,
    model_version text NOT NULL,
    software_version text NOT NULL,
    rnfld_decides boolean,
    prediagnosis_probability double precision,
    svm_probability double precision,
    pixel_sha256 text,
    report text NOT NULL
);
CREATE SEQUENCE public.results_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.results_id_seq OWNED BY public.results.id;
CREATE TABLE public.segments (
    id integer NOT NULL,
    result_id integer NOT NULL,
    label character varying(32) NOT NULL,
    rings json NOT NULL
);
CREATE SEQUENCE public.segments_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.segments_id_seq OWNED BY public.segments.id;
ALTER TABLE ONLY public.deliveries ALTER COLUMN id SET DEFAULT nextval('public.deliveries_id_seq'::regclass);
ALTER TABLE ONLY public.delivery_attempts ALTER COLUMN id SET DEFAULT nextval('public.delivery_attempts_id_seq'::regclass);
ALTER TABLE ONLY public.destinations ALTER COLUMN id SET DEFAULT nextval('public.destinations_id_seq'::regclass);
ALTER TABLE ONLY public.instances ALTER COLUMN id SET DEFAULT nextval('public.instances_id_seq'::regclass);
ALTER TABLE ONLY public.job_attempts ALTER COLUMN id SET DEFAULT nextval('public.job_attempts_id_seq'::regclass);
ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);
ALTER TABLE ONLY public.outputs ALTER COLUMN id SET DEFAULT nextval('public.outputs_id_seq'::regclass);
ALTER TABLE ONLY public.patches ALTER COLUMN id SET DEFAULT nextval('public.patches_id_seq'::regclass);
ALTER TABLE ONLY public.profiles ALTER COLUMN id SET DEFAULT nextval('public.profiles_id_seq'::regclass);
ALTER TABLE ONLY public.results ALTER COLUMN id SET DEFAULT nextval('public.results_id_seq'::regclass);
ALTER TABLE ONLY public.segments ALTER COLUMN id SET DEFAULT nextval('public.segments_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.deliveries VALUES (1, 1, 1, 'delivered', 0, '2027-01-02 08:39:55.863318+00', '2025-03-14 00:00:00+00', 1, 0, 45056, NULL, '2027-01-02 08:39:55.883166+00', '2.25.9', '2027-01-02 08:39:55.905141+00');
INSERT INTO public.deliveries VALUES (2, 2, 1, 'delivered', 0, '2027-01-02 08:39:55.863322+00', '2025-03-14 00:00:00+00', 1, 0, 45056, NULL, '2027-01-02 08:39:55.890126+00', '2.25.9', '2027-01-02 08:39:55.906606+00');
INSERT INTO public.deliveries VALUES (3, 1, 2, 'cancelled', 0, '2027-01-02 08:39:55.863323+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (4, 3, 2, 'held', 10, '2027-01-02 08:39:55.939088+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (5, 3, 1, 'failed', 10, '2027-01-02 08:39:55.939092+00', '2025-03-14 00:00:00+00', 3, 3, 49152, 'Refused.', NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (6, 4, 1, 'failed', 10, '2027-01-02 08:39:55.939093+00', '2025-03-14 00:00:00+00', 3, 3, 49152, 'Refused.', NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (7, 5, 2, 'held', 0, '2027-01-02 08:39:56.046948+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (8, 5, 1, 'pending', 0, '2027-01-02 08:39:56.046952+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_attempts VALUES (1, 1, 'PACS@127.0.0.1:104', '2027-01-02 08:39:55.889097+00', 45056, NULL);
INSERT INTO public.delivery_attempts VALUES (2, 2, 'PACS@127.0.0.1:104', '2027-01-02 08:39:55.890564+00', 45056, NULL);
INSERT INTO public.delivery_attempts VALUES (3, 5, 'PACS@127.0.0.1:104', '2027-01-02 08:39:55.958731+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (4, 6, 'PACS@127.0.0.1:104', '2027-01-02 08:39:55.959823+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (5, 5, 'PACS@127.0.0.1:104', '2027-01-02 08:39:55.978525+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (6, 6, 'PACS@127.0.0.1:104', '2027-01-02 08:39:55.979618+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (7, 5, 'PACS@127.0.0.1:104', '2027-01-02 08:39:55.996859+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (8, 6, 'PACS@127.0.0.1:104', '2027-01-02 08:39:55.997819+00', 49152, 'Refused.');
INSERT INTO public.destinations VALUES (2, 'trial', 'PACS@127.0.0.1:104', '["sc"]', true, true, 0, NULL, '2025-03-14 00:00:00+00', NULL, 0, NULL);
INSERT INTO public.destinations VALUES (1, 'pacs', 'PACS@127.0.0.1:104', '["sc", "seg"]', false, true, 0, '2027-01-02 08:39:55.997455+00', '2025-03-14 00:00:00+00', NULL, 4, NULL);
INSERT INTO public.instances VALUES (2, '2.25.104717607135220864316338454656496740845', '4ad681c6528e441786142e6bcc7cdc5d4ad681c6528e441786142e6bcc7cdc5d', false, '1.2.840.10008.5.1.4.1.1.77.1.5.1', '1.2.840.10008.1.2.1', '2.25.104772582537620166570785343021004969130', '2.25.217816400428670603905837294009288005703', 'P-1002', 'CLINIC', 'Example^Erin', '1958-02-14', 'A-2002', '2025-03-14', '2025-03-14 09:31:00', 'Example Optics', 'Fundus 45', 'ROOM1', 'CAMERA', '127.0.0.1', 'images/4a/4ad681c6528e441786142e6bcc7cdc5d4ad681c6528e441786142e6bcc7cdc5d.dcm', 1000, '2027-01-02 08:39:56.006099+00', NULL);
INSERT INTO public.instances VALUES (1, '2.25.1', 'c72a0661d3a64aa38f0907e277d68ef7c72a0661d3a64aa38f0907e277d68ef7', true, '1.2.840.10008.5.1.4.1.1.77.1.5.1', '1.2.840.10008.1.2.1', '2.25.33022426909082280594559272880299679176', '2.25.142512201528321214587635494077033596695', 'P-1001', 'CLINIC', 'Müller^Zoë', '1958-02-14', 'A-2002', '2025-03-14', '2025-03-14 09:31:00', 'Example Optics', 'Fundus 45', 'ROOM1', 'CAMERA', '127.0.0.1', 'images/c7/c72a0661d3a64aa38f0907e277d68ef7c72a0661d3a64aa38f0907e277d68ef7.dcm', 1000, '2027-01-02 08:39:55.823809+00', NULL);
INSERT INTO public.instances VALUES (3, '2.25.1', '230c8dbda6d94a5c9e42355ab51e7879230c8dbda6d94a5c9e42355ab51e7879', true, '1.2.840.10008.5.1.4.1.1.77.1.5.1', '1.2.840.10008.1.2.1', '2.25.127830510889640499994442673084854559448', '2.25.10422370285993160918745631745282924681', 'P-1001', 'CLINIC', 'Example^Erin', '1958-02-14', 'A-2002', '2025-03-14', '2025-03-14 09:31:00', 'Example Optics', 'Fundus 45', 'ROOM1', 'CAMERA', '127.0.0.1', 'images/23/230c8dbda6d94a5c9e42355ab51e7879230c8dbda6d94a5c9e42355ab51e7879.dcm', 1000, '2027-01-02 08:39:56.053011+00', NULL);
INSERT INTO public.job_attempts VALUES (1, 1, 1, 'worker', '2027-01-02 08:39:55.837074+00', NULL);
INSERT INTO public.job_attempts VALUES (2, 2, 1, 'worker', '2027-01-02 08:39:55.922229+00', NULL);
INSERT INTO public.job_attempts VALUES (3, 3, 1, 'worker', '2027-01-02 08:39:56.012863+00', 'The analyser ended with exit code -9.');
INSERT INTO public.job_attempts VALUES (4, 3, 2, 'worker', '2027-01-02 08:39:56.030845+00', NULL);
INSERT INTO public.jobs VALUES (1, 1, 'done', 0, 1, '2027-01-02 08:39:55.829481+00', '2025-03-14 00:00:00+00', NULL, 1, NULL);
INSERT INTO public.jobs VALUES (2, 1, 'done', 10, 1, '2027-01-02 08:39:55.915122+00', '2025-03-14 00:00:00+00', NULL, 1, NULL);
INSERT INTO public.jobs VALUES (3, 2, 'failed', 0, 2, '2027-01-02 08:39:56.006465+00', '2025-03-14 00:00:00+00', NULL, 2, 'The analyser ended with exit code -9.');
INSERT INTO public.jobs VALUES (4, 3, 'pending', 0, 0, '2027-01-02 08:39:56.05338+00', '2025-03-14 00:00:00+00', NULL, 0, NULL);
INSERT INTO public.outputs VALUES (1, 1, 'sc', '1.2.840.10008.5.1.4.1.1.7', '2.25.110312131472921476398233781929703360584', '2.25.136046682976714489460469163177122571014', 'results/2.25.270727896667660614417420576249129551828.dcm');
INSERT INTO public.outputs VALUES (2, 1, 'seg', '1.2.840.10008.5.1.4.1.1.7', '2.25.228910799274438579164849117956239582957', '2.25.33703471935674799150356467227386430151', 'results/2.25.338744349082717997707072216479260816037.dcm');
INSERT INTO public.outputs VALUES (3, 2, 'sc', '1.2.840.10008.5.1.4.1.1.7', '2.25.261874640075532087478064073280800482725', '2.25.301935861851982591656088563584338412902', 'results/2.25.296261996563776109325613265120287736657.dcm');
INSERT INTO public.outputs VALUES (4, 2, 'seg', '1.2.840.10008.5.1.4.1.1.7', '2.25.7275988481377084867817366599253444855', '2.25.110792005020600309148460759495820725126', 'results/2.25.273794398042707515343231197010501118341.dcm');
INSERT INTO public.outputs VALUES (5, 3, 'sc', '1.2.840.10008.5.1.4.1.1.7', '2.25.26289679465451935864264685612386530565', '2.25.28977342628904644751580257121903669724', 'results/2.25.64956385521147312554951983148557756591.dcm');
INSERT INTO public.patches VALUES (1, 1, 1, 7, true, 307.2, 307.2, 384, 384);
INSERT INTO public.patches VALUES (2, 2, 1, 7, true, 307.2, 307.2, 384, 384);
INSERT INTO public.profiles VALUES (1, 1, '[0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7]');
INSERT INTO public.profiles VALUES (2, 2, '[0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7]');
INSERT INTO public.results VALUES (1, 1, 1, 1, false, NULL, 1, '2027-01-02 08:39:55.847671+00', 'refer', 'Signs of glaucoma and of retinal disease.', 'L', 'header', 'referable', 0.93, 0.7, 0.72, -0.4, true, 'reliable_glaucoma', true, 0.97, 'example-0123abcd', '0.1.0', false, 0.88, 0.93, '0000000000000000000000000000000000000000000000000000000000000000', 'results/2.25.306446967104125769890941492400280411375.png');
INSERT INTO public.results VALUES (2, 1, 1, 2, true, 1, 2, '2027-01-02 08:39:55.933457+00', 'review', 'Signs of glaucoma and of retinal disease.', 'L', 'header', 'referable', 0.93, 0.7, 0.72, -0.4, true, 'reliable_glaucoma', true, 0.97, 'example-0123abcd', '0.1.0', false, 0.88, 0.93, '0000000000000000000000000000000000000000000000000000000000000000', 'results/2.25.137878185258516205625146599704346153329.png');
INSERT INTO public.results VALUES (3, 2, 1, 1, true, NULL, 3, '2027-01-02 08:39:56.039204+00', 'not_analysed', 'The analysis failed.', 'L', 'header', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'example-0123abcd', '0.1.0', NULL, NULL, NULL, '0000000000000000000000000000000000000000000000000000000000000000', 'results/2.25.244733273543004686987520363319477916173.png');
INSERT INTO public.segments VALUES (1, 1, 'Optic disc', '[[[117.76, 232.96], [117.45338383163737, 237.63805872916666], [116.53878161420022, 242.23607457647435], [115.03184244520452, 246.67537421596484], [112.95835047163429, 250.88], [110.35378371603787, 254.77800961567254], [107.26270703772587, 258.3027070377259], [103.73800961567255, 261.3937837160379], [99.84, 263.9983504716343], [95.63537421596482, 266.07184244520454], [91.19607457647435, 267.57878161420024], [86.59805872916665, 268.4933838316374], [81.92, 268.8], [77.24194127083335, 268.4933838316374], [72.64392542352566, 267.57878161420024], [68.20462578403519, 266.07184244520454], [64.0, 263.9983504716343], [60.10199038432745, 261.3937837160379], [56.57729296227414, 258.3027070377259], [53.486216283962136, 254.77800961567257], [50.88164952836571, 250.88], [48.80815755479548, 246.67537421596484], [47.30121838579979, 242.23607457647435], [46.386616168362636, 237.63805872916666], [46.08, 232.96], [46.386616168362636, 228.28194127083336], [47.30121838579979, 223.68392542352566], [48.80815755479548, 219.24462578403518], [50.88164952836571, 215.04000000000002], [53.48621628396213, 211.14199038432747], [56.57729296227412, 207.61729296227415], [60.10199038432744, 204.52621628396216], [63.999999999999986, 201.92164952836572], [68.20462578403519, 199.84815755479548], [72.64392542352566, 198.3412183857998], [77.24194127083335, 197.42661616836264], [81.92, 197.12], [86.59805872916664, 197.42661616836264], [91.19607457647433, 198.34121838579978], [95.6353742159648, 199.84815755479548], [99.84, 201.92164952836572], [103.73800961567252, 204.52621628396213], [107.26270703772586, 207.61729296227412], [110.35378371603787, 211.14199038432744], [112.95835047163428, 215.04], [115.03184244520452, 219.2446257840352], [116.5387816142002, 223.68392542352564], [117.45338383163737, 228.28194127083336]]]');
INSERT INTO public.segments VALUES (2, 1, 'Optic cup', '[[[107.00800000000001, 232.96], [106.79336868214617, 236.23464111041667], [106.15314712994015, 239.45325220353206], [105.09828971164316, 242.56076195117538], [103.646845330144, 245.50400000000002], [101.82364860122651, 248.2326067309708], [99.6598949264081, 250.69989492640812], [97.19260673097078, 252.86364860122652], [94.464, 254.686845330144], [91.52076195117537, 256.13828971164315], [88.41325220353204, 257.19314712994014], [85.19464111041665, 257.83336868214616], [81.92, 258.048], [78.64535888958335, 257.83336868214616], [75.42674779646796, 257.19314712994014], [72.31923804882463, 256.13828971164315], [69.376, 254.686845330144], [66.64739326902922, 252.86364860122652], [64.1801050735919, 250.69989492640812], [62.016351398773494, 248.2326067309708], [60.193154669856, 245.50400000000002], [58.74171028835684, 242.56076195117538], [57.68685287005986, 239.45325220353206], [57.046631317853844, 236.23464111041667], [56.832, 232.96], [57.046631317853844, 229.68535888958334], [57.68685287005985, 226.46674779646796], [58.741710288356835, 223.35923804882464], [60.193154669856, 220.41600000000003], [62.016351398773494, 217.68739326902923], [64.18010507359189, 215.22010507359192], [66.64739326902921, 213.0563513987735], [69.37599999999999, 211.23315466985602], [72.31923804882463, 209.78171028835683], [75.42674779646796, 208.72685287005987], [78.64535888958335, 208.08663131785386], [81.92, 207.872], [85.19464111041665, 208.08663131785386], [88.41325220353202, 208.72685287005987], [91.52076195117536, 209.78171028835683], [94.464, 211.23315466985602], [97.19260673097077, 213.05635139877347], [99.6598949264081, 215.2201050735919], [101.82364860122651, 217.68739326902923], [103.64684533014399, 220.416], [105.09828971164316, 223.35923804882464], [106.15314712994015, 226.46674779646796], [106.79336868214617, 229.68535888958334]]]');
INSERT INTO public.segments VALUES (3, 1, 'RNFL defect', '[[[128.0, 102.4], [204.8, 102.4], [204.8, 133.12], [128.0, 133.12]]]');
INSERT INTO public.segments VALUES (4, 1, 'Salient patches', '[[[307.2, 307.2], [384.0, 307.2], [384.0, 384.0], [307.2, 384.0]]]');
INSERT INTO public.segments VALUES (5, 1, 'Lesion', '[[[358.40000000000003, 343.04], [358.26859307070174, 345.0448823125], [357.8766206918001, 347.01546053277474], [357.2307896193734, 348.9180175211278], [356.342150202129, 350.72], [355.2259073068734, 352.39057554957395], [353.9011601590254, 353.9011601590254], [352.39057554957395, 355.2259073068734], [350.72, 356.342150202129], [348.9180175211278, 357.2307896193734], [347.01546053277474, 357.8766206918001], [345.0448823125, 358.26859307070174], [343.04, 358.40000000000003], [341.0351176875, 358.26859307070174], [339.0645394672253, 357.8766206918001], [337.16198247887223, 357.2307896193734], [335.36, 356.342150202129], [333.6894244504261, 355.2259073068734], [332.17883984097466, 353.9011601590254], [330.85409269312663, 352.39057554957395], [329.73784979787104, 350.72], [328.84921038062663, 348.9180175211278], [328.20337930819994, 347.01546053277474], [327.8114069292983, 345.0448823125], [327.68, 343.04], [327.8114069292983, 341.0351176875], [328.20337930819994, 339.0645394672253], [328.84921038062663, 337.16198247887223], [329.73784979787104, 335.36], [330.85409269312663, 333.6894244504261], [332.17883984097466, 332.17883984097466], [333.6894244504261, 330.85409269312663], [335.36, 329.73784979787104], [337.16198247887223, 328.84921038062663], [339.0645394672253, 328.20337930819994], [341.0351176875, 327.8114069292983], [343.04, 327.68], [345.0448823125, 327.8114069292983], [347.01546053277474, 328.20337930819994], [348.9180175211278, 328.84921038062663], [350.72, 329.73784979787104], [352.39057554957395, 330.85409269312663], [353.9011601590254, 332.17883984097466], [355.2259073068734, 333.6894244504261], [356.342150202129, 335.36], [357.2307896193734, 337.16198247887223], [357.8766206918001, 339.0645394672253], [358.26859307070174, 341.0351176875]]]');
SELECT pg_catalog.setval('public.deliveries_id_seq', 8, true);
SELECT pg_catalog.setval('public.delivery_attempts_id_seq', 8, true);
SELECT pg_catalog.setval('public.destinations_id_seq', 2, true);
SELECT pg_catalog.setval('public.instances_id_seq', 3, true);
SELECT pg_catalog.setval('public.job_attempts_id_seq', 4, true);
SELECT pg_catalog.setval('public.jobs_id_seq', 4, true);
SELECT pg_catalog.setval('public.outputs_id_seq', 5, true);
SELECT pg_catalog.setval('public.patches_id_seq', 2, true);
SELECT pg_catalog.setval('public.profiles_id_seq', 2, true);
SELECT pg_catalog.setval('public.results_id_seq', 3, true);
SELECT pg_catalog.setval('public.segments_id_seq', 5, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (id);
ALTER TABLE ONLY public.delivery_attempts
    ADD CONSTRAINT pk_delivery_attempts PRIMARY KEY (id);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT pk_destinations PRIMARY KEY (id);
ALTER TABLE ONLY public.instances
    ADD CONSTRAINT pk_instances PRIMARY KEY (id);
ALTER TABLE ONLY public.job_attempts
    ADD CONSTRAINT pk_job_attempts PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (id);
ALTER TABLE ONLY public.outputs
    ADD CONSTRAINT pk_outputs PRIMARY KEY (id);
ALTER TABLE ONLY public.patches
    ADD CONSTRAINT pk_patches PRIMARY KEY (id);
ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT pk_profiles PRIMARY KEY (id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT pk_results PRIMARY KEY (id);
ALTER TABLE ONLY public.segments
    ADD CONSTRAINT pk_segments PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT uq_deliveries_output_id_destination_id UNIQUE (output_id, destination_id);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT uq_destinations_name UNIQUE (name);
ALTER TABLE ONLY public.instances
    ADD CONSTRAINT uq_instances_sop_instance_uid_sha256 UNIQUE (sop_instance_uid, sha256);
ALTER TABLE ONLY public.job_attempts
    ADD CONSTRAINT uq_job_attempts_job_id_token UNIQUE (job_id, token);
ALTER TABLE ONLY public.outputs
    ADD CONSTRAINT uq_outputs_sop_instance_uid UNIQUE (sop_instance_uid);
ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT uq_profiles_result_id UNIQUE (result_id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT uq_results_instance_id_frame_run UNIQUE (instance_id, frame, run);
ALTER TABLE ONLY public.segments
    ADD CONSTRAINT uq_segments_result_id_label UNIQUE (result_id, label);
CREATE INDEX ix_deliveries_destination_id_state_priority_due_at ON public.deliveries USING btree (destination_id, state, priority, due_at);
CREATE INDEX ix_deliveries_transaction_uid ON public.deliveries USING btree (transaction_uid);
CREATE INDEX ix_delivery_attempts_delivery_id ON public.delivery_attempts USING btree (delivery_id);
CREATE INDEX ix_instances_accession_number ON public.instances USING btree (accession_number);
CREATE INDEX ix_instances_patient_id_issuer ON public.instances USING btree (patient_id, issuer);
CREATE INDEX ix_instances_received_at ON public.instances USING btree (received_at);
CREATE INDEX ix_instances_study_date ON public.instances USING btree (study_date);
CREATE INDEX ix_instances_study_instance_uid ON public.instances USING btree (study_instance_uid);
CREATE INDEX ix_instances_uid_conflict ON public.instances USING btree (uid_conflict);
CREATE INDEX ix_jobs_instance_id ON public.jobs USING btree (instance_id);
CREATE INDEX ix_jobs_state_priority_id ON public.jobs USING btree (state, priority, id);
CREATE INDEX ix_outputs_result_id ON public.outputs USING btree (result_id);
CREATE INDEX ix_patches_result_id ON public.patches USING btree (result_id);
CREATE INDEX ix_results_pixel_sha256 ON public.results USING btree (pixel_sha256);
CREATE UNIQUE INDEX uq_jobs_open ON public.jobs USING btree (instance_id) WHERE ((state)::text <> 'done'::text);
CREATE UNIQUE INDEX uq_results_current ON public.results USING btree (instance_id, frame) WHERE is_current;
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_destination_id FOREIGN KEY (destination_id) REFERENCES public.destinations(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_output_id FOREIGN KEY (output_id) REFERENCES public.outputs(id);
ALTER TABLE ONLY public.delivery_attempts
    ADD CONSTRAINT fk_delivery_attempts_delivery_id FOREIGN KEY (delivery_id) REFERENCES public.deliveries(id);
ALTER TABLE ONLY public.job_attempts
    ADD CONSTRAINT fk_job_attempts_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_instance_id FOREIGN KEY (instance_id) REFERENCES public.instances(id);
ALTER TABLE ONLY public.outputs
    ADD CONSTRAINT fk_outputs_result_id FOREIGN KEY (result_id) REFERENCES public.results(id);
ALTER TABLE ONLY public.patches
    ADD CONSTRAINT fk_patches_result_id FOREIGN KEY (result_id) REFERENCES public.results(id);
ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT fk_profiles_result_id FOREIGN KEY (result_id) REFERENCES public.results(id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT fk_results_instance_id FOREIGN KEY (instance_id) REFERENCES public.instances(id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT fk_results_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT fk_results_replaces_id FOREIGN KEY (replaces_id) REFERENCES public.results(id);
ALTER TABLE ONLY public.segments
    ADD CONSTRAINT fk_segments_result_id FOREIGN KEY (result_id) REFERENCES public.results(id);
