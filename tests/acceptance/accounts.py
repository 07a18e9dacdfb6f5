"""Nothing lost and nothing doubled."""

from dicom_io.identity import is_own_uid


def assert_screened_once(service, orthanc, uid, frames=1):
    """Each frame has one result, and the study in Orthanc has just the objects that were made from them."""
    rows = service.await_results(uid)
    assert sorted((row.frame, row.run) for row in rows) == [(frame + 1, 1) for frame in range(frames)]
    assert all(row.mcdr is not None for row in rows)
    stored = [each.SOPInstanceUID for each in orthanc.instances(rows[0].study_instance_uid)]
    assert sorted(filter(is_own_uid, stored)) == service.outputs(uid) != []
