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
    awaiting boolean NOT NULL,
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
INSERT INTO public.audit_entries VALUES (1, '2027-01-02 09:19:39.185471+00', 'ae:CAMERA', 'received', NULL, '{"instance": 1, "sha256": "a11232163d8c4b72b92624c081082bbca11232163d8c4b72b92624c081082bbc", "address": "127.0.0.1"}', 'c1213e645a4e7671183b07ba8c8a9be56ba696558184f5433a45a1b906a98784');
INSERT INTO public.audit_entries VALUES (2, '2027-01-02 09:19:39.212545+00', 'system:service', 'analysed', 1, '{"id": 1, "recommendation": "refer", "reason": "Signs of glaucoma and of retinal disease.", "eye": "L", "eye_source": "header", "glaucoma": "referable", "glaucoma_probability": 0.93, "mcdr": 0.7, "vcdr": 0.72, "isnt_score": -0.4, "rnfld": true, "confidence_region": "reliable_glaucoma", "retinal_disease": true, "retinal_disease_probability": 0.97, "model_version": "example-0123abcd"}', '14adeb34190b14f47759edeeefd2305cdbee48dde5c542a0d3c0749527bf3722');
INSERT INTO public.audit_entries VALUES (3, '2027-01-02 09:19:39.230819+00', 'system:service', 'sent', 1, '{"kind": "sc", "uid": "2.25.63977221346626653107616565738808297634", "to": "PACS@127.0.0.1:104", "status": 45056}', '034475f591a82f34b68d9b659e2ce9ff94612bab707f8b9f8df52964f96faee3');
INSERT INTO public.audit_entries VALUES (4, '2027-01-02 09:19:39.2378+00', 'system:service', 'sent', 1, '{"kind": "seg", "uid": "2.25.158002763205928928473988720844295505406", "to": "PACS@127.0.0.1:104", "status": 45056}', '0f1c1b189f1956b650d8e79cd5e138e3b78f12d098e5c06a2c6b6d3905372f5b');
INSERT INTO public.audit_entries VALUES (5, '2027-01-02 09:19:39.265554+00', 'system:service', 'analysed', 2, '{"id": 2, "recommendation": "review", "reason": "Signs of glaucoma and of retinal disease.", "eye": "L", "eye_source": "header", "glaucoma": "referable", "glaucoma_probability": 0.93, "mcdr": 0.7, "vcdr": 0.72, "isnt_score": -0.4, "rnfld": true, "confidence_region": "reliable_glaucoma", "retinal_disease": true, "retinal_disease_probability": 0.97, "model_version": "example-0123abcd"}', '1299ac0551a89706710d2d79c38ccb7e1c02cb31339ea768212a7d6d620bbff5');
INSERT INTO public.audit_entries VALUES (6, '2027-01-02 09:19:39.326105+00', 'ae:CAMERA', 'received', NULL, '{"instance": 2, "sha256": "831d3334918249d581b601ad362174ba831d3334918249d581b601ad362174ba", "address": "127.0.0.1"}', '077b54ef00890a68d406bb6b0545805fccf24d23f8716592e970c3f049cf18ef');
INSERT INTO public.audit_entries VALUES (7, '2027-01-02 09:19:39.353719+00', 'system:service', 'analysed', 3, '{"id": 3, "recommendation": "not_analysed", "reason": "The analysis failed.", "eye": "L", "eye_source": "header", "glaucoma": null, "glaucoma_probability": null, "mcdr": null, "vcdr": null, "isnt_score": null, "rnfld": null, "confidence_region": null, "retinal_disease": null, "retinal_disease_probability": null, "model_version": "example-0123abcd"}', 'd993e77a5916eb7ada0c44033fdd7c3d23dd01bef908a9c1cd29068a9445a83a');
INSERT INTO public.audit_entries VALUES (8, '2027-01-02 09:19:39.369867+00', 'ae:CAMERA', 'received', NULL, '{"instance": 3, "sha256": "fc9804040f994a80bdfd9e3b21fc890dfc9804040f994a80bdfd9e3b21fc890d", "address": "127.0.0.1"}', 'f30763d0bd4c0f3625c8978be6d46b68c5262f3d0db261168eaf032ee3444dc0');
INSERT INTO public.audit_head VALUES (1, 8, 'f30763d0bd4c0f3625c8978be6d46b68c5262f3d0db261168eaf032ee3444dc0');
INSERT INTO public.audit_mentions VALUES (1, 1, 1);
INSERT INTO public.audit_mentions VALUES (2, 2, 1);
INSERT INTO public.audit_mentions VALUES (3, 3, 1);
INSERT INTO public.audit_mentions VALUES (4, 4, 1);
INSERT INTO public.audit_mentions VALUES (5, 5, 1);
INSERT INTO public.audit_mentions VALUES (6, 6, 2);
INSERT INTO public.audit_mentions VALUES (7, 7, 2);
INSERT INTO public.audit_mentions VALUES (8, 8, 3);
INSERT INTO public.deliveries VALUES (1, 1, 1, 'delivered', 0, '2027-01-02 09:19:39.210878+00', '2025-03-14 00:00:00+00', 1, 0, 45056, NULL, '2027-01-02 09:19:39.226904+00', '2.25.9', '2027-01-02 09:19:39.246278+00');
INSERT INTO public.deliveries VALUES (2, 2, 1, 'delivered', 0, '2027-01-02 09:19:39.210881+00', '2025-03-14 00:00:00+00', 1, 0, 45056, NULL, '2027-01-02 09:19:39.232056+00', '2.25.9', '2027-01-02 09:19:39.247086+00');
INSERT INTO public.deliveries VALUES (3, 1, 2, 'cancelled', 0, '2027-01-02 09:19:39.210882+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (4, 3, 2, 'held', 10, '2027-01-02 09:19:39.264143+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (5, 3, 1, 'failed', 10, '2027-01-02 09:19:39.264146+00', '2025-03-14 00:00:00+00', 3, 3, 49152, 'Refused.', NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (6, 4, 1, 'failed', 10, '2027-01-02 09:19:39.264147+00', '2025-03-14 00:00:00+00', 3, 3, 49152, 'Refused.', NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (7, 5, 2, 'held', 0, '2027-01-02 09:19:39.348619+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES (8, 5, 1, 'pending', 0, '2027-01-02 09:19:39.348622+00', '2025-03-14 00:00:00+00', 0, 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_attempts VALUES (1, 1, 'PACS@127.0.0.1:104', '2027-01-02 09:19:39.227706+00', 45056, NULL);
INSERT INTO public.delivery_attempts VALUES (2, 2, 'PACS@127.0.0.1:104', '2027-01-02 09:19:39.232387+00', 45056, NULL);
INSERT INTO public.delivery_attempts VALUES (3, 5, 'PACS@127.0.0.1:104', '2027-01-02 09:19:39.278438+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (4, 6, 'PACS@127.0.0.1:104', '2027-01-02 09:19:39.279357+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (5, 5, 'PACS@127.0.0.1:104', '2027-01-02 09:19:39.294466+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (6, 6, 'PACS@127.0.0.1:104', '2027-01-02 09:19:39.295352+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (7, 5, 'PACS@127.0.0.1:104', '2027-01-02 09:19:39.310654+00', 49152, 'Refused.');
INSERT INTO public.delivery_attempts VALUES (8, 6, 'PACS@127.0.0.1:104', '2027-01-02 09:19:39.311437+00', 49152, 'Refused.');
INSERT INTO public.destinations VALUES (2, 'trial', 'PACS@127.0.0.1:104', '["sc"]', true, true, 0, NULL, '2025-03-14 00:00:00+00', NULL, 0, NULL);
INSERT INTO public.destinations VALUES (1, 'pacs', 'PACS@127.0.0.1:104', '["sc", "seg"]', false, true, 0, '2027-01-02 09:19:39.311135+00', '2025-03-14 00:00:00+00', NULL, 4, NULL);
INSERT INTO public.instances VALUES (2, 2, '2.25.129411264000486860056629151827368071380', '831d3334918249d581b601ad362174ba831d3334918249d581b601ad362174ba', false, '1.2.840.10008.5.1.4.1.1.77.1.5.1', '1.2.840.10008.1.2.1', '2.25.78000201376019434808331570359853681668', '2.25.98487243312199498372210594222323664033', 'P-1002', 'CLINIC', 'Example^Erin', '1958-02-14', 'A-2002', 'a-2002', '2025-03-14', '2025-03-14 09:31:00', 'Example Optics', 'Fundus 45', 'ROOM1', 'CAMERA', '127.0.0.1', 'images/83/831d3334918249d581b601ad362174ba831d3334918249d581b601ad362174ba.dcm', 1000, '2027-01-02 09:19:39.322888+00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.instances VALUES (1, 1, '2.25.1', 'a11232163d8c4b72b92624c081082bbca11232163d8c4b72b92624c081082bbc', true, '1.2.840.10008.5.1.4.1.1.77.1.5.1', '1.2.840.10008.1.2.1', '2.25.57721267349905926493357629418577198654', '2.25.9743014605150243660798319015903898816', 'P-1001', 'CLINIC', 'Müller^Zoë', '1958-02-14', 'A-2002', 'a-2002', '2025-03-14', '2025-03-14 09:31:00', 'Example Optics', 'Fundus 45', 'ROOM1', 'CAMERA', '127.0.0.1', 'images/a1/a11232163d8c4b72b92624c081082bbca11232163d8c4b72b92624c081082bbc.dcm', 1000, '2027-01-02 09:19:39.178069+00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.instances VALUES (3, 3, '2.25.1', 'fc9804040f994a80bdfd9e3b21fc890dfc9804040f994a80bdfd9e3b21fc890d', true, '1.2.840.10008.5.1.4.1.1.77.1.5.1', '1.2.840.10008.1.2.1', '2.25.314512958694708763187892812783017448632', '2.25.231103569601952439396831817546136292670', 'P-1001', 'CLINIC', 'Example^Erin', '1958-02-14', 'A-2002', 'a-2002', '2025-03-14', '2025-03-14 09:31:00', 'Example Optics', 'Fundus 45', 'ROOM1', 'CAMERA', '127.0.0.1', 'images/fc/fc9804040f994a80bdfd9e3b21fc890dfc9804040f994a80bdfd9e3b21fc890d.dcm', 1000, '2027-01-02 09:19:39.366615+00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.job_attempts VALUES (1, 1, 1, 'worker', '2027-01-02 09:19:39.194817+00', NULL);
INSERT INTO public.job_attempts VALUES (2, 2, 1, 'worker', '2027-01-02 09:19:39.253874+00', NULL);
INSERT INTO public.job_attempts VALUES (3, 3, 1, 'worker', '2027-01-02 09:19:39.329942+00', 'The analyser ended with exit code -9.');
INSERT INTO public.job_attempts VALUES (4, 3, 2, 'worker', '2027-01-02 09:19:39.337807+00', NULL);
INSERT INTO public.jobs VALUES (1, 1, 'done', 0, 1, '2027-01-02 09:19:39.179137+00', '2025-03-14 00:00:00+00', NULL, 1, NULL);
INSERT INTO public.jobs VALUES (2, 1, 'done', 10, 1, '2027-01-02 09:19:39.250201+00', '2025-03-14 00:00:00+00', NULL, 1, NULL);
INSERT INTO public.jobs VALUES (3, 2, 'failed', 0, 2, '2027-01-02 09:19:39.323348+00', '2025-03-14 00:00:00+00', NULL, 2, 'The analyser ended with exit code -9.');
INSERT INTO public.jobs VALUES (4, 3, 'pending', 0, 0, '2027-01-02 09:19:39.366956+00', '2025-03-14 00:00:00+00', NULL, 0, NULL);
INSERT INTO public.outputs VALUES (1, 1, 'result', 1, 'sc', '1.2.840.10008.5.1.4.1.1.7', '2.25.63977221346626653107616565738808297634', '2.25.195333056461579275949309622971025421622', 'results/2.25.209556983500661964938447928262366095671.dcm');
INSERT INTO public.outputs VALUES (2, 1, 'result', 1, 'seg', '1.2.840.10008.5.1.4.1.1.7', '2.25.158002763205928928473988720844295505406', '2.25.221621493586135273990596394223011073648', 'results/2.25.3903666667947068212283581122410848069.dcm');
INSERT INTO public.outputs VALUES (3, 2, 'result', 1, 'sc', '1.2.840.10008.5.1.4.1.1.7', '2.25.169032537552880442059783288932707678115', '2.25.158053174008423784955231274409064136473', 'results/2.25.105355398275589462942429172258200547665.dcm');
INSERT INTO public.outputs VALUES (4, 2, 'result', 1, 'seg', '1.2.840.10008.5.1.4.1.1.7', '2.25.211574333690465896064155409409553831131', '2.25.72286062756493973992990014206628988556', 'results/2.25.325587833434878884103105441514083628564.dcm');
INSERT INTO public.outputs VALUES (5, 3, 'result', 1, 'sc', '1.2.840.10008.5.1.4.1.1.7', '2.25.130682579247390772686381998414934719783', '2.25.241174869893195566597513404358285369861', 'results/2.25.198129305351557587323302879947473536205.dcm');
INSERT INTO public.patches VALUES (1, 1, 1, 7, true, 307.2, 307.2, 384, 384);
INSERT INTO public.patches VALUES (2, 2, 1, 7, true, 307.2, 307.2, 384, 384);
INSERT INTO public.profiles VALUES (1, 1, '[0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7]');
INSERT INTO public.profiles VALUES (2, 2, '[0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7]');
INSERT INTO public.results VALUES (1, 1, 1, 1, false, NULL, 1, '2027-01-02 09:19:39.204458+00', 'refer', 'Signs of glaucoma and of retinal disease.', 'L', 'header', 'referable', 0.93, 0.7, 0.72, -0.4, true, 'reliable_glaucoma', true, 0.97, 'example-0123abcd', '0.1.0', '{}', false, false, 0.88, 0.93, '2.25.169916913757906726687856687291812459853', 'results/2.25.184463312263149322130920149870972080256.png');
INSERT INTO public.results VALUES (2, 1, 1, 2, true, 1, 2, '2027-01-02 09:19:39.261942+00', 'review', 'Signs of glaucoma and of retinal disease.', 'L', 'header', 'referable', 0.93, 0.7, 0.72, -0.4, true, 'reliable_glaucoma', true, 0.97, 'example-0123abcd', '0.1.0', '{}', false, false, 0.88, 0.93, '2.25.255933580330365542573927283022695291111', 'results/2.25.201857839681228335768575354644496753083.png');
INSERT INTO public.results VALUES (3, 2, 1, 1, true, NULL, 3, '2027-01-02 09:19:39.346881+00', 'not_analysed', 'The analysis failed.', 'L', 'header', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'example-0123abcd', '0.1.0', '{}', false, NULL, NULL, NULL, '2.25.247287615849616115990124949551230719237', 'results/2.25.233753735868493731595085341158997156234.png');
INSERT INTO public.segments VALUES (1, 1, 'Optic disc', '[[[117.76, 232.96], [117.45338383163737, 237.63805872916666], [116.53878161420022, 242.23607457647435], [115.03184244520452, 246.67537421596484], [112.95835047163429, 250.88], [110.35378371603787, 254.77800961567254], [107.26270703772587, 258.3027070377259], [103.73800961567255, 261.3937837160379], [99.84, 263.9983504716343], [95.63537421596482, 266.07184244520454], [91.19607457647435, 267.57878161420024], [86.59805872916665, 268.4933838316374], [81.92, 268.8], [77.24194127083335, 268.4933838316374], [72.64392542352566, 267.57878161420024], [68.20462578403519, 266.07184244520454], [64.0, 263.9983504716343], [60.10199038432745, 261.3937837160379], [56.57729296227414, 258.3027070377259], [53.486216283962136, 254.77800961567257], [50.88164952836571, 250.88], [48.80815755479548, 246.67537421596484], [47.30121838579979, 242.23607457647435], [46.386616168362636, 237.63805872916666], [46.08, 232.96], [46.386616168362636, 228.28194127083336], [47.30121838579979, 223.68392542352566], [48.80815755479548, 219.24462578403518], [50.88164952836571, 215.04000000000002], [53.48621628396213, 211.14199038432747], [56.57729296227412, 207.61729296227415], [60.10199038432744, 204.52621628396216], [63.999999999999986, 201.92164952836572], [68.20462578403519, 199.84815755479548], [72.64392542352566, 198.3412183857998], [77.24194127083335, 197.42661616836264], [81.92, 197.12], [86.59805872916664, 197.42661616836264], [91.19607457647433, 198.34121838579978], [95.6353742159648, 199.84815755479548], [99.84, 201.92164952836572], [103.73800961567252, 204.52621628396213], [107.26270703772586, 207.61729296227412], [110.35378371603787, 211.14199038432744], [112.95835047163428, 215.04], [115.03184244520452, 219.2446257840352], [116.5387816142002, 223.68392542352564], [117.45338383163737, 228.28194127083336]]]');
INSERT INTO public.segments VALUES (2, 1, 'Optic cup', '[[[107.00800000000001, 232.96], [106.79336868214617, 236.23464111041667], [106.15314712994015, 239.45325220353206], [105.09828971164316, 242.56076195117538], [103.646845330144, 245.50400000000002], [101.82364860122651, 248.2326067309708], [99.6598949264081, 250.69989492640812], [97.19260673097078, 252.86364860122652], [94.464, 254.686845330144], [91.52076195117537, 256.13828971164315], [88.41325220353204, 257.19314712994014], [85.19464111041665, 257.83336868214616], [81.92, 258.048], [78.64535888958335, 257.83336868214616], [75.42674779646796, 257.19314712994014], [72.31923804882463, 256.13828971164315], [69.376, 254.686845330144], [66.64739326902922, 252.86364860122652], [64.1801050735919, 250.69989492640812], [62.016351398773494, 248.2326067309708], [60.193154669856, 245.50400000000002], [58.74171028835684, 242.56076195117538], [57.68685287005986, 239.45325220353206], [57.046631317853844, 236.23464111041667], [56.832, 232.96], [57.046631317853844, 229.68535888958334], [57.68685287005985, 226.46674779646796], [58.741710288356835, 223.35923804882464], [60.193154669856, 220.41600000000003], [62.016351398773494, 217.68739326902923], [64.18010507359189, 215.22010507359192], [66.64739326902921, 213.0563513987735], [69.37599999999999, 211.23315466985602], [72.31923804882463, 209.78171028835683], [75.42674779646796, 208.72685287005987], [78.64535888958335, 208.08663131785386], [81.92, 207.872], [85.19464111041665, 208.08663131785386], [88.41325220353202, 208.72685287005987], [91.52076195117536, 209.78171028835683], [94.464, 211.23315466985602], [97.19260673097077, 213.05635139877347], [99.6598949264081, 215.2201050735919], [101.82364860122651, 217.68739326902923], [103.64684533014399, 220.416], [105.09828971164316, 223.35923804882464], [106.15314712994015, 226.46674779646796], [106.79336868214617, 229.68535888958334]]]');
INSERT INTO public.segments VALUES (3, 1, 'RNFL defect', '[[[128.0, 102.4], [204.8, 102.4], [204.8, 133.12], [128.0, 133.12]]]');
INSERT INTO public.segments VALUES (4, 1, 'Salient patches', '[[[307.2, 307.2], [384.0, 307.2], [384.0, 384.0], [307.2, 384.0]]]');
INSERT INTO public.segments VALUES (5, 1, 'Lesion', '[[[358.40000000000003, 343.04], [358.26859307070174, 345.0448823125], [357.8766206918001, 347.01546053277474], [357.2307896193734, 348.9180175211278], [356.342150202129, 350.72], [355.2259073068734, 352.39057554957395], [353.9011601590254, 353.9011601590254], [352.39057554957395, 355.2259073068734], [350.72, 356.342150202129], [348.9180175211278, 357.2307896193734], [347.01546053277474, 357.8766206918001], [345.0448823125, 358.26859307070174], [343.04, 358.40000000000003], [341.0351176875, 358.26859307070174], [339.0645394672253, 357.8766206918001], [337.16198247887223, 357.2307896193734], [335.36, 356.342150202129], [333.6894244504261, 355.2259073068734], [332.17883984097466, 353.9011601590254], [330.85409269312663, 352.39057554957395], [329.73784979787104, 350.72], [328.84921038062663, 348.9180175211278], [328.20337930819994, 347.01546053277474], [327.8114069292983, 345.0448823125], [327.68, 343.04], [327.8114069292983, 341.0351176875], [328.20337930819994, 339.0645394672253], [328.84921038062663, 337.16198247887223], [329.73784979787104, 335.36], [330.85409269312663, 333.6894244504261], [332.17883984097466, 332.17883984097466], [333.6894244504261, 330.85409269312663], [335.36, 329.73784979787104], [337.16198247887223, 328.84921038062663], [339.0645394672253, 328.20337930819994], [341.0351176875, 327.8114069292983], [343.04, 327.68], [345.0448823125, 327.8114069292983], [347.01546053277474, 328.20337930819994], [348.9180175211278, 328.84921038062663], [350.72, 329.73784979787104], [352.39057554957395, 330.85409269312663], [353.9011601590254, 332.17883984097466], [355.2259073068734, 333.6894244504261], [356.342150202129, 335.36], [357.2307896193734, 337.16198247887223], [357.8766206918001, 339.0645394672253], [358.26859307070174, 341.0351176875]]]');
INSERT INTO public.studies VALUES (1, '2.25.9743014605150243660798319015903898816', 'P-1001', 'CLINIC', 'p-1001', 'Müller^Zoë', 'A-2002', '2025-03-14', '2027-01-02 09:19:39.177023+00', 0.9360430052421062, 'review', NULL, 'review', 'Left eye: Signs of glaucoma and of retinal disease.', 1, 1, 1, true, false);
INSERT INTO public.studies VALUES (2, '2.25.98487243312199498372210594222323664033', 'P-1002', 'CLINIC', 'p-1002', 'Example^Erin', 'A-2002', '2025-03-14', '2027-01-02 09:19:39.322534+00', 0.5255253883833437, 'retake', NULL, 'retake', 'Left eye: The analysis failed.', 2, 1, 1, true, false);
INSERT INTO public.studies VALUES (3, '2.25.231103569601952439396831817546136292670', 'P-1001', 'CLINIC', 'p-1001', 'Example^Erin', 'A-2002', '2025-03-14', '2027-01-02 09:19:39.366266+00', 0.4184006084735127, 'incomplete', NULL, NULL, 'A photograph has not been screened yet.', 3, 1, 0, false, false);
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
CREATE INDEX ix_studies_awaiting_urgency_id ON public.studies USING btree (awaiting, urgency, id);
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
