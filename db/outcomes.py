"""From photographs to what a clinic acts on: the outcome of each eye and of the study."""

from collections.abc import Sequence
from dataclasses import dataclass

from db.states import Outcome
from pipeline.findings import EYE_NAMES, Eye, Findings, Recommendation

GRADABLE = (Recommendation.REFER, Recommendation.REVIEW, Recommendation.ROUTINE)


@dataclass(frozen=True)
class Evidence:
    """What one photograph says. One that is `review` and clears a part lacks nothing but the other part."""

    eye: Eye | None
    outcome: Outcome
    reason: str | None = None
    clears_disc: bool = False
    clears_macula: bool = False

    @property
    def clears_a_part(self) -> bool:
        return self.clears_disc or self.clears_macula


def outcome_of(recommendation: Recommendation) -> Outcome:
    return Outcome(recommendation) if recommendation in GRADABLE else Outcome.RETAKE


def is_partial(findings: Findings) -> bool:
    """Whether one assessment is clear, and the lack of the other is the reason's only clause."""
    one_missing = (findings.glaucoma is None) != (findings.retina is None)
    return findings.recommendation is Recommendation.REVIEW and one_missing and ";" not in (findings.reason or ";")


def most_urgent(evidence: Sequence[Evidence]) -> Evidence:
    return min(evidence, key=lambda each: each.outcome.urgency)


def judge_eye(evidence: Sequence[Evidence], eye: Eye | None) -> Evidence | None:
    """The most urgent finding; else `routine` once disc and macula are cleared. None if it has no photograph."""
    own = [each for each in evidence if each.eye is eye]
    findings = [each for each in own if each.outcome.urgency < Outcome.RETAKE.urgency and not each.clears_a_part]
    if findings:
        return most_urgent(findings)
    if any(each.clears_disc for each in own) and any(each.clears_macula for each in own):
        return Evidence(eye, Outcome.ROUTINE)
    return most_urgent(own) if own else None


def judge_study(evidence: Sequence[Evidence], unscreened: bool = False) -> tuple[Outcome, str | None]:
    """The more urgent eye's outcome, and why. `unscreened` says that a photograph still awaits its analysis."""
    eyes = {eye: judge_eye(evidence, eye) for eye in Eye}
    parts = [judged or Evidence(eye, Outcome.INCOMPLETE, "No photograph.") for eye, judged in eyes.items()]
    # An ungradable photograph of an unknown eye may have been meant for the missing one.
    unsided = judge_eye(evidence, None)
    if unsided and (unsided.outcome is not Outcome.RETAKE or None in eyes.values()):
        parts.append(unsided)
    worst = most_urgent(parts)
    if unscreened and worst.outcome.urgency >= Outcome.INCOMPLETE.urgency:
        return Outcome.INCOMPLETE, "A photograph has not been screened yet."
    reasons = (
        f"{EYE_NAMES[part.eye]}: {part.reason}" for part in parts if part.outcome is worst.outcome and part.reason
    )
    return worst.outcome, " ".join(reasons) or None
