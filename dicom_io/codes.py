"""The coded concepts in the results. Where no standard code is known, the scheme is the private one declared here."""

from pydicom.sr.coding import Code

from pipeline.findings import ConfidenceRegion, Eye, Glaucoma, Label, Recommendation

PRIVATE_SCHEME = "99FUNDUSPACS"


def _private(value: str, meaning: str) -> Code:
    return Code(value, PRIVATE_SCHEME, meaning)


ANATOMY = Code("91723000", "SCT", "Anatomical Structure")
ABNORMALITY = Code("49755003", "SCT", "Morphologically Abnormal Structure")
RETINA = Code("5665001", "SCT", "Retina")
NO_UNITS = Code("1", "UCUM", "no units")
CONCLUSION = Code("121077", "DCM", "Conclusion")
COMMENT = Code("121106", "DCM", "Comment")
RECOMMENDATION = Code("121075", "DCM", "Recommendation")
ARTIFICIAL_INTELLIGENCE = Code("123110", "DCM", "Artificial Intelligence")
SOURCE_IMAGE = Code("121322", "DCM", "Source image for image processing operation")
DEVICE = Code("121007", "DCM", "Device")

EYES = {Eye.RIGHT: Code("24028007", "SCT", "Right"), Eye.LEFT: Code("7771000", "SCT", "Left")}
ANSWERS = {True: Code("373066001", "SCT", "Yes"), False: Code("373067005", "SCT", "No")}

SCREENING = _private("SCREENING", "Automatic screening of a fundus photograph")
NOTICE = _private("NOTICE", "Correction or withdrawal of a screening result")
WITHDRAWN = _private("WITHDRAWN", "Withdrawn")
MCDR = _private("MCDR", "Mean cup-to-disc ratio")
VCDR = _private("VCDR", "Vertical cup-to-disc ratio")
ISNT_SCORE = _private("ISNT", "ISNT score")
GLAUCOMA = _private("GLAUCOMA", "Glaucoma assessment")
GLAUCOMA_PROBABILITY = _private("P_GLAUCOMA", "Probability of glaucoma")
CONFIDENCE_REGION = _private("CONFIDENCE", "Confidence region")
RETINAL_DISEASE = _private("RETINAL_DISEASE", "Signs of retinal disease")
RETINAL_DISEASE_PROBABILITY = _private("P_RETINAL", "Probability of retinal disease")

REGIONS = {
    Label.DISC: Code("81016008", "SCT", "Optic nerve head"),
    Label.CUP: _private("CUP", "Optic cup"),
    Label.RNFL_DEFECT: _private("RNFLD", "Retinal nerve fibre layer defect"),
    Label.PATCHES: _private("PATCHES", "Salient patches"),
    Label.LESION: Code("52988006", "SCT", "Lesion"),
}
RECOMMENDATIONS = {
    Recommendation.REFER: _private("REFER", "Refer"),
    Recommendation.REVIEW: _private("REVIEW", "Review"),
    Recommendation.ROUTINE: _private("ROUTINE", "Routine"),
    Recommendation.RETAKE: _private("RETAKE", "Retake"),
    Recommendation.NOT_ANALYSED: _private("NOT_ANALYSED", "Not analysed"),
}
DIAGNOSES = {
    Glaucoma.REFERABLE: _private("REFERABLE", "Referable"),
    Glaucoma.UNLIKELY: _private("UNLIKELY", "Unlikely"),
}
CONFIDENCE_REGIONS = {
    ConfidenceRegion.RELIABLE_GLAUCOMA: _private("RELIABLE_GLAUC", "Reliable glaucoma"),
    ConfidenceRegion.SUSPICIOUS: _private("SUSPICIOUS", "Suspicious"),
    ConfidenceRegion.RELIABLE_NORMAL: _private("RELIABLE_NORMAL", "Reliable normal"),
}


def category(label: Label) -> Code:
    return ANATOMY if label in (Label.DISC, Label.CUP) else ABNORMALITY
