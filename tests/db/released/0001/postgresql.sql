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
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'Results, reviews and the audit trail are append-only.'; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    id integer NOT NULL,
    name text NOT NULL,
    role character varying(32) NOT NULL,
    password_hash text,
    enabled boolean NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.accounts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.accounts_id_seq OWNED BY public.accounts.id;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.audit_entries (
    id integer NOT NULL,
    at timestamp with time zone NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    result_id integer,
    detail text NOT NULL,
    hash text NOT NULL
);
CREATE SEQUENCE public.audit_entries_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_entries_id_seq OWNED BY public.audit_entries.id;
CREATE TABLE public.audit_head (
    id integer NOT NULL,
    entries integer NOT NULL,
    hash text NOT NULL
);
CREATE SEQUENCE public.audit_head_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_head_id_seq OWNED BY public.audit_head.id;
CREATE TABLE public.audit_mentions (
    id integer NOT NULL,
    entry_id integer NOT NULL,
    study_id integer NOT NULL
);
CREATE SEQUENCE public.audit_mentions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_mentions_id_seq OWNED BY public.audit_mentions.id;
CREATE TABLE public.credentials (
    id integer NOT NULL,
    account_id integer NOT NULL,
    kind character varying(32) NOT NULL,
    sha256 text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.credentials_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.credentials_id_seq OWNED BY public.credentials.id;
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
    study_id integer NOT NULL,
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
    accession_key text NOT NULL,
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
    purged_at timestamp with time zone,
    flagged_at timestamp with time zone,
    withdrawn_at timestamp with time zone,
    withdrawn_by text,
    withdrawal_reason text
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
    purpose character varying(32) NOT NULL,
    edition integer NOT NULL,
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
    settings json NOT NULL,
    partial boolean NOT NULL,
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
CREATE TABLE public.reviews (
    id integer NOT NULL,
    instance_id integer NOT NULL,
    frame integer NOT NULL,
    result_id integer NOT NULL,
    is_current boolean NOT NULL,
    reviewer text NOT NULL,
    reviewed_at timestamp with time zone NOT NULL,
    agrees boolean NOT NULL,
    recommendation character varying(32) NOT NULL,
    eye character varying(32),
    glaucoma boolean,
    retinal_disease boolean,
    comment text NOT NULL
);
CREATE SEQUENCE public.reviews_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.reviews_id_seq OWNED BY public.reviews.id;
CREATE TABLE public.studies (
    id integer NOT NULL,
    study_instance_uid text NOT NULL,
    patient_id text NOT NULL,
    issuer text NOT NULL,
    patient_key text NOT NULL,
    patient_name text NOT NULL,
    accession_number text NOT NULL,
    visit_date date NOT NULL,
    received_at timestamp with time zone NOT NULL,
    draw double precision NOT NULL,
    outcome character varying(32),
    right_outcome character varying(32),
    left_outcome character varying(32),
    reason text,
    urgency integer,
    photographs integer NOT NULL,
    unreviewed integer NOT NULL,
    flagged boolean NOT NULL
);
CREATE VIEW public.screening_results AS
 SELECT results.id,
    instances.sop_instance_uid AS source,
    results.frame,
    instances.patient_id,
    instances.issuer,
    instances.patient_name,
    instances.accession_number,
    instances.study_instance_uid,
    instances.study_date,
    studies.visit_date,
    TRIM(BOTH FROM ((instances.manufacturer || ' '::text) || instances.camera_model)) AS camera,
    instances.station,
    results.recommendation,
    results.reason,
    results.eye,
    results.eye_source,
    results.glaucoma,
    results.glaucoma_probability,
    results.mcdr,
    results.vcdr,
    results.isnt_score,
    results.rnfld,
    results.confidence_region,
    results.retinal_disease,
    results.retinal_disease_probability,
    results.model_version,
    COALESCE(reviews.recommendation, results.recommendation) AS verdict,
    COALESCE(reviews.eye, results.eye) AS verdict_eye,
        CASE
            WHEN (reviews.id IS NULL) THEN 'unreviewed'::text
            WHEN reviews.agrees THEN 'agreed'::text
            ELSE 'corrected'::text
        END AS review,
    reviews.reviewer,
    reviews.reviewed_at,
    reviews.comment AS review_comment,
    reviews.glaucoma AS graded_glaucoma,
    reviews.retinal_disease AS graded_retinal_disease,
        CASE COALESCE(reviews.eye, results.eye)
            WHEN 'R'::text THEN studies.right_outcome
            WHEN 'L'::text THEN studies.left_outcome
            ELSE NULL::character varying
        END AS eye_outcome,
    studies.outcome AS study_outcome,
    results.run,
    results.is_current,
    results.replaces_id,
    instances.uid_conflict,
    instances.flagged_at,
    ( SELECT deliveries.state
           FROM (public.deliveries
             JOIN public.outputs ON ((outputs.id = deliveries.output_id)))
          WHERE (outputs.result_id = results.id)
          ORDER BY outputs.edition DESC,
                CASE deliveries.state
                    WHEN 'failed'::text THEN 0
                    WHEN 'held'::text THEN 1
                    WHEN 'pending'::text THEN 2
                    WHEN 'unconfirmed'::text THEN 3
                    WHEN 'cancelled'::text THEN 4
                    WHEN 'delivered'::text THEN 5
                    ELSE NULL::integer
                END
         LIMIT 1) AS delivery,
    instances.received_at,
    results.analysed_at,
    instances.withdrawn_at,
    instances.purged_at,
    results.instance_id,
    instances.study_id,
    instances.path,
    results.report
   FROM (((public.results
     JOIN public.instances ON ((instances.id = results.instance_id)))
     JOIN public.studies ON ((studies.id = instances.study_id)))
     LEFT JOIN public.reviews ON (((reviews.instance_id = results.instance_id) AND (reviews.frame = results.frame) AND reviews.is_current)))
  WHERE (results.is_current AND (instances.withdrawn_at IS NULL));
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
CREATE TABLE public.sign_in_attempts (
    id integer NOT NULL,
    name_sha256 text NOT NULL,
    address text NOT NULL,
    attempted_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.sign_in_attempts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sign_in_attempts_id_seq OWNED BY public.sign_in_attempts.id;
CREATE SEQUENCE public.studies_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.studies_id_seq OWNED BY public.studies.id;
ALTER TABLE ONLY public.accounts ALTER COLUMN id SET DEFAULT nextval('public.accounts_id_seq'::regclass);
ALTER TABLE ONLY public.audit_entries ALTER COLUMN id SET DEFAULT nextval('public.audit_entries_id_seq'::regclass);
ALTER TABLE ONLY public.audit_head ALTER COLUMN id SET DEFAULT nextval('public.audit_head_id_seq'::regclass);
ALTER TABLE ONLY public.audit_mentions ALTER COLUMN id SET DEFAULT nextval('public.audit_mentions_id_seq'::regclass);
ALTER TABLE ONLY public.credentials ALTER COLUMN id SET DEFAULT nextval('public.credentials_id_seq'::regclass);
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
ALTER TABLE ONLY public.reviews ALTER COLUMN id SET DEFAULT nextval('public.reviews_id_seq'::regclass);
ALTER TABLE ONLY public.segments ALTER COLUMN id SET DEFAULT nextval('public.segments_id_seq'::regclass);
ALTER TABLE ONLY public.sign_in_attempts ALTER COLUMN id SET DEFAULT nextval('public.sign_in_attempts_id_seq'::regclass);
ALTER TABLE ONLY public.studies ALTER COLUMN id SET DEFAULT nextval('public.studies_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.audit_entries VALUES (1, '2027-01-02 09:25:27.49909+00', 'ae:CAMERA', 'received', NULL, '{"instance": 1, "sha256": "531356eea29e4e56b78c27e6d7e4f3f9531356eea29e4e56b78c27e6d7e4f3f9", "address": "127.0.0.1"}', '1e7ef1bfbab16339ce798df7ed79585b94f7bda472218265d5ea77e7d43c86f3');
INSERT INTO public.audit_entries VALUES (2, '2027-01-02 09:25:27.527234+00', 'system:service', 'analysed', 1, '{"id": 1, "recommendation": "refer", "reason": "Signs of glaucoma and of retinal disease.", "eye": "L", "eye_source": "header", "glaucoma": "referable", "glaucoma_probability": 0.93, "mcdr": 0.7, "vcdr": 0.72, "isnt_score": -0.4, "rnfld": true, "confidence_region": "reliable_glaucoma", "retinal_disease": true, "retinal_disease_probability": 0.97, "model_version": "example-0123abcd"}', '10308c39cefa6e32ae3828683a3a41c01d8310cb5b75477af898e7bfb516e019');
INSERT INTO public.audit_entries VALUES (3, '2027-01-02 09:25:27.556213+00', 'system:service', 'sent', 1, '{"kind": "sc", "uid": "2.25.291863657550303645625113181266239683711", "to": "PACS@127.0.0.1:104", "status": 45056}', '4d8bf194655f8dfb121638943c0ee2c2abe69bccf538283a74a1022592a90fef');
INSERT INTO public.audit_entries VALUES (4, '2027-01-02 09:25:27.559948+00', 'system:service', 'sent', 1, '{"kind": "seg", "uid": "2.25.252868721223955499746457768344135768428", "to": "PACS@127.0.0.1:104", "status": 45056}', '9695631d6dc4a82cae45a1fa1d7312382d7b6c84941b19293e35eff76a499d03');
INSERT INTO public.audit_entries VALUES (5, '2027-01-02 09:25:27.600272+00', 'system:service', 'analysed', 2, '{"id": 2, "recommendation": "review", "reason": "Signs of glaucoma and of retinal disease.", "eye": "L", "eye_source": "header", "glaucoma": "referable", "glaucoma_probability": 0.93, "mcdr": 0.7, "vcdr": 0.72, "isnt_score": -0.4, "rnfld": true, "confidence_region": "reliable_glaucoma", "retinal_disease": true, "retinal_disease_probability": 0.97, "model_version": "example-0123abcd"}', '222771631cba400b2547d877a7153b71f9ed893d427d32d8ad705973f3f0ca03');
INSERT INTO public.audit_entries VALUES (6, '2027-01-02 09:25:27.666462+00', 'ae:CAMERA', 'received', NULL, '{"instance": 2, "sha256": "04a641fe779948bf8e1dafd5e0edff9204a641fe779948bf8e1dafd5e0edff92", "address": "127.0.0.1"}', 'f3c977bbca1a8c370ca4a40d64fdb6eae742eae72abd93e705cb271e6c7bdce3');
INSERT INTO public.audit_entries VALUES (7, '2027-01-02 09:25:27.698328+00', 'system:service', 'analysed', 3, '{"id": 3, "recommendation": "not_analysed", "reason": "The analysis failed.", "eye": "L", "eye_source": "header", "glaucoma": null, "glaucoma_probability": null, "mcdr": null, "vcdr": null, "isnt_score": null, "rnfld": null, "confidence_region": null, "retinal_disease": null, "retinal_disease_probability": null, "model_version": "example-0123abcd"}', '5b1787520d3da0b8b17311f77a64298dc586e603e032a8fe92d3463e527190ee');
INSERT INTO public.audit_entries VALUES (8, '2027-01-02 09:25:27.710253+00', 'ae:CAMERA', 'received', NULL, '{"instance": 3, "sha256": "def6731adb264982bc1985d6f7e14bc6def6731adb264982bc1985d6f7e14bc6", "address": "127.0.0.1"}', 'e2d735ab830897d92f5123565c29188d47e3e4a83f9fbdee85fa7ad425a2b8e7');
INSERT INTO public.audit_head VALUES (1, 8, 'e2d735ab830897d92f5123565c29188d47e3e4a83f9fbdee85fa7ad425a2b8e7');
INSERT INTO public.audit_mentions VALUES (1, 1, 1);
INSERT INTO public.audit_mentions VALUES (2, 2, 1);
INSERT INTO public.audit_mentions VALUES (3, 3, 1);
INSERT INTO public.audit_mentions VALUES (4, 4, 1);
INSERT INTO public.audit_mentions VALUES (5, 5, 1);
INSERT INTO public.audit_mentions VALUES (6, 6, 2);
INSERT INTO public.audit_mentions VALUES (7, 7, 2);
INSERT INTO public.audit_mentions VALUES (8, 8, 3);
INSERT INTO public.deliveries VALUES (1, 1, 1, 'delivered', 0, '2027-01-02 09:25:27.525174+00', '2025-03-14 00:00:00+00', 1, 0, 45056, NULL, '2027-01-02 09:25:27.551172+00', '2.25.9', '2027-01-02 09:25:27.566385+00');
INSERT INTO public.deliveries VALUES (2, 2, 1, 'delivered', 0, '2027-01-02 09:25:27.525178+00', '2025-03-14 00:00:00+00', 1, 0, 45056, NULL, '2027-01-02 09:25:27.557719+00', '2.25.9', '2027-01-02 09:25:27.567292+00');
INSERT INTO public.deliveries VALUES (3, 1, 2, 'cancelled', 0, '2027-01-02 09:25:27.525179+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (6, 3, 2, 'held', 10, '2027-01-02 09:25:27.598659+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (4, 3, 1, 'failed', 10, '2027-01-02 09:25:27.598654+00', '2025-03-14 00:00:00+00', 3, 3, 49152, 'Refused.', NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (5, 4, 1, 'failed', 10, '2027-01-02 09:25:27.598658+00', '2025-03-14 00:00:00+00', 3, 3, 49152, 'Refused.', NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (7, 5, 1, 'pending', 0, '2027-01-02 09:25:27.696963+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (8, 5, 2, 'held', 0, '2027-01-02 09:25:27.696966+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_attempts VALUES (1, 1, 'PACS@127.0.0.1:104', '2027-01-02 09:25:27.552129+00', 45056, NULL);
INSERT INTO public.delivery_attempts VALUES (2, 2, 'PACS@127.0.0.1:104', '2027-01-02 09:25:27.558095+00', 45056, NULL);
INSERT INTO public.delivery_attempts VALUES (3, 4, 'PACS@127.0.0.1:104', '2027-01-02 09:25:27.614794+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (4, 5, 'PACS@127.0.0.1:104', '2027-01-02 09:25:27.615778+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (5, 4, 'PACS@127.0.0.1:104', '2027-01-02 09:25:27.630647+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (6, 5, 'PACS@127.0.0.1:104', '2027-01-02 09:25:27.631612+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (7, 4, 'PACS@127.0.0.1:104', '2027-01-02 09:25:27.650541+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (8, 5, 'PACS@127.0.0.1:104', '2027-01-02 09:25:27.651441+00', 49152, 'Refused.');
INSERT INTO public.destinations VALUES (2, 'trial', 'PACS@127.0.0.1:104', '["sc"]', true, true, 0, NULL, '2025-03-14 00:00:00+00', NULL, 0, NULL);
INSERT INTO public.destinations VALUES (1, 'pacs', 'PACS@127.0.0.1:104', '["sc", "seg"]', false, true, 0, '2027-01-02 09:25:27.651108+00', '2025-03-14 00:00:00+00', NULL, 4, NULL);
INSERT INTO public.instances VALUES (2, 2, '2.25.60497859500024523579039377477733142685', '04a641fe779948bf8e1dafd5e0edff9204a641fe779948bf8e1dafd5e0edff92', false, '1.2.840.10008.5.1.4.1.1.77.1.5.1', '1.2.840.10008.1.2.1', '2.25.40834150967572285823458926510137251971', '2.25.34568628457009682450336292636720539293', 'P-1002', 'CLINIC', 'Example^Erin', '1958-02-14', 'A-2002', 'a-2002', '2025-03-14', '2025-03-14 09:31:00', 'Example Optics', 'Fundus 45', 'ROOM1', 'CAMERA', '127.0.0.1', 'images/04/04a641fe779948bf8e1dafd5e0edff9204a641fe779948bf8e1dafd5e0edff92.dcm', 1000, '2027-01-02 09:25:27.662953+00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.instances VALUES (1, 1, '2.25.1', '531356eea29e4e56b78c27e6d7e4f3f9531356eea29e4e56b78c27e6d7e4f3f9', true, '1.2.840.10008.5.1.4.1.1.77.1.5.1', '1.2.840.10008.1.2.1', '2.25.329857756217410954879966954547324198238', '2.25.328596138592089610265095397550023584895', 'P-1001', 'CLINIC', 'Müller^Zoë', '1958-02-14', 'A-2002', 'a-2002', '2025-03-14', '2025-03-14 09:31:00', 'Example Optics', 'Fundus 45', 'ROOM1', 'CAMERA', '127.0.0.1', 'images/53/531356eea29e4e56b78c27e6d7e4f3f9531356eea29e4e56b78c27e6d7e4f3f9.dcm', 1000, '2027-01-02 09:25:27.488964+00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.instances VALUES (3, 3, '2.25.1', 'def6731adb264982bc1985d6f7e14bc6def6731adb264982bc1985d6f7e14bc6', true, '1.2.840.10008.5.1.4.1.1.77.1.5.1', '1.2.840.10008.1.2.1', '2.25.314616789232179825801544084498242325865', '2.25.253332456408778150674894867065416322451', 'P-1001', 'CLINIC', 'Example^Erin', '1958-02-14', 'A-2002', 'a-2002', '2025-03-14', '2025-03-14 09:31:00', 'Example Optics', 'Fundus 45', 'ROOM1', 'CAMERA', '127.0.0.1', 'images/de/def6731adb264982bc1985d6f7e14bc6def6731adb264982bc1985d6f7e14bc6.dcm', 1000, '2027-01-02 09:25:27.707256+00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.job_attempts VALUES (1, 1, 1, 'worker', '2027-01-02 09:25:27.507059+00', NULL);
INSERT INTO public.job_attempts VALUES (2, 2, 1, 'worker', '2027-01-02 09:25:27.582333+00', NULL);
INSERT INTO public.job_attempts VALUES (3, 3, 1, 'worker', '2027-01-02 09:25:27.674272+00', 'The analyser ended with exit code -9.');
INSERT INTO public.job_attempts VALUES (4, 3, 2, 'worker', '2027-01-02 09:25:27.688961+00', NULL);
INSERT INTO public.jobs VALUES (1, 1, 'done', 0, 1, '2027-01-02 09:25:27.490697+00', '2025-03-14 00:00:00+00', NULL, 1, NULL);
INSERT INTO public.jobs VALUES (2, 1, 'done', 10, 1, '2027-01-02 09:25:27.575815+00', '2025-03-14 00:00:00+00', NULL, 1, NULL);
INSERT INTO public.jobs VALUES (3, 2, 'failed', 0, 2, '2027-01-02 09:25:27.663309+00', '2025-03-14 00:00:00+00', NULL, 2, 'The analyser ended with exit code -9.');
INSERT INTO public.jobs VALUES (4, 3, 'pending', 0, 0, '2027-01-02 09:25:27.707579+00', '2025-03-14 00:00:00+00', NULL, 0, NULL);
INSERT INTO public.outputs VALUES (1, 1, 'result', 1, 'sc', '1.2.840.10008.5.1.4.1.1.7', '2.25.291863657550303645625113181266239683711', '2.25.154670159711970408341796119294717960345', 'results/2.25.2195003303205327626234757374020849290.dcm');
INSERT INTO public.outputs VALUES (2, 1, 'result', 1, 'seg', '1.2.840.10008.5.1.4.1.1.7', '2.25.252868721223955499746457768344135768428', '2.25.150896326443090540211599788430858326732', 'results/2.25.274208179944995566809928780616428784745.dcm');
INSERT INTO public.outputs VALUES (3, 2, 'result', 1, 'sc', '1.2.840.10008.5.1.4.1.1.7', '2.25.261252706695261946678052500662054418482', '2.25.238623352288017527454441570293368317557', 'results/2.25.289984061983255332205689120593184883890.dcm');
INSERT INTO public.outputs VALUES (4, 2, 'result', 1, 'seg', '1.2.840.10008.5.1.4.1.1.7', '2.25.56412197426775266717454595920108081844', '2.25.249473090117131240903409146424091202927', 'results/2.25.303556958405224174844534123341543903259.dcm');
INSERT INTO public.outputs VALUES (5, 3, 'result', 1, 'sc', '1.2.840.10008.5.1.4.1.1.7', '2.25.131406415478406897363792295319273683236', '2.25.50451709829096053172911076118829582281', 'results/2.25.74621437069901423113016492579297341691.dcm');
INSERT INTO public.patches VALUES (1, 1, 1, 7, true, 307.2, 307.2, 384, 384);
INSERT INTO public.patches VALUES (2, 2, 1, 7, true, 307.2, 307.2, 384, 384);
INSERT INTO public.profiles VALUES (1, 1, '[0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7]');
INSERT INTO public.profiles VALUES (2, 2, '[0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7]');
INSERT INTO public.results VALUES (1, 1, 1, 1, false, NULL, 1, '2027-01-02 09:25:27.5171+00', 'refer', 'Signs of glaucoma and of retinal disease.', 'L', 'header', 'referable', 0.93, 0.7, 0.72, -0.4, true, 'reliable_glaucoma', true, 0.97, 'example-0123abcd', '0.1.0', '{}', false, false, 0.88, 0.93, '2.25.310780129266781282661594642202039043433', 'results/2.25.107926359873010437380157908524899128679.png');
INSERT INTO public.results VALUES (2, 1, 1, 2, true, 1, 2, '2027-01-02 09:25:27.59583+00', 'review', 'Signs of glaucoma and of retinal disease.', 'L', 'header', 'referable', 0.93, 0.7, 0.72, -0.4, true, 'reliable_glaucoma', true, 0.97, 'example-0123abcd', '0.1.0', '{}', false, false, 0.88, 0.93, '2.25.242636260032769871333638989590749357322', 'results/2.25.326948125621489953435699577555939959095.png');
INSERT INTO public.results VALUES (3, 2, 1, 1, true, NULL, 3, '2027-01-02 09:25:27.694982+00', 'not_analysed', 'The analysis failed.', 'L', 'header', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'example-0123abcd', '0.1.0', '{}', false, NULL, NULL, NULL, '2.25.220504655636971208317233273066603121557', 'results/2.25.41209905009241297542551722026860552655.png');
INSERT INTO public.segments VALUES (1, 1, 'Optic disc', '[[[117.76, 232.96], [117.45338383163737, 237.63805872916666], [116.53878161420022, 242.23607457647435], [115.03184244520452, 246.67537421596484], [112.95835047163429, 250.88], [110.35378371603787, 254.77800961567254], [107.26270703772587, 258.3027070377259], [103.73800961567255, 261.3937837160379], [99.84, 263.9983504716343], [95.63537421596482, 266.07184244520454], [91.19607457647435, 267.57878161420024], [86.59805872916665, 268.4933838316374], [81.92, 268.8], [77.24194127083335, 268.4933838316374], [72.64392542352566, 267.57878161420024], [68.20462578403519, 266.07184244520454], [64.0, 263.9983504716343], [60.10199038432745, 261.3937837160379], [56.57729296227414, 258.3027070377259], [53.486216283962136, 254.77800961567257], [50.88164952836571, 250.88], [48.80815755479548, 246.67537421596484], [47.30121838579979, 242.23607457647435], [46.386616168362636, 237.63805872916666], [46.08, 232.96], [46.386616168362636, 228.28194127083336], [47.30121838579979, 223.68392542352566], [48.80815755479548, 219.24462578403518], [50.88164952836571, 215.04000000000002], [53.48621628396213, 211.14199038432747], [56.57729296227412, 207.61729296227415], [60.10199038432744, 204.52621628396216], [63.999999999999986, 201.92164952836572], [68.20462578403519, 199.84815755479548], [72.64392542352566, 198.3412183857998], [77.24194127083335, 197.42661616836264], [81.92, 197.12], [86.59805872916664, 197.42661616836264], [91.19607457647433, 198.34121838579978], [95.6353742159648, 199.84815755479548], [99.84, 201.92164952836572], [103.73800961567252, 204.52621628396213], [107.26270703772586, 207.61729296227412], [110.35378371603787, 211.14199038432744], [112.95835047163428, 215.04], [115.03184244520452, 219.2446257840352], [116.5387816142002, 223.68392542352564], [117.45338383163737, 228.28194127083336]]]');
INSERT INTO public.segments VALUES (2, 1, 'Optic cup', '[[[107.00800000000001, 232.96], [106.79336868214617, 236.23464111041667], [106.15314712994015, 239.45325220353206], [105.09828971164316, 242.56076195117538], [103.646845330144, 245.50400000000002], [101.82364860122651, 248.2326067309708], [99.6598949264081, 250.69989492640812], [97.19260673097078, 252.86364860122652], [94.464, 254.686845330144], [91.52076195117537, 256.13828971164315], [88.41325220353204, 257.19314712994014], [85.19464111041665, 257.83336868214616], [81.92, 258.048], [78.64535888958335, 257.83336868214616], [75.42674779646796, 257.19314712994014], [72.31923804882463, 256.13828971164315], [69.376, 254.686845330144], [66.64739326902922, 252.86364860122652], [64.1801050735919, 250.69989492640812], [62.016351398773494, 248.2326067309708], [60.193154669856, 245.50400000000002], [58.74171028835684, 242.56076195117538], [57.68685287005986, 239.45325220353206], [57.046631317853844, 236.23464111041667], [56.832, 232.96], [57.046631317853844, 229.68535888958334], [57.68685287005985, 226.46674779646796], [58.741710288356835, 223.35923804882464], [60.193154669856, 220.41600000000003], [62.016351398773494, 217.68739326902923], [64.18010507359189, 215.22010507359192], [66.64739326902921, 213.0563513987735], [69.37599999999999, 211.23315466985602], [72.31923804882463, 209.78171028835683], [75.42674779646796, 208.72685287005987], [78.64535888958335, 208.08663131785386], [81.92, 207.872], [85.19464111041665, 208.08663131785386], [88.41325220353202, 208.72685287005987], [91.52076195117536, 209.78171028835683], [94.464, 211.23315466985602], [97.19260673097077, 213.05635139877347], [99.6598949264081, 215.2201050735919], [101.82364860122651, 217.68739326902923], [103.64684533014399, 220.416], [105.09828971164316, 223.35923804882464], [106.15314712994015, 226.46674779646796], [106.79336868214617, 229.68535888958334]]]');
INSERT INTO public.segments VALUES (3, 1, 'RNFL defect', '[[[128.0, 102.4], [204.8, 102.4], [204.8, 133.12], [128.0, 133.12]]]');
INSERT INTO public.segments VALUES (4, 1, 'Salient patches', '[[[307.2, 307.2], [384.0, 307.2], [384.0, 384.0], [307.2, 384.0]]]');
INSERT INTO public.segments VALUES (5, 1, 'Lesion', '[[[358.40000000000003, 343.04], [358.26859307070174, 345.0448823125], [357.8766206918001, 347.01546053277474], [357.2307896193734, 348.9180175211278], [356.342150202129, 350.72], [355.2259073068734, 352.39057554957395], [353.9011601590254, 353.9011601590254], [352.39057554957395, 355.2259073068734], [350.72, 356.342150202129], [348.9180175211278, 357.2307896193734], [347.01546053277474, 357.8766206918001], [345.0448823125, 358.26859307070174], [343.04, 358.40000000000003], [341.0351176875, 358.26859307070174], [339.0645394672253, 357.8766206918001], [337.16198247887223, 357.2307896193734], [335.36, 356.342150202129], [333.6894244504261, 355.2259073068734], [332.17883984097466, 353.9011601590254], [330.85409269312663, 352.39057554957395], [329.73784979787104, 350.72], [328.84921038062663, 348.9180175211278], [328.20337930819994, 347.01546053277474], [327.8114069292983, 345.0448823125], [327.68, 343.04], [327.8114069292983, 341.0351176875], [328.20337930819994, 339.0645394672253], [328.84921038062663, 337.16198247887223], [329.73784979787104, 335.36], [330.85409269312663, 333.6894244504261], [332.17883984097466, 332.17883984097466], [333.6894244504261, 330.85409269312663], [335.36, 329.73784979787104], [337.16198247887223, 328.84921038062663], [339.0645394672253, 328.20337930819994], [341.0351176875, 327.8114069292983], [343.04, 327.68], [345.0448823125, 327.8114069292983], [347.01546053277474, 328.20337930819994], [348.9180175211278, 328.84921038062663], [350.72, 329.73784979787104], [352.39057554957395, 330.85409269312663], [353.9011601590254, 332.17883984097466], [355.2259073068734, 333.6894244504261], [356.342150202129, 335.36], [357.2307896193734, 337.16198247887223], [357.8766206918001, 339.0645394672253], [358.26859307070174, 341.0351176875]]]');
INSERT INTO public.studies VALUES (1, '2.25.328596138592089610265095397550023584895', 'P-1001', 'CLINIC', 'p-1001', 'Müller^Zoë', 'A-2002', '2025-03-14', '2027-01-02 09:25:27.487327+00', 0.9566244438923381, 'review', NULL, 'review', 'Left eye: Signs of glaucoma and of retinal disease.', 1, 1, 1, false);
INSERT INTO public.studies VALUES (2, '2.25.34568628457009682450336292636720539293', 'P-1002', 'CLINIC', 'p-1002', 'Example^Erin', 'A-2002', '2025-03-14', '2027-01-02 09:25:27.662595+00', 0.05318868676484534, 'retake', NULL, 'retake', 'Left eye: The analysis failed.', 2, 1, 1, false);
INSERT INTO public.studies VALUES (3, '2.25.253332456408778150674894867065416322451', 'P-1001', 'CLINIC', 'p-1001', 'Example^Erin', 'A-2002', '2025-03-14', '2027-01-02 09:25:27.706948+00', 0.3690388572539568, 'incomplete', NULL, NULL, 'A photograph has not been screened yet.', 3, 1, 0, false);
SELECT pg_catalog.setval('public.accounts_id_seq', 1, false);
SELECT pg_catalog.setval('public.audit_entries_id_seq', 1, false);
SELECT pg_catalog.setval('public.audit_head_id_seq', 1, false);
SELECT pg_catalog.setval('public.audit_mentions_id_seq', 8, true);
SELECT pg_catalog.setval('public.credentials_id_seq', 1, false);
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
SELECT pg_catalog.setval('public.reviews_id_seq', 1, false);
SELECT pg_catalog.setval('public.segments_id_seq', 5, true);
SELECT pg_catalog.setval('public.sign_in_attempts_id_seq', 1, false);
SELECT pg_catalog.setval('public.studies_id_seq', 3, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT pk_accounts PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_entries
    ADD CONSTRAINT pk_audit_entries PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_head
    ADD CONSTRAINT pk_audit_head PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_mentions
    ADD CONSTRAINT pk_audit_mentions PRIMARY KEY (id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT pk_credentials PRIMARY KEY (id);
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
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT pk_reviews PRIMARY KEY (id);
ALTER TABLE ONLY public.segments
    ADD CONSTRAINT pk_segments PRIMARY KEY (id);
ALTER TABLE ONLY public.sign_in_attempts
    ADD CONSTRAINT pk_sign_in_attempts PRIMARY KEY (id);
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT pk_studies PRIMARY KEY (id);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT uq_accounts_name UNIQUE (name);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT uq_credentials_sha256 UNIQUE (sha256);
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
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT uq_studies_study_instance_uid_patient_id_issuer UNIQUE (study_instance_uid, patient_id, issuer);
CREATE INDEX ix_audit_entries_action_id ON public.audit_entries USING btree (action, id);
CREATE INDEX ix_audit_entries_actor_id ON public.audit_entries USING btree (actor, id);
CREATE INDEX ix_audit_mentions_entry_id ON public.audit_mentions USING btree (entry_id);
CREATE INDEX ix_audit_mentions_study_id ON public.audit_mentions USING btree (study_id);
CREATE INDEX ix_credentials_account_id ON public.credentials USING btree (account_id);
CREATE INDEX ix_deliveries_destination_id_state_priority_due_at ON public.deliveries USING btree (destination_id, state, priority, due_at);
CREATE INDEX ix_deliveries_transaction_uid ON public.deliveries USING btree (transaction_uid);
CREATE INDEX ix_delivery_attempts_delivery_id ON public.delivery_attempts USING btree (delivery_id);
CREATE INDEX ix_instances_accession_key ON public.instances USING btree (accession_key);
CREATE INDEX ix_instances_received_at ON public.instances USING btree (received_at);
CREATE INDEX ix_instances_study_id ON public.instances USING btree (study_id);
CREATE INDEX ix_instances_uid_conflict ON public.instances USING btree (uid_conflict);
CREATE INDEX ix_jobs_instance_id ON public.jobs USING btree (instance_id);
CREATE INDEX ix_jobs_state_priority_id ON public.jobs USING btree (state, priority, id);
CREATE INDEX ix_outputs_result_id ON public.outputs USING btree (result_id);
CREATE INDEX ix_patches_result_id ON public.patches USING btree (result_id);
CREATE INDEX ix_results_pixel_sha256 ON public.results USING btree (pixel_sha256);
CREATE INDEX ix_reviews_glaucoma ON public.reviews USING btree (glaucoma);
CREATE INDEX ix_reviews_instance_id ON public.reviews USING btree (instance_id);
CREATE INDEX ix_sign_in_attempts_address ON public.sign_in_attempts USING btree (address);
CREATE INDEX ix_sign_in_attempts_name_sha256 ON public.sign_in_attempts USING btree (name_sha256);
CREATE INDEX ix_studies_awaiting ON public.studies USING btree (urgency, id) WHERE (unreviewed > 0);
CREATE INDEX ix_studies_patient_key ON public.studies USING btree (patient_key);
CREATE INDEX ix_studies_urgency_id ON public.studies USING btree (urgency, id);
CREATE INDEX ix_studies_visit_date ON public.studies USING btree (visit_date);
CREATE UNIQUE INDEX uq_jobs_open ON public.jobs USING btree (instance_id) WHERE ((state)::text <> 'done'::text);
CREATE UNIQUE INDEX uq_results_current ON public.results USING btree (instance_id, frame) WHERE is_current;
CREATE UNIQUE INDEX uq_reviews_current ON public.reviews USING btree (instance_id, frame) WHERE is_current;
CREATE TRIGGER audit_entries_no_delete BEFORE DELETE ON public.audit_entries FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER audit_entries_no_update BEFORE UPDATE OF id, at, actor, action, result_id, detail, hash ON public.audit_entries FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER audit_mentions_no_delete BEFORE DELETE ON public.audit_mentions FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER audit_mentions_no_update BEFORE UPDATE OF id, entry_id, study_id ON public.audit_mentions FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER results_no_delete BEFORE DELETE ON public.results FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER results_no_update BEFORE UPDATE OF id, instance_id, frame, run, replaces_id, job_id, analysed_at, recommendation, reason, eye, eye_source, glaucoma, glaucoma_probability, mcdr, vcdr, isnt_score, rnfld, confidence_region, retinal_disease, retinal_disease_probability, model_version, software_version, settings, partial, rnfld_decides, prediagnosis_probability, svm_probability, pixel_sha256, report ON public.results FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER reviews_no_delete BEFORE DELETE ON public.reviews FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER reviews_no_update BEFORE UPDATE OF id, instance_id, frame, result_id, reviewer, reviewed_at, agrees, recommendation, eye, glaucoma, retinal_disease, comment ON public.reviews FOR EACH ROW EXECUTE FUNCTION public.refuse_change();
ALTER TABLE ONLY public.audit_mentions
    ADD CONSTRAINT fk_audit_mentions_entry_id FOREIGN KEY (entry_id) REFERENCES public.audit_entries(id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT fk_credentials_account_id FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_destination_id FOREIGN KEY (destination_id) REFERENCES public.destinations(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_output_id FOREIGN KEY (output_id) REFERENCES public.outputs(id);
ALTER TABLE ONLY public.delivery_attempts
    ADD CONSTRAINT fk_delivery_attempts_delivery_id FOREIGN KEY (delivery_id) REFERENCES public.deliveries(id);
ALTER TABLE ONLY public.instances
    ADD CONSTRAINT fk_instances_study_id FOREIGN KEY (study_id) REFERENCES public.studies(id);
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
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT fk_reviews_instance_id FOREIGN KEY (instance_id) REFERENCES public.instances(id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT fk_reviews_result_id FOREIGN KEY (result_id) REFERENCES public.results(id);
ALTER TABLE ONLY public.segments
    ADD CONSTRAINT fk_segments_result_id FOREIGN KEY (result_id) REFERENCES public.results(id);
