"""The conclusion, measurements and outlines as a Structured Report (PS3.16, TID 1500)."""

import math

import cv2
import highdicom as hd
import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydicom import Dataset
from pydicom.sr.coding import Code
from pydicom.uid import ExplicitVRLittleEndian

from dicom_io import codes
from dicom_io.identity import IMPLEMENTATION_CLASS_UID, PRODUCT, new_uid
from dicom_io.kinds import Kind
from dicom_io.origin import Origin
from dicom_io.series import UNVERIFIED, eye_in_words, finish, model_version, new_series, private_scheme
from pipeline.findings import Findings, GlaucomaAssessment, Label, Segment

Group = hd.sr.PlanarROIMeasurementsAndQualitativeEvaluations

OUTLINES_PER_REGION = 20
_POINTS_PER_OUTLINE = 1000


def structured_report(origin: Origin, findings: Findings, remarks: list[str]) -> Dataset:
    device = hd.sr.DeviceObserverIdentifyingAttributes(uid=IMPLEMENTATION_CLASS_UID, name=PRODUCT)
    conclusion, *outlines = _groups(origin, findings, remarks)
    content = hd.sr.MeasurementReport(
        observation_context=hd.sr.ObservationContext(
            observer_device_context=hd.sr.ObserverContext(hd.sr.CodedConcept.from_code(codes.DEVICE), device)
        ),
        procedure_reported=codes.SCREENING,
        imaging_measurements=[conclusion],
    )
    document = hd.sr.ComprehensiveSR(
        evidence=[origin.stand_in()],
        content=content[0],
        is_complete=True,
        is_final=False,
        is_verified=False,
        transfer_syntax_uid=ExplicitVRLittleEndian,
        coding_schemes=private_scheme(),
        **new_series(Kind.SR, findings),
    )
    # Added last, because highdicom copies and parses again all that it is given.
    document.ContentSequence[-1].ContentSequence.extend(group[0] for group in outlines)
    return finish(document, origin)


def _groups(origin: Origin, findings: Findings, remarks: list[str]) -> list[Group]:
    """The conclusion, then a group for each outline. The glaucoma values go with the disc's."""
    conclusion = _conclusion(origin, findings, remarks)
    outlines = {segment.label: _outlines(origin, findings, segment) for segment in findings.segments}
    if findings.glaucoma:
        [disc, *_] = outlines.get(Label.DISC) or [conclusion]
        disc[0].ContentSequence.extend(_glaucoma_items(findings.glaucoma))
    return [conclusion, *(group for groups in outlines.values() for group in groups)]


def _conclusion(origin: Origin, findings: Findings, remarks: list[str]) -> Group:
    """Its region is the whole photograph, because a group with no coordinates blanks OHIF's viewport."""
    right, bottom = origin.header.columns, origin.header.rows
    site = hd.sr.FindingSite(codes.RETINA, laterality=codes.EYES[findings.eye] if findings.eye else None)
    whole = ((0, 0), (right, 0), (right, bottom), (0, bottom))
    group = _group(origin, findings, "Conclusion", whole, codes.SCREENING, [site])
    recommendation = codes.RECOMMENDATIONS[findings.recommendation]
    verdict = f"{eye_in_words(findings)}: {recommendation.meaning.lower()}. {findings.reason or ''}"
    items = group[0].ContentSequence
    items.append(hd.sr.TextContentItem(codes.CONCLUSION, verdict.strip(), "CONTAINS"))
    items.append(_coded(codes.RECOMMENDATION, recommendation))
    if retina := findings.retina:
        items.append(_coded(codes.RETINAL_DISEASE, codes.ANSWERS[retina.diseased]))
        items.append(_number(codes.RETINAL_DISEASE_PROBABILITY, retina.probability))
    items.append(hd.sr.TextContentItem(codes.COMMENT, " ".join([UNVERIFIED, *remarks]), "CONTAINS"))
    return group


def _glaucoma_items(glaucoma: GlaucomaAssessment) -> list[hd.sr.ContentItem]:
    return [
        _number(codes.MCDR, glaucoma.mcdr),
        _number(codes.VCDR, glaucoma.vcdr),
        _number(codes.ISNT_SCORE, glaucoma.isnt_score),
        _number(codes.GLAUCOMA_PROBABILITY, glaucoma.probability),
        _coded(codes.GLAUCOMA, codes.DIAGNOSES[glaucoma.diagnosis]),
        _coded(codes.CONFIDENCE_REGION, codes.CONFIDENCE_REGIONS[glaucoma.confidence_region]),
        _coded(codes.REGIONS[Label.RNFL_DEFECT], codes.ANSWERS[glaucoma.rnfld]),
    ]


def _number(name: Code, value: float) -> hd.sr.ContentItem:
    return hd.sr.NumContentItem(name, round(float(value), 4), codes.NO_UNITS, relationship_type="CONTAINS")


def _coded(name: Code, value: Code) -> hd.sr.ContentItem:
    return hd.sr.CodeContentItem(name, value, "CONTAINS")


def _outlines(origin: Origin, findings: Findings, segment: Segment) -> list[Group]:
    """A region's largest outer outlines. Its holes, and any others, are in the Segmentation."""
    contours = [np.array(ring, np.float32) for ring in segment.rings if len(ring) >= 3]
    outer: list[NDArray[np.float32]] = []
    for contour in sorted(contours, key=cv2.contourArea, reverse=True):
        if len(outer) < OUTLINES_PER_REGION and not any(_encloses(each, contour) for each in outer):
            outer.append(contour)
    # They have no finding site, because OHIF would cover the photograph with its code, once for each outline.
    kind = codes.REGIONS[segment.label]
    return [_group(origin, findings, f"{segment.label} {n}", each, kind, []) for n, each in enumerate(outer, 1)]


def _encloses(outer: NDArray[np.float32], inner: NDArray[np.float32]) -> bool:
    return all(cv2.pointPolygonTest(outer, point, measureDist=False) >= 0 for point in inner.tolist())


def _group(
    origin: Origin, findings: Findings, name: str, outline: ArrayLike, kind: Code, sites: list[hd.sr.FindingSite]
) -> Group:
    header = origin.header
    points = np.asarray(outline, float).clip(0, (header.columns, header.rows))
    points = points[:: math.ceil(len(points) / _POINTS_PER_OUTLINE)]
    image = hd.sr.SourceImageForRegion(header.sop_class_uid, header.sop_instance_uid, origin.frame_numbers)
    return Group(
        tracking_identifier=hd.sr.TrackingIdentifier(uid=new_uid(), identifier=name),
        referenced_region=hd.sr.ImageRegion("POLYLINE", np.vstack([points, points[0]]), image),
        finding_type=kind,
        finding_sites=sites,
        algorithm_id=hd.sr.AlgorithmIdentification(PRODUCT, model_version(findings)),
    )
