"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

VIEW = """
    CREATE VIEW screening_results AS SELECT results.id, instances.sop_instance_uid AS source, results.frame,
    instances.patient_id, instances.issuer, instances.patient_name, instances.accession_number,
    instances.study_instance_uid, instances.study_date, studies.visit_date, trim(instances.manufacturer || ' ' ||
    instances.camera_model) AS camera, instances.station, results.recommendation, results.reason, results.eye,
    results.eye_source, results.glaucoma, results.glaucoma_probability, results.mcdr, results.vcdr,
    results.isnt_score, results.rnfld, results.confidence_region, results.retinal_disease,
    results.retinal_disease_probability, results.model_version, coalesce(reviews.recommendation,
    results.recommendation) AS verdict, coalesce(reviews.eye, results.eye) AS verdict_eye, CASE WHEN (reviews.id IS
    NULL) THEN 'unreviewed' WHEN reviews.agrees THEN 'agreed' ELSE 'corrected' END AS review, reviews.reviewer,
    reviews.reviewed_at, reviews.comment AS review_comment, reviews.glaucoma AS graded_glaucoma,
    reviews.retinal_disease AS graded_retinal_disease, CASE coalesce(reviews.eye, results.eye) WHEN 'R' THEN
    studies.right_outcome WHEN 'L' THEN studies.left_outcome END AS eye_outcome, studies.outcome AS study_outcome,
    results.run, results.is_current, results.replaces_id, instances.uid_conflict, instances.flagged_at, (SELECT
    deliveries.state FROM deliveries JOIN outputs ON outputs.id = deliveries.output_id WHERE outputs.result_id =
    results.id ORDER BY outputs.edition DESC, CASE deliveries.state WHEN 'failed' THEN 0 WHEN 'held' THEN 1 WHEN
    'pending' THEN 2 WHEN 'unconfirmed' THEN 3 WHEN 'cancelled' THEN 4 WHEN 'delivered' THEN 5 END LIMIT 1) AS
    delivery, instances.received_at, results.analysed_at, instances.withdrawn_at, instances.purged_at,
    results.instance_id, instances.study_id, instances.path, results.report FROM results JOIN instances ON
    instances.id = results.instance_id JOIN studies ON studies.id = instances.study_id LEFT OUTER JOIN reviews ON
    reviews.instance_id = results.instance_id AND reviews.frame = results.frame AND reviews.is_current WHERE
    results.is_current AND instances.withdrawn_at IS NULL
"""
APPEND_ONLY = ("results", "reviews", "audit_entries", "audit_mentions")
REFUSAL = "'Results, reviews and the audit trail are append-only.'"


def upgrade() -> None:
    _create_tables()
    op.execute(VIEW)
    _protect()


def _protect() -> None:
    """Refuse to delete a row, or to change anything in it but `is_current`."""
    refuse = f"BEGIN SELECT RAISE(ABORT, {REFUSAL}); END"
    if op.get_bind().dialect.name == "postgresql":
        body = f"BEGIN RAISE integrity_constraint_violation USING MESSAGE = {REFUSAL}; END"
        op.execute(f"CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
        refuse = "EXECUTE FUNCTION refuse_change()"
    for table in APPEND_ONLY:
        names = (column["name"] for column in sa.inspect(op.get_bind()).get_columns(table))
        fixed = ", ".join(name for name in names if name != "is_current")
        op.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE OF {fixed} ON {table} FOR EACH ROW {refuse}")
        op.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} FOR EACH ROW {refuse}")


