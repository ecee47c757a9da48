import pytest

from collection.card_lists import MAX_QUANTITY, card_number, read_card_list
from common.refusals import BadInput

NUMBERS = {f"{number:03}" for number in range(1, 90)}


def read(text):
    return read_card_list(text.encode(), NUMBERS)


def refusal_of(text):
    with pytest.raises(BadInput) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize("text", ["12", "012", "#12", "# 012", "012/089", "12 / 89", "12.0", "'012", " 12 "])
def test_spellings_of_a_card_number(text):
    assert card_number(text) == "012"


@pytest.mark.parametrize("text", ["", "#", "12a", "12.5", "-12", "1200", "1.000", "²", "1 2", "1/12/2024"])
def test_text_that_is_no_card_number(text):
    assert card_number(text) is None


@pytest.mark.parametrize("number", ["Number", "No.", "#", "Card Number", "collector_number", "Collector #"])
@pytest.mark.parametrize("quantity", ["Quantity", "QTY", "Count", "Total Quantity", "Copies", "Owned"])
def test_header_spellings(number, quantity):
    assert read(f"{quantity},Tradelist Count,Product ID,ID #,{number}\n2,5,33,34,12") == {"012": 2}


def test_rows_are_added_up_and_zero_is_kept():
    assert read("number,quantity\n12,2\n7,0\n#012,3") == {"012": 5, "007": 0}


def test_no_quantity_column_means_one_each():
    assert read("Number,Trade Quantity,Foil\n12,4,foil\n12,4,normal\n7,0,") == {"012": 2, "007": 1}


@pytest.mark.parametrize("heading", ["Quantiy", "Qty in binder", "Counts"])
def test_a_misspelt_quantity_is_not_taken_for_one_each(heading):
    assert refusal_of(f"number,{heading}\n12,3").code == "unclear_column"


@pytest.mark.parametrize("text", ["012,2\n7,1", "12;2\n007;1", "12\n7\n12"])
def test_a_list_with_no_header(text):
    assert read(text) == {"012": 2, "007": 1}


@pytest.mark.parametrize("text", ["2,012\n1,007", "12,Fern\n7,Ivy", "12,2,3", "Product ID,Quantity\n12,2"])
def test_columns_are_not_guessed(text):
    assert refusal_of(text).code == "missing_column"


def test_every_bad_line_is_listed():
    refusal = refusal_of(f"number,quantity\n12a,1\n90,1\n1,\n2,-1\n3,1.5\n,²\n4,{MAX_QUANTITY}\n4,1\n5,1")
    assert [(error["line"], error["code"]) for error in refusal.errors] == [
        (2, "bad_number"),
        (3, "unknown_card"),
        (4, "bad_quantity"),
        (5, "bad_quantity"),
        (6, "bad_quantity"),
        (7, "bad_number"),
        (7, "bad_quantity"),
        (9, "quantity_too_large"),
    ]
    assert refusal.message == (
        "Line 2: A card number looks like 012 or 12, but this is '12a'. 6 more lines have problems."
    )


def test_a_list_with_no_cards_is_refused():
    assert refusal_of("number,quantity\n,\n").code == "no_cards"
