from contextlib import suppress
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.dates import first_day, last_day


@given(day=st.dates(date(1900, 1, 1), date(2199, 12, 31)))
def test_a_day_reads_the_same_in_every_unambiguous_form(day):
    for form in "%Y-%m-%d", " %Y%m%d ", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %B %Y", "%d-%b-%Y", "%B %d, %Y":
        assert first_day(f"{day:{form}}") == last_day(f"{day:{form}}") == day
    for form in "%d/%m/%Y", "%m/%d/%Y":
        with suppress(ValueError):
            assert first_day(f"{day:{form}}") == day


@pytest.mark.parametrize("typed", ["2024-02", "February 2024", "feb 2024", "2/2024"])
def test_a_month_runs_from_its_first_day_to_its_last(typed):
    assert (first_day(typed), last_day(typed)) == (date(2024, 2, 1), date(2024, 2, 29))


def test_other_forms():
    assert (first_day("2025"), last_day("2025")) == (date(2025, 1, 1), date(2025, 12, 31))
    assert first_day("31/03/2025") == first_day("3/31/2025") == date(2025, 3, 31)
    assert date.today() - first_day("Yesterday") in (timedelta(1), timedelta(0))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("01/02/2025", "may be 2025-01-02 or 2025-02-01"),
        *((t, "no day") for t in ("2025-02-30", "1.2.25", "March", "")),
    ],
)
def test_what_is_not_understood_is_never_guessed(typed, cause):
    with pytest.raises(ValueError, match=cause):
        first_day(typed)
