"""An edition in the First Edition's shape, for trying things out.

No list of the printed cards is known, so everything here is invented except Grow Light's +15 to light.
"""

from engine.plantalea.edition import FIRST_EDITION_KINDS, Card, Category, Edition

# Number, name, light, water, humidity, rarity, care.
_PLANTS = (
    ("001", "Golden Barrel Cactus", 71, 28, 24, 21, 92),
    ("002", "Snake Plant", 74, 15, 32, 14, 72),
    ("003", "Spider Plant", 82, 58, 55, 24, 55),
    ("004", "Peace Lily", 39, 66, 86, 34, 22),
    ("005", "Devil's Ivy", 67, 32, 48, 42, 51),
    ("006", "ZZ Plant", 95, 5, 22, 51, 80),
    ("007", "Rubber Plant", 33, 36, 60, 10, 72),
    ("008", "Fiddle-Leaf Fig", 53, 49, 55, 5, 50),
    ("009", "Aloe Vera", 67, 8, 21, 49, 77),
    ("010", "Jade Plant", 71, 8, 15, 55, 70),
    ("011", "Boston Fern", 58, 84, 87, 15, 47),
    ("012", "Monstera", 74, 75, 53, 16, 77),
    ("013", "Chinese Money Plant", 62, 63, 59, 47, 90),
    ("014", "Parlour Palm", 58, 53, 69, 23, 75),
    ("015", "Areca Palm", 70, 45, 69, 24, 74),
    ("016", "Kentia Palm", 85, 64, 75, 56, 81),
    ("017", "Heartleaf Philodendron", 43, 72, 70, 43, 90),
    ("018", "Prayer Plant", 40, 89, 76, 56, 22),
    ("019", "Rattlesnake Plant", 50, 81, 89, 28, 27),
    ("020", "Peacock Plant", 53, 64, 82, 62, 20),
    ("021", "Cast Iron Plant", 47, 51, 71, 60, 79),
    ("022", "Dragon Tree", 46, 36, 69, 32, 86),
    ("023", "Corn Plant", 40, 59, 72, 33, 88),
    ("024", "Lucky Bamboo", 72, 73, 37, 59, 82),
    ("025", "Weeping Fig", 74, 40, 49, 54, 61),
    ("026", "Umbrella Tree", 88, 61, 34, 61, 75),
    ("027", "Croton", 31, 60, 47, 61, 58),
    ("028", "Chinese Evergreen", 52, 73, 55, 45, 45),
    ("029", "Dumb Cane", 75, 48, 73, 31, 49),
    ("030", "Arrowhead Plant", 28, 68, 40, 51, 74),
    ("031", "English Ivy", 60, 56, 37, 13, 47),
    ("032", "String of Pearls", 75, 12, 30, 43, 98),
    ("033", "String of Hearts", 29, 71, 61, 20, 58),
    ("034", "Burro's Tail", 79, 8, 23, 42, 94),
    ("035", "Zebra Haworthia", 69, 5, 27, 22, 70),
    ("036", "Mexican Snowball", 86, 16, 18, 32, 79),
    ("037", "Christmas Cactus", 96, 18, 9, 32, 79),
    ("038", "Bunny Ear Cactus", 68, 25, 15, 38, 97),
    ("039", "Ponytail Palm", 72, 17, 20, 37, 84),
    ("040", "Yucca", 76, 10, 22, 54, 75),
    ("041", "Bird of Paradise", 36, 72, 50, 16, 94),
    ("042", "Flamingo Flower", 60, 58, 48, 31, 42),
    ("043", "Moth Orchid", 55, 81, 90, 59, 33),
    ("044", "African Violet", 36, 53, 60, 30, 56),
    ("045", "Polka Dot Begonia", 82, 36, 51, 59, 55),
    ("046", "Rex Begonia", 55, 35, 71, 49, 67),
    ("047", "Nerve Plant", 38, 93, 85, 52, 15),
    ("048", "Watermelon Peperomia", 41, 59, 46, 11, 53),
    ("049", "Baby Rubber Plant", 52, 72, 62, 57, 86),
    ("050", "Inch Plant", 41, 72, 66, 49, 57),
    ("051", "Wax Plant", 62, 44, 43, 60, 77),
    ("052", "Maidenhair Fern", 59, 73, 74, 43, 35),
    ("053", "Bird's Nest Fern", 25, 96, 83, 44, 23),
    ("054", "Staghorn Fern", 35, 72, 76, 31, 28),
    ("055", "Asparagus Fern", 58, 85, 92, 17, 36),
    ("056", "Air Plant", 41, 43, 37, 45, 92),
    ("057", "Venus Flytrap", 38, 88, 68, 22, 47),
    ("058", "Purple Shamrock", 66, 62, 77, 48, 75),
    ("059", "Coleus", 53, 47, 47, 18, 84),
    ("060", "Elephant Ear", 62, 72, 56, 48, 48),
    ("071", "Pink Princess Philodendron", 60, 62, 44, 82, 43),
    ("072", "Thai Constellation Monstera", 53, 69, 51, 90, 34),
    ("073", "Dragon Scale Alocasia", 58, 88, 72, 91, 47),
    ("074", "Black Velvet Alocasia", 29, 96, 79, 79, 40),
    ("075", "Queen Anthurium", 19, 64, 86, 91, 18),
    ("076", "Crystal Anthurium", 23, 86, 96, 63, 20),
    ("077", "White Fusion Calathea", 55, 64, 84, 81, 52),
    ("078", "Philodendron Gloriosum", 53, 43, 70, 75, 33),
    ("079", "Jewel Orchid", 38, 85, 75, 68, 33),
    ("080", "Hindu Rope Hoya", 50, 78, 48, 83, 32),
    ("081", "Tropical Pitcher Plant", 54, 83, 97, 63, 37),
    ("082", "Living Stones", 86, 26, 28, 71, 31),
    ("083", "Whale Fin Snake Plant", 92, 5, 16, 73, 33),
    ("084", "String of Turtles", 31, 61, 51, 63, 18),
    ("085", "Black Bat Flower", 40, 66, 87, 84, 15),
    ("086", "Peacock Begonia", 29, 84, 78, 82, 51),
    ("087", "Philodendron Spiritus Sancti", 53, 58, 47, 97, 13),
    ("088", "Monstera Obliqua", 18, 73, 82, 98, 5),
    ("089", "Ghost Orchid", 27, 73, 85, 99, 11),
)

