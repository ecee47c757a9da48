from datetime import date

import pytest
from django.forms import ValidationError

from plantleague.web.forms.typed_dates import read_dates, write_dates

OPENING = date(2027, 3, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", ""),
        ("2 April", "2 Apr 2027"),
        ("Friday, the 2nd of April", "2 Apr 2027"),
        ("April 2, 2028", "2 Apr 2028"),
        ("2027-04-02, 2027-05-03", "2 Apr 2027, 3 May 2027"),
        ("2027-12-30 - 2028-01-02", "30 Dec 2027 to 2 Jan 2028"),
        ("2027-04-02..2027-04-05", "2 Apr 2027 to 5 Apr 2027"),
        ("24-31 Dec", "24 Dec 2027 to 31 Dec 2027"),
        ("Dec 24\N{EN DASH}31", "24 Dec 2027 to 31 Dec 2027"),
        ("24 Dec to 2 Jan", "24 Dec 2027 to 2 Jan 2028"),
        ("24 Dec until 2 Jan 2029", "24 Dec 2028 to 2 Jan 2029"),
        ("24, 25 and 27 Dec; 1 Jan", "24 Dec 2027 to 25 Dec 2027, 27 Dec 2027, 1 Jan 2028"),
        ("April 2, 9; May 3, 10", "2 Apr 2027, 9 Apr 2027, 3 May 2027, 10 May 2027"),
        ("27 Feb - 2 Mar", "27 Feb 2027 to 2 Mar 2027"),
        ("28/3, 3/29/27, 30.3.2027, 4/4", "28 Mar 2027 to 30 Mar 2027, 4 Apr 2027"),
        ("29 Feb", "29 Feb 2028"),
    ],
)
def test_dates_are_read_as_people_type_them_and_read_back(typed, meant):
    days = read_dates(typed, after=OPENING)
    assert write_dates(days) == meant
    assert read_dates(meant, after=date(2030, 1, 1)) == days


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Easter", '"easter" is not a date'),
        ("April", "is not a date"),
        ("12", "is not a date"),
        ("2 April -", "is not a date"),
        ("9" * 400, "is not a date"),
        ("2/4", "can be read two ways"),
        ("30-31 April", "is not a date"),
        ("29-31 Feb 2027", "is not a date"),
        ("31-2 Apr", "no such day"),
        ("9-2 April", "ends before it begins"),
        ("1 Jan 2027 to 1 Jan 2099", "more than 366 days"),
    ],
)
def test_what_cannot_be_read_is_named(typed, said):
    with pytest.raises(ValidationError, match=said):
        read_dates(typed, after=OPENING)