def _create_tables() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("role", sa.String(32), nullable=False),
        sa.Column("password_hash", sa.Text()),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_accounts"),
        sa.UniqueConstraint("name", name="uq_accounts_name"),
    )
    op.create_table(
        "audit_entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("result_id", sa.Integer()),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_audit_entries"),
    )
    op.create_index("ix_audit_entries_action_id", "audit_entries", ["action", "id"])
    op.create_index("ix_audit_entries_actor_id", "audit_entries", ["actor", "id"])
    op.create_table(
        "audit_head",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("entries", sa.Integer(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_audit_head"),
    )
    op.create_table(
        "destinations",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("kinds", sa.JSON(), nullable=False),
        sa.Column("shadow", sa.Boolean(), nullable=False),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("reached_at", sa.DateTime(timezone=True)),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("holder", sa.Text()),
        sa.Column("token", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_destinations"),
        sa.UniqueConstraint("name", name="uq_destinations_name"),
    )
    op.create_table(
        "sign_in_attempts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name_sha256", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("attempted_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sign_in_attempts"),
    )
    op.create_index("ix_sign_in_attempts_address", "sign_in_attempts", ["address"])
    op.create_index("ix_sign_in_attempts_name_sha256", "sign_in_attempts", ["name_sha256"])
    op.create_table(
        "studies",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("study_instance_uid", sa.Text(), nullable=False),
        sa.Column("patient_id", sa.Text(), nullable=False),
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("patient_key", sa.Text(), nullable=False),
        sa.Column("patient_name", sa.Text(), nullable=False),
        sa.Column("accession_number", sa.Text(), nullable=False),
        sa.Column("visit_date", sa.Date(), nullable=False),
        sa.Column("received_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("draw", sa.Double(), nullable=False),
        sa.Column("outcome", sa.String(32)),
        sa.Column("right_outcome", sa.String(32)),
        sa.Column("left_outcome", sa.String(32)),
        sa.Column("reason", sa.Text()),
        sa.Column("urgency", sa.Integer()),
        sa.Column("photographs", sa.Integer(), nullable=False),
        sa.Column("unreviewed", sa.Integer(), nullable=False),
        sa.Column("flagged", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_studies"),
        sa.UniqueConstraint(
            "study_instance_uid", "patient_id", "issuer", name="uq_studies_study_instance_uid_patient_id_issuer"
        ),
    )
    op.create_index(
        "ix_studies_awaiting",
        "studies",
        ["urgency", "id"],
        sqlite_where=sa.text("unreviewed > 0"),
        postgresql_where=sa.text("unreviewed > 0"),
    )
    op.create_index("ix_studies_patient_key", "studies", ["patient_key"])
    op.create_index("ix_studies_urgency_id", "studies", ["urgency", "id"])
    op.create_index("ix_studies_visit_date", "studies", ["visit_date"])
    op.create_table(
        "audit_mentions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["audit_entries.id"], name="fk_audit_mentions_entry_id"),
        sa.PrimaryKeyConstraint("id", name="pk_audit_mentions"),
    )
    op.create_index("ix_audit_mentions_entry_id", "audit_mentions", ["entry_id"])
    op.create_index("ix_audit_mentions_study_id", "audit_mentions", ["study_id"])
    op.create_table(
        "credentials",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_credentials_account_id"),
        sa.PrimaryKeyConstraint("id", name="pk_credentials"),
        sa.UniqueConstraint("sha256", name="uq_credentials_sha256"),
    )
    op.create_index("ix_credentials_account_id", "credentials", ["account_id"])
    op.create_table(
        "instances",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("study_id", sa.Integer(), nullable=False),
        sa.Column("sop_instance_uid", sa.Text(), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("uid_conflict", sa.Boolean(), nullable=False),
        sa.Column("sop_class_uid", sa.Text(), nullable=False),
        sa.Column("transfer_syntax_uid", sa.Text(), nullable=False),
        sa.Column("series_instance_uid", sa.Text(), nullable=False),
        sa.Column("study_instance_uid", sa.Text(), nullable=False),
        sa.Column("patient_id", sa.Text(), nullable=False),
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("patient_name", sa.Text(), nullable=False),
        sa.Column("birth_date", sa.Date()),
        sa.Column("accession_number", sa.Text(), nullable=False),
        sa.Column("accession_key", sa.Text(), nullable=False),
        sa.Column("study_date", sa.Date()),
        sa.Column("acquired_at", sa.DateTime()),
        sa.Column("manufacturer", sa.Text(), nullable=False),
        sa.Column("camera_model", sa.Text(), nullable=False),
        sa.Column("station", sa.Text(), nullable=False),
        sa.Column("calling_ae_title", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("received_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("purged_at", sa.DateTime(timezone=True)),
        sa.Column("flagged_at", sa.DateTime(timezone=True)),
        sa.Column("withdrawn_at", sa.DateTime(timezone=True)),
        sa.Column("withdrawn_by", sa.Text()),
        sa.Column("withdrawal_reason", sa.Text()),
        sa.ForeignKeyConstraint(["study_id"], ["studies.id"], name="fk_instances_study_id"),
        sa.PrimaryKeyConstraint("id", name="pk_instances"),
        sa.UniqueConstraint("sop_instance_uid", "sha256", name="uq_instances_sop_instance_uid_sha256"),
    )
    op.create_index("ix_instances_accession_key", "instances", ["accession_key"])
    op.create_index("ix_instances_received_at", "instances", ["received_at"])
    op.create_index("ix_instances_study_id", "instances", ["study_id"])
    op.create_index("ix_instances_uid_conflict", "instances", ["uid_conflict"])
    op.create_table(
        "jobs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("instance_id", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("holder", sa.Text()),
        sa.Column("token", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text()),
        sa.ForeignKeyConstraint(["instance_id"], ["instances.id"], name="fk_jobs_instance_id"),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
    )
    op.create_index("ix_jobs_instance_id", "jobs", ["instance_id"])
    op.create_index("ix_jobs_state_priority_id", "jobs", ["state", "priority", "id"])
    op.create_index(
        "uq_jobs_open",
        "jobs",
        ["instance_id"],
        unique=True,
        sqlite_where=sa.text("state <> 'done'"),
        postgresql_where=sa.text("state <> 'done'"),
    )
    op.create_table(
        "job_attempts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Integer(), nullable=False),
        sa.Column("token", sa.Integer(), nullable=False),
        sa.Column("worker", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("error", sa.Text()),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_job_attempts_job_id"),
        sa.PrimaryKeyConstraint("id", name="pk_job_attempts"),
        sa.UniqueConstraint("job_id", "token", name="uq_job_attempts_job_id_token"),
    )
    op.create_table(
        "results",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("instance_id", sa.Integer(), nullable=False),
        sa.Column("frame", sa.Integer(), nullable=False),
        sa.Column("run", sa.Integer(), nullable=False),
        sa.Column("is_current", sa.Boolean(), nullable=False),
        sa.Column("replaces_id", sa.Integer()),
        sa.Column("job_id", sa.Integer(), nullable=False),
        sa.Column("analysed_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("recommendation", sa.String(32), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("eye", sa.String(32)),
        sa.Column("eye_source", sa.String(32)),
        sa.Column("glaucoma", sa.String(32)),
        sa.Column("glaucoma_probability", sa.Double()),
        sa.Column("mcdr", sa.Double()),
        sa.Column("vcdr", sa.Double()),
        sa.Column("isnt_score", sa.Double()),
        sa.Column("rnfld", sa.Boolean()),
        sa.Column("confidence_region", sa.String(32)),
        sa.Column("retinal_disease", sa.Boolean()),
        sa.Column("retinal_disease_probability", sa.Double()),
        sa.Column("model_version", sa.Text(), nullable=False),
        sa.Column("software_version", sa.Text(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("partial", sa.Boolean(), nullable=False),
        sa.Column("rnfld_decides", sa.Boolean()),
        sa.Column("prediagnosis_probability", sa.Double()),
        sa.Column("svm_probability", sa.Double()),
        sa.Column("pixel_sha256", sa.Text()),
        sa.Column("report", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["instance_id"], ["instances.id"], name="fk_results_instance_id"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_results_job_id"),
        sa.ForeignKeyConstraint(["replaces_id"], ["results.id"], name="fk_results_replaces_id"),
        sa.PrimaryKeyConstraint("id", name="pk_results"),
        sa.UniqueConstraint("instance_id", "frame", "run", name="uq_results_instance_id_frame_run"),
    )
    op.create_index("ix_results_pixel_sha256", "results", ["pixel_sha256"])
    op.create_index(
        "uq_results_current",
        "results",
        ["instance_id", "frame"],
        unique=True,
        sqlite_where=sa.text("is_current"),
        postgresql_where=sa.text("is_current"),
    )
    op.create_table(
        "outputs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("result_id", sa.Integer(), nullable=False),
        sa.Column("purpose", sa.String(32), nullable=False),
        sa.Column("edition", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("sop_class_uid", sa.Text(), nullable=False),
        sa.Column("sop_instance_uid", sa.Text(), nullable=False),
        sa.Column("series_instance_uid", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["result_id"], ["results.id"], name="fk_outputs_result_id"),
        sa.PrimaryKeyConstraint("id", name="pk_outputs"),
        sa.UniqueConstraint("sop_instance_uid", name="uq_outputs_sop_instance_uid"),
    )
    op.create_index("ix_outputs_result_id", "outputs", ["result_id"])
    op.create_table(
        "patches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("result_id", sa.Integer(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("votes", sa.Integer(), nullable=False),
        sa.Column("focused", sa.Boolean(), nullable=False),
        sa.Column("left", sa.Double(), nullable=False),
        sa.Column("top", sa.Double(), nullable=False),
        sa.Column("right", sa.Double(), nullable=False),
        sa.Column("bottom", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["result_id"], ["results.id"], name="fk_patches_result_id"),
        sa.PrimaryKeyConstraint("id", name="pk_patches"),
    )
    op.create_index("ix_patches_result_id", "patches", ["result_id"])
    op.create_table(
        "profiles",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("result_id", sa.Integer(), nullable=False),
        sa.Column("ratios", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["result_id"], ["results.id"], name="fk_profiles_result_id"),
        sa.PrimaryKeyConstraint("id", name="pk_profiles"),
        sa.UniqueConstraint("result_id", name="uq_profiles_result_id"),
    )
    op.create_table(
        "reviews",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("instance_id", sa.Integer(), nullable=False),
        sa.Column("frame", sa.Integer(), nullable=False),
        sa.Column("result_id", sa.Integer(), nullable=False),
        sa.Column("is_current", sa.Boolean(), nullable=False),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("reviewed_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("agrees", sa.Boolean(), nullable=False),
        sa.Column("recommendation", sa.String(32), nullable=False),
        sa.Column("eye", sa.String(32)),
        sa.Column("glaucoma", sa.Boolean()),
        sa.Column("retinal_disease", sa.Boolean()),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["instance_id"], ["instances.id"], name="fk_reviews_instance_id"),
        sa.ForeignKeyConstraint(["result_id"], ["results.id"], name="fk_reviews_result_id"),
        sa.PrimaryKeyConstraint("id", name="pk_reviews"),
    )
    op.create_index("ix_reviews_glaucoma", "reviews", ["glaucoma"])
    op.create_index("ix_reviews_instance_id", "reviews", ["instance_id"])
    op.create_index(
        "uq_reviews_current",
        "reviews",
        ["instance_id", "frame"],
        unique=True,
        sqlite_where=sa.text("is_current"),
        postgresql_where=sa.text("is_current"),
    )
    op.create_table(
        "segments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("result_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.String(32), nullable=False),
        sa.Column("rings", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["result_id"], ["results.id"], name="fk_segments_result_id"),
        sa.PrimaryKeyConstraint("id", name="pk_segments"),
        sa.UniqueConstraint("result_id", "label", name="uq_segments_result_id_label"),
    )
    op.create_table(
        "deliveries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("output_id", sa.Integer(), nullable=False),
        sa.Column("destination_id", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("refusals", sa.Integer(), nullable=False),
        sa.Column("dicom_status", sa.Integer()),
        sa.Column("error", sa.Text()),
        sa.Column("stored_at", sa.DateTime(timezone=True)),
        sa.Column("transaction_uid", sa.Text()),
        sa.Column("committed_at", sa.DateTime(timezone=True)),
        sa.ForeignKeyConstraint(["destination_id"], ["destinations.id"], name="fk_deliveries_destination_id"),
        sa.ForeignKeyConstraint(["output_id"], ["outputs.id"], name="fk_deliveries_output_id"),
        sa.PrimaryKeyConstraint("id", name="pk_deliveries"),
        sa.UniqueConstraint("output_id", "destination_id", name="uq_deliveries_output_id_destination_id"),
    )
    op.create_index(
        "ix_deliveries_destination_id_state_priority_due_at",
        "deliveries",
        ["destination_id", "state", "priority", "due_at"],
    )
    op.create_index("ix_deliveries_transaction_uid", "deliveries", ["transaction_uid"])
    op.create_table(
        "delivery_attempts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("delivery_id", sa.Integer(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("attempted_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("dicom_status", sa.Integer()),
        sa.Column("error", sa.Text()),
        sa.ForeignKeyConstraint(["delivery_id"], ["deliveries.id"], name="fk_delivery_attempts_delivery_id"),
        sa.PrimaryKeyConstraint("id", name="pk_delivery_attempts"),
    )
    op.create_index("ix_delivery_attempts_delivery_id", "delivery_attempts", ["delivery_id"])
