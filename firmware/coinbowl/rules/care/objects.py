"""The twenty objects, in the order of the d20. They belong to Gaúl, their author's world."""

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
    """What an Object of Care is, and how it may be used."""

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
        "Water that smells of nothing and tastes of nothing. What it washes away leaves no trace either.",
        "One gulp empties a chosen Memory slot, and two a random one. Three empty 1d6, and a failed "
        "Presence test destroys a slot.",
        {"one": "One gulp", "two": "Two gulps", "three": "Three gulps"},
        uses=3,
    ),
    "blanket": About(
        "Asturan Wool Blanket",
        "Wonderfully soft, and as warm on a glacier as beside a hearth.",
        "A watch asleep in it gives +1 Threshold until the day ends.",
        {"sleep": "Sleep a watch in it"},
        takes_time=True,
    ),
    "saltstone": About(
        "Saltstone",
        "A rough, fist-sized lump of minerals, taken from the gizzard of an acrodonta.",
        "Boiled for half a watch, it is a day’s food.",
        {"boil": "Boil it"},
        takes_time=True,
        uses=20,
        sixths=WHOLE // 2,
    ),
    "treacle": About(
        "Pot of Treacle",
        "Thick, and so much too sweet that supper afterwards seems hardly worth chewing.",
        "−1 stress. Food at rests and feasts does half its good.",
        {"eat": "Eat a spoonful"},
        uses=10,
    ),
    "infusion": About(
        "Ictian Infusion",
        "Water turned black with the ground shell of a solifuge. Whoever drinks it sees a lie as black "
        "flies.",
        "−1d2 stress, and lies told nearby can be seen. On 1–3 of 1d6, that night’s rest does no good.",
        {"drink": "Drink it"},
        uses=1,
    ),
    "cigars": About(
        "Box of Besutu Cigars",
        "They smell strong, taste of coffee, and give off black smoke.",
        "−1 stress. A failed Vitality test costs 1d3 HP.",
        {"smoke": "Smoke one"},
        uses=6,
    ),
    "flacon": About(
        "Pergamum Essence Flacon",
        "A golden liquid. Wherever it is dabbed, the skin glitters.",
        "For half a watch, or until a failed Presence test: +4 to reactions of humans, and a Presence test "
        "makes a suggestion an order.",
        {"wear": "Dab it on"},
    ),
    "nighmilk": About(
        "Nighmilk Drops",
        "Made from the lilium noctis of Ictia’s Lunar Fields. The eyes go white, and see creatures outlined "
        "in silver.",
        "For half a watch, creatures show in any darkness short of total. Sudden light stuns for a round "
        "unless a Vitality test passes.",
        {"drip": "Drip them in"},
    ),
    "mirror": About(
        "Silverine Mirror",
        "A shard of argentum, wrapped in silk. The maze-runners of Ictia find their way by it.",
        "It reflects the moon alone. Direct sun destroys it, with a blinding flash.",
        {"look": "Look into it", "sun": "Let the sun strike it"},
    ),
    "ballad": About(
        "Ballad of Amorus & Castella",
        "It tells how the Iudex Amorus fell, and how Castella, the serf whom he loved, rose to lead a "
        "revolution.",
        "It takes an hour. The singer tests Presence and each listener Knowledge. One pass: −2 stress for "
        "that listener. Both: also +4 against charm for a watch.",
        {"sing": "Sing it"},
        takes_time=True,
        memory=True,
        company="several",
    ),
    "pins": About(
        "Death Pins",
        "The spines of young mesechin hoglets, worn in the skin.",
        "Each pin worn gives +1 against fear, +1 damage dealt and +1 damage taken. Pulling one costs 1 HP.",
        {"wear": "Push one in"},
    ),
    "game": About(
        "Hunters & Preys",
        "The game of the Trailblazers. With no board to hand, pebbles on the ground will do.",
        "Two players test Intuition. The winner loses 1d2 stress and the loser gains 1; a draw is −1 each. "
        "A 1 is −2 and a watch of advantage on Intuition. A 20 is +2.",
        {"play": "Play a game"},
        company="other",
    ),
    "hagslime": About(
        "Bottle of Hagslime",
        "A sticky slime to smear on. In time it dries, and falls away.",
        "For half a watch: +4 against grapples, fits through a head-sized hole, and drops an item in use on "
        "1–3 of 1d6.",
        {"smear": "Smear it on"},
        uses=3,
    ),
    "peepers": About(
        "Joy Peepers",
        "A pair of chamaeran eyes that have turned to crystal.",
        "A dim light. Sleep beneath them has no dreams.",
        {"hang": "Hang them up"},
    ),
    "pouch": About(
        "Pungent Pouch",
        "Egresian petals and halys husks, in a bag of sackcloth. One sniff is plenty.",
        "It wakes a sleeper at once, and allows a Presence test to end a stun or a charm.",
        {"wake": "Wake a sleeper", "stun": "End a stun", "charm": "End a charm"},
        company="anyone",
    ),
    "words": About(
        "Soothing Words",
        "A few calming words, learnt by heart.",
        "Test Presence: −1 stress for the other, and on a pass for both. Or give an agitated creature a "
        "Presence test to calm down. Once a day for each creature.",
        {"comfort": "Comfort them", "calm": "Calm a creature"},
        memory=True,
        company="other",
    ),
    "spit": About(
        "Witch Spit",
        "A clay bottle of mud, cool on the skin, with a reek of rot.",
        "−1 Severity to a burn less than an hour old.",
        {"dab": "Dab it on a burn"},
        uses=3,
        company="anyone",
    ),
    "music_box": About(
        "Faulty Music Box",
        "It is worn with age, and the rose on its lid has faded. The tune is a sad one.",
        "It plays for 1d6 minutes. Flip a coin. Heads: −1 stress. Tails: +1 stress and tears, unless a "
        "Presence test passes.",
        {"wind": "Wind it up"},
    ),
    "voidfold": About(
        "Voidfold",
        "An utterly black blindfold, such as inquisitors wear while they train.",
        "Worn for a watch: −1 Severity to each injury of sight.",
        {"wear": "Put it on"},
        sixths=WHOLE // 3,
    ),
    "comb": About(
        "Koyaanis Comb",
        "Ossein from the caverns of Koyaanis, carved with flowers. It becomes whichever grooming tool is "
        "wanted.",
        "An hour’s grooming: −1 stress, and +1 Presence in civilised places until the day ends.",
        {"groom": "Groom for an hour"},
        takes_time=True,
    ),
}
