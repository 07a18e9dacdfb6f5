"""Finding the photographs that a PACS already holds (Study Root C-FIND, one level at a time)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta

from pydicom import Dataset
from pynetdicom import build_context
from pynetdicom.association import Association
from pynetdicom.sop_class import StudyRootQueryRetrieveInformationModelFind as Find  # type: ignore[attr-defined]
from pynetdicom.status import code_to_category

from dicom_io.association import answered, associate
from dicom_io.conformance import PHOTOGRAPH_CLASSES, UNCOMPRESSED_SYNTAXES
from dicom_io.errors import PeerError
from dicom_io.identity import PRODUCT, is_own_uid
from dicom_io.peers import DimsePeer
from dicom_io.values import text, uid


@dataclass(frozen=True)
class Query:
    """Studies that match all that is given. Both dates are inclusive, and the IDs are matched literally."""

    since: date | None = None
    until: date | None = None
    patient_id: str = field(default="", repr=False)
    accession_number: str = field(default="", repr=False)
    modalities: frozenset[str] = frozenset({"OP"})


@dataclass(frozen=True)
class Location:
    study_instance_uid: str
    series_instance_uid: str
    sop_instance_uid: str


def find_studies(peer: DimsePeer, query: Query) -> list[str]:
    """Study Instance UIDs. The answers are checked here too, since a PACS may ignore a key or see a wildcard in it."""
    wanted = {"PatientID": query.patient_id, "AccessionNumber": query.accession_number}
    with associate(peer, [build_context(Find, list(UNCOMPRESSED_SYNTAXES))]) as association:
        found = [
            uid(study, "StudyInstanceUID")
            for dates in _date_keys(query)
            for study in _find(
                peer, association, "STUDY", StudyInstanceUID="", StudyDate=dates, ModalitiesInStudy="", **wanted
            )
            if all(text(study, keyword).strip() == value for keyword, value in wanted.items() if value)
            and _may_hold(text(study, "ModalitiesInStudy"), query)
        ]
    return list(dict.fromkeys(filter(None, found)))


def find_photographs(peer: DimsePeer, study_uid: str, query: Query) -> list[Location]:
    """A study's images, less our own results and whatever the PACS says is of another class."""
    with associate(peer, [build_context(Find, list(UNCOMPRESSED_SYNTAXES))]) as association:
        keys = {"StudyInstanceUID": study_uid}
        every_series = _find(peer, association, "SERIES", **keys, SeriesInstanceUID="", Modality="", Manufacturer="")
        series_uids = [
            uid(series, "SeriesInstanceUID")
            for series in every_series
            if _may_hold(text(series, "Modality"), query) and text(series, "Manufacturer") != PRODUCT
        ]
        return [
            Location(study_uid, series_uid, uid(image, "SOPInstanceUID"))
            for series_uid in filter(None, series_uids)
            for image in _find(
                peer, association, "IMAGE", **keys, SeriesInstanceUID=series_uid, SOPInstanceUID="", SOPClassUID=""
            )
            if _is_photograph(image)
        ]


def identifier(level: str, **keys: str) -> Dataset:
    dataset = Dataset()
    dataset.QueryRetrieveLevel = level
    if not all(value.isascii() for value in keys.values()):
        dataset.SpecificCharacterSet = "ISO_IR 192"
    for keyword, value in keys.items():
        setattr(dataset, keyword, value)
    return dataset


def _find(peer: DimsePeer, association: Association, level: str, **keys: str) -> list[Dataset]:
    if not association.is_established:
        raise PeerError(f"{peer} hung up during the query. Run it again.")
    matches = []
    for response, match in association.send_c_find(identifier(level, **keys), Find):
        if match is not None and code_to_category(response.Status) == "Pending":
            matches.append(match)
        elif (outcome := answered(peer, response)).status != 0:
            raise PeerError(
                f"The query did not finish. {outcome.detail} Check that {peer} lets {peer.calling_ae_title} query, "
                "and that it does not limit the number of answers."
            )
    return matches


def _date_keys(query: Query) -> Iterator[str]:
    """A day at a time where dates are all there is, because a PACS may cut a long answer short without saying so."""
    if query.since and not (query.patient_id or query.accession_number):
        days = ((query.until or date.today()) - query.since).days + 1
        yield from (_date_key(query.since + timedelta(days=day)) for day in range(days))
    else:
        yield f"{_date_key(query.since)}-{_date_key(query.until)}" if query.since or query.until else ""


def _date_key(day: date | None) -> str:
    return day.isoformat().replace("-", "") if day else ""


def _may_hold(modalities: str, query: Query) -> bool:
    return not modalities or not query.modalities.isdisjoint(modalities.split("\\"))


def _is_photograph(image: Dataset) -> bool:
    instance = uid(image, "SOPInstanceUID")
    return bool(instance) and not is_own_uid(instance) and uid(image, "SOPClassUID") in ("", *PHOTOGRAPH_CLASSES)