_ACTIONS: tuple[tuple[str, str, int, tuple[Category, ...]], ...] = (
    ("061", "Spider Mites", -15, ("humidity",)),
    ("062", "Fungus Gnats", -10, ("water", "care")),
    ("063", "Mealybugs", -15, ("care",)),
    ("064", "Aphids", -5, ("light", "water", "humidity", "care")),
    ("065", "Thrips", -10, ("light", "water")),
    ("066", "Grow Light", 15, ("light",)),
    ("067", "Watering Can", 15, ("water",)),
    ("068", "Humidifier", 15, ("humidity",)),
    ("069", "Plant Food", 15, ("care",)),
    ("070", "Terrarium", 10, ("water", "humidity")),
)


def _cards() -> dict[str, Card]:
    cards = {}
    for number, name, light, water, humidity, rarity, care in _PLANTS:
        kind = FIRST_EDITION_KINDS[number]
        cards[number] = Card(
            number=number,
            name=name,
            kind=kind,
            light=light,
            water=water,
            humidity=humidity,
            rarity=rarity,
            care=care,
        )
    for number, name, effect, covers in _ACTIONS:
        kind = FIRST_EDITION_KINDS[number]
        cards[number] = Card(number=number, name=name, kind=kind, effect=effect, covers=covers)
    return dict(sorted(cards.items()))


SAMPLE = Edition(slug="sample", title="Sample edition (invented)", cards=_cards(), invented=True)
