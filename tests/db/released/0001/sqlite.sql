PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	role VARCHAR(32) NOT NULL, 
	password_hash TEXT, 
	enabled BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_accounts PRIMARY KEY (id), 
	CONSTRAINT uq_accounts_name UNIQUE (name)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE audit_entries (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	actor TEXT NOT NULL, 
	action TEXT NOT NULL, 
	result_id INTEGER, 
	detail TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	CONSTRAINT pk_audit_entries PRIMARY KEY (id)
);
INSERT INTO "audit_entries" VALUES(1,'2027-01-02 09:25:25.957385','ae:CAMERA','received',NULL,'{"instance": 1, "sha256": "77e5961067964cffab318c92e31e8b7277e5961067964cffab318c92e31e8b72", "address": "127.0.0.1"}','7e60bd61ce99ceff2a38ba079abc66769ce2dacf0867b3f84ad6914bfe8000c4');
INSERT INTO "audit_entries" VALUES(2,'2027-01-02 09:25:25.982630','system:service','analysed',1,'{"id": 1, "recommendation": "refer", "reason": "Signs of glaucoma and of retinal disease.", "eye": "L", "eye_source": "header", "glaucoma": "referable", "glaucoma_probability": 0.93, "mcdr": 0.7, "vcdr": 0.72, "isnt_score": -0.4, "rnfld": true, "confidence_region": "reliable_glaucoma", "retinal_disease": true, "retinal_disease_probability": 0.97, "model_version": "example-0123abcd"}','ad2b2ae3503f241392f638a16c57a0006be2c23a8593b71ed7a9514894455ca3');
INSERT INTO "audit_entries" VALUES(3,'2027-01-02 09:25:26.006297','system:service','sent',1,'{"kind": "sc", "uid": "2.25.116811810034919110674991376930849927129", "to": "PACS@127.0.0.1:104", "status": 45056}','bf54256ee7482504b8e34a9f9c627c0ec497ced8775fa2e2180f4b427b4a9ce5');
INSERT INTO "audit_entries" VALUES(4,'2027-01-02 09:25:26.008094','system:service','sent',1,'{"kind": "seg", "uid": "2.25.273215597343628856926398834458969121468", "to": "PACS@127.0.0.1:104", "status": 45056}','0586a618510600a2dc7f1cfecde830951359b782526f5676234b66255852af08');
INSERT INTO "audit_entries" VALUES(5,'2027-01-02 09:25:26.044363','system:service','analysed',2,'{"id": 2, "recommendation": "review", "reason": "Signs of glaucoma and of retinal disease.", "eye": "L", "eye_source": "header", "glaucoma": "referable", "glaucoma_probability": 0.93, "mcdr": 0.7, "vcdr": 0.72, "isnt_score": -0.4, "rnfld": true, "confidence_region": "reliable_glaucoma", "retinal_disease": true, "retinal_disease_probability": 0.97, "model_version": "example-0123abcd"}','7e7d26d0cd05627993106d55062974f8f96b6b632d8dc2ebf4d0c9fc4db9eda1');
INSERT INTO "audit_entries" VALUES(6,'2027-01-02 09:25:26.095375','ae:CAMERA','received',NULL,'{"instance": 2, "sha256": "8311056837104fbc9c098c247603c7328311056837104fbc9c098c247603c732", "address": "127.0.0.1"}','43f37a63bdbcce0bcf7eb4d25bd9287c6fd80f47085dffc080069afe8df87ca0');
INSERT INTO "audit_entries" VALUES(7,'2027-01-02 09:25:26.117466','system:service','analysed',3,'{"id": 3, "recommendation": "not_analysed", "reason": "The analysis failed.", "eye": "L", "eye_source": "header", "glaucoma": null, "glaucoma_probability": null, "mcdr": null, "vcdr": null, "isnt_score": null, "rnfld": null, "confidence_region": null, "retinal_disease": null, "retinal_disease_probability": null, "model_version": "example-0123abcd"}','63a1e311a597f2d2356605a44a6054f76e9dbcae27d865c219ff7a554d6dc859');
INSERT INTO "audit_entries" VALUES(8,'2027-01-02 09:25:26.123708','ae:CAMERA','received',NULL,'{"instance": 3, "sha256": "79cfa3dbb8504a0787244a69ba5f8b4679cfa3dbb8504a0787244a69ba5f8b46", "address": "127.0.0.1"}','911cd70b2b50af70b4b86ab5b59ccc170ca2f5a27c1c9fb45ea7e3f74bf35179');
CREATE TABLE audit_head (
	id INTEGER NOT NULL, 
	entries INTEGER NOT NULL, 
	hash TEXT NOT NULL, 
	CONSTRAINT pk_audit_head PRIMARY KEY (id)
);
INSERT INTO "audit_head" VALUES(1,8,'911cd70b2b50af70b4b86ab5b59ccc170ca2f5a27c1c9fb45ea7e3f74bf35179');
CREATE TABLE audit_mentions (
	id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	study_id INTEGER NOT NULL, 
	CONSTRAINT pk_audit_mentions PRIMARY KEY (id), 
	CONSTRAINT fk_audit_mentions_entry_id FOREIGN KEY(entry_id) REFERENCES audit_entries (id)
);
INSERT INTO "audit_mentions" VALUES(1,1,1);
INSERT INTO "audit_mentions" VALUES(2,2,1);
INSERT INTO "audit_mentions" VALUES(3,3,1);
INSERT INTO "audit_mentions" VALUES(4,4,1);
INSERT INTO "audit_mentions" VALUES(5,5,1);
INSERT INTO "audit_mentions" VALUES(6,6,2);
INSERT INTO "audit_mentions" VALUES(7,7,2);
INSERT INTO "audit_mentions" VALUES(8,8,3);
CREATE TABLE credentials (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	sha256 TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_credentials PRIMARY KEY (id), 
	CONSTRAINT fk_credentials_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT uq_credentials_sha256 UNIQUE (sha256)
);
CREATE TABLE deliveries (
	id INTEGER NOT NULL, 
	output_id INTEGER NOT NULL, 
	destination_id INTEGER NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	priority INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL, 
	refusals INTEGER NOT NULL, 
	dicom_status INTEGER, 
	error TEXT, 
	stored_at DATETIME, 
	transaction_uid TEXT, 
	committed_at DATETIME, 
	CONSTRAINT pk_deliveries PRIMARY KEY (id), 
	CONSTRAINT fk_deliveries_destination_id FOREIGN KEY(destination_id) REFERENCES destinations (id), 
	CONSTRAINT fk_deliveries_output_id FOREIGN KEY(output_id) REFERENCES outputs (id), 
	CONSTRAINT uq_deliveries_output_id_destination_id UNIQUE (output_id, destination_id)
);
INSERT INTO "deliveries" VALUES(1,1,1,'delivered',0,'2027-01-02 09:25:25.981769','2025-03-14 00:00:00.000000',1,0,45056,NULL,'2027-01-02 09:25:26.001319','2.25.9','2027-01-02 09:25:26.018534');
INSERT INTO "deliveries" VALUES(2,2,1,'delivered',0,'2027-01-02 09:25:25.981773','2025-03-14 00:00:00.000000',1,0,45056,NULL,'2027-01-02 09:25:26.007141','2.25.9','2027-01-02 09:25:26.019203');
INSERT INTO "deliveries" VALUES(3,1,2,'cancelled',0,'2027-01-02 09:25:25.981774','2025-03-14 00:00:00.000000',0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "deliveries" VALUES(4,3,1,'failed',10,'2027-01-02 09:25:26.043649','2025-03-14 00:00:00.000000',3,3,49152,'Refused.',NULL,NULL,NULL);
INSERT INTO "deliveries" VALUES(5,4,1,'failed',10,'2027-01-02 09:25:26.043651','2025-03-14 00:00:00.000000',3,3,49152,'Refused.',NULL,NULL,NULL);
INSERT INTO "deliveries" VALUES(6,3,2,'held',10,'2027-01-02 09:25:26.043652','2025-03-14 00:00:00.000000',0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "deliveries" VALUES(7,5,1,'pending',0,'2027-01-02 09:25:26.116797','2025-03-14 00:00:00.000000',0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "deliveries" VALUES(8,5,2,'held',0,'2027-01-02 09:25:26.116800','2025-03-14 00:00:00.000000',0,0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE delivery_attempts (
	id INTEGER NOT NULL, 
	delivery_id INTEGER NOT NULL, 
	address TEXT NOT NULL, 
	attempted_at DATETIME NOT NULL, 
	dicom_status INTEGER, 
	error TEXT, 
	CONSTRAINT pk_delivery_attempts PRIMARY KEY (id), 
	CONSTRAINT fk_delivery_attempts_delivery_id FOREIGN KEY(delivery_id) REFERENCES deliveries (id)
);
INSERT INTO "delivery_attempts" VALUES(1,1,'PACS@127.0.0.1:104','2027-01-02 09:25:26.002310',45056,NULL);
INSERT INTO "delivery_attempts" VALUES(2,2,'PACS@127.0.0.1:104','2027-01-02 09:25:26.007346',45056,NULL);
INSERT INTO "delivery_attempts" VALUES(3,4,'PACS@127.0.0.1:104','2027-01-02 09:25:26.054059',49152,'Refused.');
INSERT INTO "delivery_attempts" VALUES(4,5,'PACS@127.0.0.1:104','2027-01-02 09:25:26.054473',49152,'Refused.');
INSERT INTO "delivery_attempts" VALUES(5,4,'PACS@127.0.0.1:104','2027-01-02 09:25:26.074106',49152,'Refused.');
INSERT INTO "delivery_attempts" VALUES(6,5,'PACS@127.0.0.1:104','2027-01-02 09:25:26.074560',49152,'Refused.');
INSERT INTO "delivery_attempts" VALUES(7,4,'PACS@127.0.0.1:104','2027-01-02 09:25:26.086097',49152,'Refused.');
INSERT INTO "delivery_attempts" VALUES(8,5,'PACS@127.0.0.1:104','2027-01-02 09:25:26.086539',49152,'Refused.');
CREATE TABLE destinations (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	address TEXT NOT NULL, 
	kinds JSON NOT NULL, 
	shadow BOOLEAN NOT NULL, 
	active BOOLEAN NOT NULL, 
	failures INTEGER NOT NULL, 
	reached_at DATETIME, 
	due_at DATETIME NOT NULL, 
	holder TEXT, 
	token INTEGER NOT NULL, 
	error TEXT, 
	CONSTRAINT pk_destinations PRIMARY KEY (id), 
	CONSTRAINT uq_destinations_name UNIQUE (name)
);
INSERT INTO "destinations" VALUES(1,'pacs','PACS@127.0.0.1:104','["sc", "seg"]',0,1,0,'2027-01-02 09:25:26.086347','2025-03-14 00:00:00.000000',NULL,4,NULL);
INSERT INTO "destinations" VALUES(2,'trial','PACS@127.0.0.1:104','["sc"]',1,1,0,NULL,'2025-03-14 00:00:00.000000',NULL,0,NULL);
CREATE TABLE instances (
	id INTEGER NOT NULL, 
	study_id INTEGER NOT NULL, 
	sop_instance_uid TEXT NOT NULL, 
	sha256 TEXT NOT NULL, 
	uid_conflict BOOLEAN NOT NULL, 
	sop_class_uid TEXT NOT NULL, 
	transfer_syntax_uid TEXT NOT NULL, 
	series_instance_uid TEXT NOT NULL, 
	study_instance_uid TEXT NOT NULL, 
	patient_id TEXT NOT NULL, 
	issuer TEXT NOT NULL, 
	patient_name TEXT NOT NULL, 
	birth_date DATE, 
	accession_number TEXT NOT NULL, 
	accession_key TEXT NOT NULL, 
	study_date DATE, 
	acquired_at DATETIME, 
	manufacturer TEXT NOT NULL, 
	camera_model TEXT NOT NULL, 
	station TEXT NOT NULL, 
	calling_ae_title TEXT NOT NULL, 
	address TEXT NOT NULL, 
	path TEXT NOT NULL, 
	size BIGINT NOT NULL, 
	received_at DATETIME NOT NULL, 
	purged_at DATETIME, 
	flagged_at DATETIME, 
	withdrawn_at DATETIME, 
	withdrawn_by TEXT, 
	withdrawal_reason TEXT, 
	CONSTRAINT pk_instances PRIMARY KEY (id), 
	CONSTRAINT fk_instances_study_id FOREIGN KEY(study_id) REFERENCES studies (id), 
	CONSTRAINT uq_instances_sop_instance_uid_sha256 UNIQUE (sop_instance_uid, sha256)
);
INSERT INTO "instances" VALUES(1,1,'2.25.1','77e5961067964cffab318c92e31e8b7277e5961067964cffab318c92e31e8b72',1,'1.2.840.10008.5.1.4.1.1.77.1.5.1','1.2.840.10008.1.2.1','2.25.253798770541252191836333574144007771925','2.25.142648143599760655754785485028382814742','P-1001','CLINIC','Müller^Zoë','1958-02-14','A-2002','a-2002','2025-03-14','2025-03-14 09:31:00.000000','Example Optics','Fundus 45','ROOM1','CAMERA','127.0.0.1','images/77/77e5961067964cffab318c92e31e8b7277e5961067964cffab318c92e31e8b72.dcm',1000,'2027-01-02 09:25:25.950155',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "instances" VALUES(2,2,'2.25.316608548277958182174404332091288944647','8311056837104fbc9c098c247603c7328311056837104fbc9c098c247603c732',0,'1.2.840.10008.5.1.4.1.1.77.1.5.1','1.2.840.10008.1.2.1','2.25.47113534352065066849337888100641501132','2.25.140435907696033306871372190948059339808','P-1002','CLINIC','Example^Erin','1958-02-14','A-2002','a-2002','2025-03-14','2025-03-14 09:31:00.000000','Example Optics','Fundus 45','ROOM1','CAMERA','127.0.0.1','images/83/8311056837104fbc9c098c247603c7328311056837104fbc9c098c247603c732.dcm',1000,'2027-01-02 09:25:26.094023',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "instances" VALUES(3,3,'2.25.1','79cfa3dbb8504a0787244a69ba5f8b4679cfa3dbb8504a0787244a69ba5f8b46',1,'1.2.840.10008.5.1.4.1.1.77.1.5.1','1.2.840.10008.1.2.1','2.25.116396245244900541710245776957783522953','2.25.145666862373169899907534520293961065844','P-1001','CLINIC','Example^Erin','1958-02-14','A-2002','a-2002','2025-03-14','2025-03-14 09:31:00.000000','Example Optics','Fundus 45','ROOM1','CAMERA','127.0.0.1','images/79/79cfa3dbb8504a0787244a69ba5f8b4679cfa3dbb8504a0787244a69ba5f8b46.dcm',1000,'2027-01-02 09:25:26.122537',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE job_attempts (
	id INTEGER NOT NULL, 
	job_id INTEGER NOT NULL, 
	token INTEGER NOT NULL, 
	worker TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	error TEXT, 
	CONSTRAINT pk_job_attempts PRIMARY KEY (id), 
	CONSTRAINT fk_job_attempts_job_id FOREIGN KEY(job_id) REFERENCES jobs (id), 
	CONSTRAINT uq_job_attempts_job_id_token UNIQUE (job_id, token)
);
INSERT INTO "job_attempts" VALUES(1,1,1,'worker','2027-01-02 09:25:25.967441',NULL);
INSERT INTO "job_attempts" VALUES(2,2,1,'worker','2027-01-02 09:25:26.034268',NULL);
INSERT INTO "job_attempts" VALUES(3,3,1,'worker','2027-01-02 09:25:26.100003','The analyser ended with exit code -9.');
INSERT INTO "job_attempts" VALUES(4,3,2,'worker','2027-01-02 09:25:26.109817',NULL);
CREATE TABLE jobs (
	id INTEGER NOT NULL, 
	instance_id INTEGER NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	priority INTEGER NOT NULL, 
	attempts INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	holder TEXT, 
	token INTEGER NOT NULL, 
	error TEXT, 
	CONSTRAINT pk_jobs PRIMARY KEY (id), 
	CONSTRAINT fk_jobs_instance_id FOREIGN KEY(instance_id) REFERENCES instances (id)
);
INSERT INTO "jobs" VALUES(1,1,'done',0,1,'2027-01-02 09:25:25.950734','2025-03-14 00:00:00.000000',NULL,1,NULL);
INSERT INTO "jobs" VALUES(2,1,'done',10,1,'2027-01-02 09:25:26.027547','2025-03-14 00:00:00.000000',NULL,1,NULL);
INSERT INTO "jobs" VALUES(3,2,'failed',0,2,'2027-01-02 09:25:26.094137','2025-03-14 00:00:00.000000',NULL,2,'The analyser ended with exit code -9.');
INSERT INTO "jobs" VALUES(4,3,'pending',0,0,'2027-01-02 09:25:26.122648','2025-03-14 00:00:00.000000',NULL,0,NULL);
CREATE TABLE outputs (
	id INTEGER NOT NULL, 
	result_id INTEGER NOT NULL, 
	purpose VARCHAR(32) NOT NULL, 
	edition INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	sop_class_uid TEXT NOT NULL, 
	sop_instance_uid TEXT NOT NULL, 
	series_instance_uid TEXT NOT NULL, 
	path TEXT NOT NULL, 
	CONSTRAINT pk_outputs PRIMARY KEY (id), 
	CONSTRAINT fk_outputs_result_id FOREIGN KEY(result_id) REFERENCES results (id), 
	CONSTRAINT uq_outputs_sop_instance_uid UNIQUE (sop_instance_uid)
);
INSERT INTO "outputs" VALUES(1,1,'result',1,'sc','1.2.840.10008.5.1.4.1.1.7','2.25.116811810034919110674991376930849927129','2.25.301206848847289647657267749493052518730','results/2.25.232997258201665065383856850279800041990.dcm');
INSERT INTO "outputs" VALUES(2,1,'result',1,'seg','1.2.840.10008.5.1.4.1.1.7','2.25.273215597343628856926398834458969121468','2.25.69125639815454112995510911888778325959','results/2.25.284105245528866675451266076201672757332.dcm');
INSERT INTO "outputs" VALUES(3,2,'result',1,'sc','1.2.840.10008.5.1.4.1.1.7','2.25.208774446403011446627302897187071341396','2.25.269340938209293177186208814849174476823','results/2.25.200653960323510420724312948090535999890.dcm');
INSERT INTO "outputs" VALUES(4,2,'result',1,'seg','1.2.840.10008.5.1.4.1.1.7','2.25.258960772745171401788654511076240000993','2.25.170356267719797054911791964600613212074','results/2.25.225557725243828166285845132115375554213.dcm');
INSERT INTO "outputs" VALUES(5,3,'result',1,'sc','1.2.840.10008.5.1.4.1.1.7','2.25.26766240469202132556113576610481546690','2.25.270067669905114278901241629456768440231','results/2.25.51631382609762761165656107367574742882.dcm');
CREATE TABLE patches (
	id INTEGER NOT NULL, 
	result_id INTEGER NOT NULL, 
	stage INTEGER NOT NULL, 
	votes INTEGER NOT NULL, 
	focused BOOLEAN NOT NULL, 
	"left" DOUBLE NOT NULL, 
	top DOUBLE NOT NULL, 
	"right" DOUBLE NOT NULL, 
	bottom DOUBLE NOT NULL, 
	CONSTRAINT pk_patches PRIMARY KEY (id), 
	CONSTRAINT fk_patches_result_id FOREIGN KEY(result_id) REFERENCES results (id)
);
INSERT INTO "patches" VALUES(1,1,1,7,1,307.2,307.2,384.0,384.0);
INSERT INTO "patches" VALUES(2,2,1,7,1,307.2,307.2,384.0,384.0);
CREATE TABLE profiles (
	id INTEGER NOT NULL, 
	result_id INTEGER NOT NULL, 
	ratios JSON NOT NULL, 
	CONSTRAINT pk_profiles PRIMARY KEY (id), 
	CONSTRAINT fk_profiles_result_id FOREIGN KEY(result_id) REFERENCES results (id), 
	CONSTRAINT uq_profiles_result_id UNIQUE (result_id)
);
INSERT INTO "profiles" VALUES(1,1,'[0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7]');
INSERT INTO "profiles" VALUES(2,2,'[0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7]');
CREATE TABLE results (
	id INTEGER NOT NULL, 
	instance_id INTEGER NOT NULL, 
	frame INTEGER NOT NULL, 
	run INTEGER NOT NULL, 
	is_current BOOLEAN NOT NULL, 
	replaces_id INTEGER, 
	job_id INTEGER NOT NULL, 
	analysed_at DATETIME NOT NULL, 
	recommendation VARCHAR(32) NOT NULL, 
	reason TEXT, 
	eye VARCHAR(32), 
	eye_source VARCHAR(32), 
	glaucoma VARCHAR(32), 
	glaucoma_probability DOUBLE, 
	mcdr DOUBLE, 
	vcdr DOUBLE, 
	isnt_score DOUBLE, 
	rnfld BOOLEAN, 
	confidence_region VARCHAR(32), 
	retinal_disease BOOLEAN, 
	retinal_disease_probability DOUBLE, 
	model_version TEXT NOT NULL, 
	software_version TEXT NOT NULL, 
	settings JSON NOT NULL, 
	partial BOOLEAN NOT NULL, 
	rnfld_decides BOOLEAN, 
	prediagnosis_probability DOUBLE, 
	svm_probability DOUBLE, 
	pixel_sha256 TEXT, 
	report TEXT NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (id), 
	CONSTRAINT fk_results_instance_id FOREIGN KEY(instance_id) REFERENCES instances (id), 
	CONSTRAINT fk_results_job_id FOREIGN KEY(job_id) REFERENCES jobs (id), 
	CONSTRAINT fk_results_replaces_id FOREIGN KEY(replaces_id) REFERENCES results (id), 
	CONSTRAINT uq_results_instance_id_frame_run UNIQUE (instance_id, frame, run)
);
INSERT INTO "results" VALUES(1,1,1,1,0,NULL,1,'2027-01-02 09:25:25.976883','refer','Signs of glaucoma and of retinal disease.','L','header','referable',0.93,0.7,0.72,-0.4,1,'reliable_glaucoma',1,0.97,'example-0123abcd','0.1.0','{}',0,0,0.88,0.93,'2.25.121864045832261479380471510881789128968','results/2.25.134865379087279654069855012907652283508.png');
INSERT INTO "results" VALUES(2,1,1,2,1,1,2,'2027-01-02 09:25:26.042300','review','Signs of glaucoma and of retinal disease.','L','header','referable',0.93,0.7,0.72,-0.4,1,'reliable_glaucoma',1,0.97,'example-0123abcd','0.1.0','{}',0,0,0.88,0.93,'2.25.67427483122111653877856672300048814745','results/2.25.105816495320263659997278653632945775571.png');
INSERT INTO "results" VALUES(3,2,1,1,1,NULL,3,'2027-01-02 09:25:26.115276','not_analysed','The analysis failed.','L','header',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'example-0123abcd','0.1.0','{}',0,NULL,NULL,NULL,'2.25.222624790921833898740536011552292559188','results/2.25.320824162967581325649128797318507408181.png');
CREATE TABLE reviews (
	id INTEGER NOT NULL, 
	instance_id INTEGER NOT NULL, 
	frame INTEGER NOT NULL, 
	result_id INTEGER NOT NULL, 
	is_current BOOLEAN NOT NULL, 
	reviewer TEXT NOT NULL, 
	reviewed_at DATETIME NOT NULL, 
	agrees BOOLEAN NOT NULL, 
	recommendation VARCHAR(32) NOT NULL, 
	eye VARCHAR(32), 
	glaucoma BOOLEAN, 
	retinal_disease BOOLEAN, 
	comment TEXT NOT NULL, 
	CONSTRAINT pk_reviews PRIMARY KEY (id), 
	CONSTRAINT fk_reviews_instance_id FOREIGN KEY(instance_id) REFERENCES instances (id), 
	CONSTRAINT fk_reviews_result_id FOREIGN KEY(result_id) REFERENCES results (id)
);
CREATE TABLE segments (
	id INTEGER NOT NULL, 
	result_id INTEGER NOT NULL, 
	label VARCHAR(32) NOT NULL, 
	rings JSON NOT NULL, 
	CONSTRAINT pk_segments PRIMARY KEY (id), 
	CONSTRAINT fk_segments_result_id FOREIGN KEY(result_id) REFERENCES results (id), 
	CONSTRAINT uq_segments_result_id_label UNIQUE (result_id, label)
);
INSERT INTO "segments" VALUES(1,1,'Optic disc','[[[117.76, 232.96], [117.45338383163737, 237.63805872916666], [116.53878161420022, 242.23607457647435], [115.03184244520452, 246.67537421596484], [112.95835047163429, 250.88], [110.35378371603787, 254.77800961567254], [107.26270703772587, 258.3027070377259], [103.73800961567255, 261.3937837160379], [99.84, 263.9983504716343], [95.63537421596482, 266.07184244520454], [91.19607457647435, 267.57878161420024], [86.59805872916665, 268.4933838316374], [81.92, 268.8], [77.24194127083335, 268.4933838316374], [72.64392542352566, 267.57878161420024], [68.20462578403519, 266.07184244520454], [64.0, 263.9983504716343], [60.10199038432745, 261.3937837160379], [56.57729296227414, 258.3027070377259], [53.486216283962136, 254.77800961567257], [50.88164952836571, 250.88], [48.80815755479548, 246.67537421596484], [47.30121838579979, 242.23607457647435], [46.386616168362636, 237.63805872916666], [46.08, 232.96], [46.386616168362636, 228.28194127083336], [47.30121838579979, 223.68392542352566], [48.80815755479548, 219.24462578403518], [50.88164952836571, 215.04000000000002], [53.48621628396213, 211.14199038432747], [56.57729296227412, 207.61729296227415], [60.10199038432744, 204.52621628396216], [63.999999999999986, 201.92164952836572], [68.20462578403519, 199.84815755479548], [72.64392542352566, 198.3412183857998], [77.24194127083335, 197.42661616836264], [81.92, 197.12], [86.59805872916664, 197.42661616836264], [91.19607457647433, 198.34121838579978], [95.6353742159648, 199.84815755479548], [99.84, 201.92164952836572], [103.73800961567252, 204.52621628396213], [107.26270703772586, 207.61729296227412], [110.35378371603787, 211.14199038432744], [112.95835047163428, 215.04], [115.03184244520452, 219.2446257840352], [116.5387816142002, 223.68392542352564], [117.45338383163737, 228.28194127083336]]]');
INSERT INTO "segments" VALUES(2,1,'Optic cup','[[[107.00800000000001, 232.96], [106.79336868214617, 236.23464111041667], [106.15314712994015, 239.45325220353206], [105.09828971164316, 242.56076195117538], [103.646845330144, 245.50400000000002], [101.82364860122651, 248.2326067309708], [99.6598949264081, 250.69989492640812], [97.19260673097078, 252.86364860122652], [94.464, 254.686845330144], [91.52076195117537, 256.13828971164315], [88.41325220353204, 257.19314712994014], [85.19464111041665, 257.83336868214616], [81.92, 258.048], [78.64535888958335, 257.83336868214616], [75.42674779646796, 257.19314712994014], [72.31923804882463, 256.13828971164315], [69.376, 254.686845330144], [66.64739326902922, 252.86364860122652], [64.1801050735919, 250.69989492640812], [62.016351398773494, 248.2326067309708], [60.193154669856, 245.50400000000002], [58.74171028835684, 242.56076195117538], [57.68685287005986, 239.45325220353206], [57.046631317853844, 236.23464111041667], [56.832, 232.96], [57.046631317853844, 229.68535888958334], [57.68685287005985, 226.46674779646796], [58.741710288356835, 223.35923804882464], [60.193154669856, 220.41600000000003], [62.016351398773494, 217.68739326902923], [64.18010507359189, 215.22010507359192], [66.64739326902921, 213.0563513987735], [69.37599999999999, 211.23315466985602], [72.31923804882463, 209.78171028835683], [75.42674779646796, 208.72685287005987], [78.64535888958335, 208.08663131785386], [81.92, 207.872], [85.19464111041665, 208.08663131785386], [88.41325220353202, 208.72685287005987], [91.52076195117536, 209.78171028835683], [94.464, 211.23315466985602], [97.19260673097077, 213.05635139877347], [99.6598949264081, 215.2201050735919], [101.82364860122651, 217.68739326902923], [103.64684533014399, 220.416], [105.09828971164316, 223.35923804882464], [106.15314712994015, 226.46674779646796], [106.79336868214617, 229.68535888958334]]]');
INSERT INTO "segments" VALUES(3,1,'RNFL defect','[[[128.0, 102.4], [204.8, 102.4], [204.8, 133.12], [128.0, 133.12]]]');
INSERT INTO "segments" VALUES(4,1,'Salient patches','[[[307.2, 307.2], [384.0, 307.2], [384.0, 384.0], [307.2, 384.0]]]');
INSERT INTO "segments" VALUES(5,1,'Lesion','[[[358.40000000000003, 343.04], [358.26859307070174, 345.0448823125], [357.8766206918001, 347.01546053277474], [357.2307896193734, 348.9180175211278], [356.342150202129, 350.72], [355.2259073068734, 352.39057554957395], [353.9011601590254, 353.9011601590254], [352.39057554957395, 355.2259073068734], [350.72, 356.342150202129], [348.9180175211278, 357.2307896193734], [347.01546053277474, 357.8766206918001], [345.0448823125, 358.26859307070174], [343.04, 358.40000000000003], [341.0351176875, 358.26859307070174], [339.0645394672253, 357.8766206918001], [337.16198247887223, 357.2307896193734], [335.36, 356.342150202129], [333.6894244504261, 355.2259073068734], [332.17883984097466, 353.9011601590254], [330.85409269312663, 352.39057554957395], [329.73784979787104, 350.72], [328.84921038062663, 348.9180175211278], [328.20337930819994, 347.01546053277474], [327.8114069292983, 345.0448823125], [327.68, 343.04], [327.8114069292983, 341.0351176875], [328.20337930819994, 339.0645394672253], [328.84921038062663, 337.16198247887223], [329.73784979787104, 335.36], [330.85409269312663, 333.6894244504261], [332.17883984097466, 332.17883984097466], [333.6894244504261, 330.85409269312663], [335.36, 329.73784979787104], [337.16198247887223, 328.84921038062663], [339.0645394672253, 328.20337930819994], [341.0351176875, 327.8114069292983], [343.04, 327.68], [345.0448823125, 327.8114069292983], [347.01546053277474, 328.20337930819994], [348.9180175211278, 328.84921038062663], [350.72, 329.73784979787104], [352.39057554957395, 330.85409269312663], [353.9011601590254, 332.17883984097466], [355.2259073068734, 333.6894244504261], [356.342150202129, 335.36], [357.2307896193734, 337.16198247887223], [357.8766206918001, 339.0645394672253], [358.26859307070174, 341.0351176875]]]');
CREATE TABLE sign_in_attempts (
	id INTEGER NOT NULL, 
	name_sha256 TEXT NOT NULL, 
	address TEXT NOT NULL, 
	attempted_at DATETIME NOT NULL, 
	CONSTRAINT pk_sign_in_attempts PRIMARY KEY (id)
);
CREATE TABLE studies (
	id INTEGER NOT NULL, 
	study_instance_uid TEXT NOT NULL, 
	patient_id TEXT NOT NULL, 
	issuer TEXT NOT NULL, 
	patient_key TEXT NOT NULL, 
	patient_name TEXT NOT NULL, 
	accession_number TEXT NOT NULL, 
	visit_date DATE NOT NULL, 
	received_at DATETIME NOT NULL, 
	draw DOUBLE NOT NULL, 
	outcome VARCHAR(32), 
	right_outcome VARCHAR(32), 
	left_outcome VARCHAR(32), 
	reason TEXT, 
	urgency INTEGER, 
	photographs INTEGER NOT NULL, 
	unreviewed INTEGER NOT NULL, 
	flagged BOOLEAN NOT NULL, 
	CONSTRAINT pk_studies PRIMARY KEY (id), 
	CONSTRAINT uq_studies_study_instance_uid_patient_id_issuer UNIQUE (study_instance_uid, patient_id, issuer)
);
INSERT INTO "studies" VALUES(1,'2.25.142648143599760655754785485028382814742','P-1001','CLINIC','p-1001','Müller^Zoë','A-2002','2025-03-14','2027-01-02 09:25:25.949280',9.61142148543247643033e-01,'review',NULL,'review','Left eye: Signs of glaucoma and of retinal disease.',1,1,1,0);
INSERT INTO "studies" VALUES(2,'2.25.140435907696033306871372190948059339808','P-1002','CLINIC','p-1002','Example^Erin','A-2002','2025-03-14','2027-01-02 09:25:26.093869',1.53152206304765559075e-01,'retake',NULL,'retake','Left eye: The analysis failed.',2,1,1,0);
INSERT INTO "studies" VALUES(3,'2.25.145666862373169899907534520293961065844','P-1001','CLINIC','p-1001','Example^Erin','A-2002','2025-03-14','2027-01-02 09:25:26.122410',5.64448856057323866686e-01,'incomplete',NULL,NULL,'A photograph has not been screened yet.',3,1,0,0);
CREATE INDEX ix_audit_entries_action_id ON audit_entries (action, id);
CREATE INDEX ix_audit_entries_actor_id ON audit_entries (actor, id);
CREATE INDEX ix_sign_in_attempts_address ON sign_in_attempts (address);
CREATE INDEX ix_sign_in_attempts_name_sha256 ON sign_in_attempts (name_sha256);
CREATE INDEX ix_studies_awaiting ON studies (urgency, id) WHERE unreviewed > 0;
CREATE INDEX ix_studies_patient_key ON studies (patient_key);
CREATE INDEX ix_studies_urgency_id ON studies (urgency, id);
CREATE INDEX ix_studies_visit_date ON studies (visit_date);
CREATE INDEX ix_audit_mentions_entry_id ON audit_mentions (entry_id);
CREATE INDEX ix_audit_mentions_study_id ON audit_mentions (study_id);
CREATE INDEX ix_credentials_account_id ON credentials (account_id);
CREATE INDEX ix_instances_accession_key ON instances (accession_key);
CREATE INDEX ix_instances_received_at ON instances (received_at);
CREATE INDEX ix_instances_study_id ON instances (study_id);
CREATE INDEX ix_instances_uid_conflict ON instances (uid_conflict);
CREATE INDEX ix_jobs_instance_id ON jobs (instance_id);
CREATE INDEX ix_jobs_state_priority_id ON jobs (state, priority, id);
CREATE UNIQUE INDEX uq_jobs_open ON jobs (instance_id) WHERE state <> 'done';
CREATE INDEX ix_results_pixel_sha256 ON results (pixel_sha256);
CREATE UNIQUE INDEX uq_results_current ON results (instance_id, frame) WHERE is_current;
CREATE INDEX ix_outputs_result_id ON outputs (result_id);
CREATE INDEX ix_patches_result_id ON patches (result_id);
CREATE INDEX ix_reviews_glaucoma ON reviews (glaucoma);
CREATE INDEX ix_reviews_instance_id ON reviews (instance_id);
CREATE UNIQUE INDEX uq_reviews_current ON reviews (instance_id, frame) WHERE is_current;
CREATE INDEX ix_deliveries_destination_id_state_priority_due_at ON deliveries (destination_id, state, priority, due_at);
CREATE INDEX ix_deliveries_transaction_uid ON deliveries (transaction_uid);
CREATE INDEX ix_delivery_attempts_delivery_id ON delivery_attempts (delivery_id);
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
    results.is_current AND instances.withdrawn_at IS NULL;
CREATE TRIGGER results_no_update BEFORE UPDATE OF id, instance_id, frame, run, replaces_id, job_id, analysed_at, recommendation, reason, eye, eye_source, glaucoma, glaucoma_probability, mcdr, vcdr, isnt_score, rnfld, confidence_region, retinal_disease, retinal_disease_probability, model_version, software_version, settings, partial, rnfld_decides, prediagnosis_probability, svm_probability, pixel_sha256, report ON results FOR EACH ROW BEGIN SELECT RAISE(ABORT, 'Results, reviews and the audit trail are append-only.'); END;
CREATE TRIGGER results_no_delete BEFORE DELETE ON results FOR EACH ROW BEGIN SELECT RAISE(ABORT, 'Results, reviews and the audit trail are append-only.'); END;
CREATE TRIGGER reviews_no_update BEFORE UPDATE OF id, instance_id, frame, result_id, reviewer, reviewed_at, agrees, recommendation, eye, glaucoma, retinal_disease, comment ON reviews FOR EACH ROW BEGIN SELECT RAISE(ABORT, 'Results, reviews and the audit trail are append-only.'); END;
CREATE TRIGGER reviews_no_delete BEFORE DELETE ON reviews FOR EACH ROW BEGIN SELECT RAISE(ABORT, 'Results, reviews and the audit trail are append-only.'); END;
CREATE TRIGGER audit_entries_no_update BEFORE UPDATE OF id, at, actor, action, result_id, detail, hash ON audit_entries FOR EACH ROW BEGIN SELECT RAISE(ABORT, 'Results, reviews and the audit trail are append-only.'); END;
CREATE TRIGGER audit_entries_no_delete BEFORE DELETE ON audit_entries FOR EACH ROW BEGIN SELECT RAISE(ABORT, 'Results, reviews and the audit trail are append-only.'); END;
CREATE TRIGGER audit_mentions_no_update BEFORE UPDATE OF id, entry_id, study_id ON audit_mentions FOR EACH ROW BEGIN SELECT RAISE(ABORT, 'Results, reviews and the audit trail are append-only.'); END;
CREATE TRIGGER audit_mentions_no_delete BEFORE DELETE ON audit_mentions FOR EACH ROW BEGIN SELECT RAISE(ABORT, 'Results, reviews and the audit trail are append-only.'); END;
COMMIT;
