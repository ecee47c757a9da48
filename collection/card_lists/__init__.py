"""Reading and writing the lists of cards that collectors keep. Nothing here touches the database."""

from collection.card_lists.entries import CardList
from collection.card_lists.names import Names, cards_matching
from collection.card_lists.numbers import MAX_QUANTITY, card_number
from collection.card_lists.reading import read_card_list
from collection.card_lists.writing import write_card_list

__all__ = ["MAX_QUANTITY", "CardList", "Names", "card_number", "cards_matching", "read_card_list", "write_card_list"]
