"""Days, months and years as people type them. A date that can be read in two ways is refused."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta

_DAYS_AGO = {"today": 0, "yesterday": 1}
_SLASHED = ("%d %m %Y", "%m %d %Y")
_DAYS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_MONTHS = ("%Y %m", "%m %Y", "%B %Y", "%b %Y")


def first_day(text: str) -> date:
    return _period(text)[0]


def last_day(text: str) -> date:
    return _period(text)[1]


def _period(text: str) -> tuple[date, date]:
    typed = text.strip().lower()
    words = " ".join(re.split(r"[\s,./-]+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", typed)))
    if typed in _DAYS_AGO:
        days = [date.today() - timedelta(_DAYS_AGO[typed])]
    else:
        # Those who write a date with dots put the day first.
        days = _readings(words, *_DAYS, *(_SLASHED[:1] if "." in typed else _SLASHED))
    if len(days) > 1:
        raise ValueError(f"{text!r} may be {days[0]} or {days[1]}. Give the one you mean, with the year first.")
    if days:
        return days[0], days[0]
    for month in _readings(words, *_MONTHS):
        return month, month.replace(day=monthrange(month.year, month.month)[1])
    for year in _readings(words, "%Y"):
        return year, year.replace(month=12, day=31)
    raise ValueError(f"{text!r} is no day, month or year of the calendar. Write 2026-03-31, March 2026 or 2026.")


def _readings(words: str, *forms: str) -> list[date]:
    found = set()
    for form in forms:
        with suppress(ValueError):
            found.add(datetime.strptime(words, form).date())
    return sorted(found)
