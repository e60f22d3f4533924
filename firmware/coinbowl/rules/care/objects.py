"""The twenty objects, in the order of the d20."""

from typing import Literal, NamedTuple

from coinbowl.rules.load.packs import WHOLE

Object = Literal[
    "flask", "blanket", "saltstone", "treacle", "infusion", "cigars", "flacon", "nighmilk", "mirror",
    "ballad", "pins", "game", "hagslime", "peepers", "pouch", "words", "spit", "music_box",
    "voidfold", "comb",
]  # fmt: skip
# Who else a use needs: nobody, one other, anyone (the user by default), or any number.
Company = Literal["none", "other", "anyone", "several"]


class About(NamedTuple):
    name: str
    description: str
    effect: str
    ways: dict[str, str]  # each way to use it, with the words on its button
    uses: int | None = None
    sixths: int = WHOLE
    memory: bool = False  # it takes a Memory slot, and no room in the pack
    company: Company = "none"
    takes_time: bool = False


OBJECTS: dict[Object, About] = {
    "flask": About(
        "Flask of Yesterwater",
        "Dented pewter, always cold. What is in it tastes of the day before the thing happened.",
        "One gulp empties a chosen Memory slot, and two a random one. Three empty 1d6, and a failed "
        "Presence test destroys a slot.",
        {"one": "One gulp", "two": "Two gulps", "three": "Three gulps"},
        uses=3,
    ),
    "blanket": About(
        "Asturan Wool Blanket",
        "Undyed and much darned. It is as warm as if someone had just got up from under it.",
        "A watch asleep in it gives +1 Threshold until the day ends.",
        {"sleep": "Sleep a watch in it"},
        takes_time=True,
    ),
    "saltstone": About(
        "Saltstone",
        "A grey pebble that gives any pot of water a fair memory of soup.",
        "Boiled for half a watch, it is a day’s food.",
        {"boil": "Boil it"},
        takes_time=True,
        uses=20,
        sixths=WHOLE // 2,
    ),
    "treacle": About(
        "Pot of Treacle",
        "Black, slow, and so sweet that supper afterwards seems hardly worth chewing.",
        "−1 stress. Food at rests and feasts does half its good.",
        {"eat": "Eat a spoonful"},
        uses=10,
    ),
    "infusion": About(
        "Ictian Infusion",
        "A twist of blue leaves. Through its steam, an untruth hangs in the air like breath in frost.",
        "−1d2 stress, and lies told nearby can be seen. On 1–3 of 1d6, that night’s rest does no good.",
        {"drink": "Drink it"},
        uses=1,
    ),
    "cigars": About(
        "Box of Besutu Cigars",
        "Cedar outside, tar within. The lid shows a smiling man who cannot have smoked one.",
        "−1 stress. A failed Vitality test costs 1d3 HP.",
        {"smoke": "Smoke one"},
        uses=6,
    ),
    "flacon": About(
        "Pergamum Essence Flacon",
        "One dab behind the ear, and strangers feel sure that they owe you a favour.",
        "For half a watch, or until a failed Presence test: +4 to reactions of humans, and a Presence test "
        "makes a suggestion an order.",
        {"wear": "Dab it on"},
    ),
    "nighmilk": About(
        "Nighmilk Drops",
        "A pearly bead for each eye. The pupils open until there is no colour left around them.",
        "For half a watch, creatures show in any darkness short of total. Sudden light stuns for a round "
        "unless a Vitality test passes.",
        {"drip": "Drip them in"},
    ),
    "mirror": About(
        "Silverine Mirror",
        "It has never shown a face. Even down a mine, there is the moon, in tonight’s phase.",
        "It reflects the moon alone. Direct sun destroys it, with a blinding flash.",
        {"look": "Look into it", "sun": "Let the sun strike it"},
    ),
    "ballad": About(
        "Ballad of Amorus & Castella",
        "Ninety verses about two people who keep just missing each other. Everyone hopes anyway.",
        "It takes an hour. The singer tests Presence and each listener Knowledge. One pass: −2 stress for "
        "that listener. Both: also +4 against charm for a watch.",
        {"sing": "Sing it"},
        takes_time=True,
        memory=True,
        company="several",
    ),
    "pins": About(
        "Death Pins",
        "Coffin nails, ground fine and worn through the skin. It is hard to dread what is already here.",
        "Each pin worn gives +1 against fear, +1 damage dealt and +1 damage taken. Pulling one costs 1 HP.",
        {"wear": "Push one in"},
    ),
    "game": About(
        "Hunters & Preys",
        "A cloth board and a bag of knucklebones. No two villages agree on how the hare moves.",
        "Two players test Intuition. The winner loses 1d2 stress and the loser gains 1; a draw is −1 each. "
        "A 1 is −2 and a watch of advantage on Intuition. A 20 is +2.",
        {"play": "Play a game"},
        company="other",
    ),
    "hagslime": About(
        "Bottle of Hagslime",
        "Clear, cold, and keen to leave the bottle. Nobody who has worn it has been hugged since.",
        "For half a watch: +4 against grapples, fits through a head-sized hole, and drops an item in use on "
        "1–3 of 1d6.",
        {"smear": "Smear it on"},
        uses=3,
    ),
    "peepers": About(
        "Joy Peepers",
        "A string of tiny glowing eyes that crinkle, delighted, at whoever lies below.",
        "A dim light. Sleep beneath them has no dreams.",
        {"hang": "Hang them up"},
    ),
    "pouch": About(
        "Pungent Pouch",
        "Triple-stitched and waxed, and still carried at the back of the line.",
        "It wakes a sleeper at once, and allows a Presence test to end a stun or a charm.",
        {"wake": "Wake a sleeper", "stun": "End a stun", "charm": "End a charm"},
        company="anyone",
    ),
    "words": About(
        "Soothing Words",
        "Nothing clever. Only what somebody once said to you, in the voice they said it in.",
        "Test Presence: −1 stress for the other, and on a pass for both. Or give an agitated creature a "
        "Presence test to calm down. Once a day for each creature.",
        {"comfort": "Comfort them", "calm": "Calm a creature"},
        memory=True,
        company="other",
    ),
    "spit": About(
        "Witch Spit",
        "Sold in a walnut shell. It is exactly what the label says, and it works.",
        "−1 Severity to a burn less than an hour old.",
        {"dab": "Dab it on a burn"},
        uses=3,
        company="anyone",
    ),
    "music_box": About(
        "Faulty Music Box",
        "A lullaby with three teeth missing. Some nights the gaps fall in the kindest places.",
        "It plays for 1d6 minutes. Flip a coin. Heads: −1 stress. Tails: +1 stress and tears, unless a "
        "Presence test passes.",
        {"wind": "Wind it up"},
    ),
    "voidfold": About(
        "Voidfold",
        "A strip of cloth so dark that the eyes, finding nothing to do, at last lie down.",
        "Worn for a watch: −1 Severity to each injury of sight.",
        {"wear": "Put it on"},
        sixths=WHOLE // 3,
    ),
    "comb": About(
        "Koyaanis Comb",
        "Yellowed horn. It takes out burrs, knots, and the look of having slept in a ditch.",
        "An hour’s grooming: −1 stress, and +1 Presence in civilised places until the day ends.",
        {"groom": "Groom for an hour"},
        takes_time=True,
    ),
}
