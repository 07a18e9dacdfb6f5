"""The templates, and how values are written in them. Everything is escaped."""

from datetime import date, datetime
from functools import partial
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from db.states import DeliveryState, Outcome, ReviewState
from db.trail import Action
from pipeline.findings import ConfidenceRegion, Eye, Recommendation
from pipeline.report import wording
from worker.web import charts
from worker.web.access import COOKIE, csrf_token

NOTHING = "–"
# No page calls an eye normal: a screening result does not say that.
_LABELS: dict[str, str] = {
    ConfidenceRegion.RELIABLE_NORMAL: "Reliable, glaucoma unlikely",
    ConfidenceRegion.RELIABLE_GLAUCOMA: "Reliable, glaucoma",
    Eye.RIGHT: "Right",
    Eye.LEFT: "Left",
}


def render(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    common = {
        "page": template,
        "user": getattr(request.state, "user", None),
        "csrf": csrf_token(request.cookies.get(COOKIE, "")),
        "asked": request.query_params,
        "query_with": partial(_query_with, request),
    }
    return HTMLResponse(_templates.get_template(f"{template}.html").render(common | values), status)


def _query_with(request: Request, **changes: object) -> str:
    """The page's own query string, changed. None removes a parameter."""
    merged = {**request.query_params, **changes}
    return "?" + urlencode({name: value for name, value in merged.items() if value not in (None, "")})


def _label(value: str | bool | None) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return _LABELS.get(value, value.replace("_", " ").capitalize()) if value else NOTHING


def _number(value: float | None, form: str = ".2f") -> str:
    return NOTHING if value is None else format(value, form).replace("-", "−")


def _moment(value: datetime | None) -> str:
    return f"{value.astimezone():%Y-%m-%d %H:%M:%S %Z}" if value else NOTHING


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return NOTHING
    size, unit = next(
        (unit for unit in ((86400, "days"), (3600, "h"), (60, "min")) if seconds >= 2 * unit[0]), (1, "s")
    )
    return f"{seconds / size:.1f} {unit}"


def _detail(value: object) -> str:
    """A value from the audit trail."""
    if isinstance(value, dict):
        return ", ".join(f"{name} {_detail(each)}" for name, each in value.items() if each is not None)
    if isinstance(value, list):
        return "; ".join(map(_detail, value))
    return _number(value, ".4g") if isinstance(value, float) else _LABELS.get(str(value), str(value))


def _person(name: str) -> str:
    """DICOM's Family^Given^Middle as "Family, Given Middle"."""
    family, *others = name.split("^")
    return ", ".join(filter(None, [family, " ".join(filter(None, others))])) or "No name"


_templates = Environment(
    loader=PackageLoader("worker.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.filters.update(label=_label, number=_number, moment=_moment, duration=_duration)
_templates.filters.update(detail=_detail, person=_person)
_templates.globals.update(wording=wording, charts=charts, date=date, enumerate=enumerate)
_templates.globals.update(
    {
        kind.__name__: kind
        for kind in (Action, ConfidenceRegion, DeliveryState, Eye, Outcome, Recommendation, ReviewState)
    }
)
