"""A campaign in mid-evening with every system in use, for checks and pictures of the screens."""

from coinbowl_vision.virtual.dish import DEMO_COIN, VirtualDish
from tests.sitting import EVERY_SYSTEM


def stage(table):
    do = table.do
    VirtualDish(1).teach(table.service.purse)
    do("rename_campaign", campaign="Our campaign", name="The Long Winter")
    do("set_time", now="2026-03-06T20:00:00+00:00")
    do("set_house_rules", rules=EVERY_SYSTEM)
    for name, arrows in [("Wren", 14), ("Bram", 20)]:
        do("add_character", name=name, arrows=arrows)
    table.sheet(
        "Wren", hunt_as="nature", intuition=12, hunters_mark=True, bow_bonus=2, dexterity=14, stress=4
    )
    table.sheet("Bram", hunt_as="tendency", scout=True, stress=2)
    for name, faces in [("Wren", "HTHH"), ("Bram", "THTTH"), ("Wren", "TH")]:
        table.shoot(faces, character=name)
        do("search")
    do("note", text="The wolves had been driven down from the fells by something bigger.")
    _pack(table)
    _kids(table)
    do("mark_beast", character="Wren", beast="Grey wolves")
    do("form_party", leader="Wren", others=["Bram"], region="The Tanglewood")
    do("hunt", {"hunt": [2, 5, 2, 6, 4]})
    table.answer(dice={"creature": [2, 8]})
    for thing in ("treacle", "flacon", "words"):
        do("find_object", character="Wren", object=thing)
    do("use_object", character="Wren", object="flacon")
    do("add_injury", character="Bram", name="Scalded hand", kind="burn", severity=2)
    table.dice.usual |= {"encounter": 4, "hot_spot": 1, "wander": 1, "wander_direction": 1}
    do("begin_stalk", {"track": 5, "direction": 1, "stride": 3})
    do("stalk_on", {"track": 7, "direction": 2, "stride": 2})


def _pack(table):
    things = [("Bedroll", "large"), ("Longbow", "large"), ("Rope", "medium"), ("Lantern", "small")]
    for name, size in [*things, ("Cook pot", "medium"), ("Letter", "ephemera")]:
        table.do("take_item", carrier="Wren", name=name, size=size)
    table.do("take_item", carrier="Bram", name="Mail", size="5")
    table.do("take_item", carrier="Bram", name="Torch", count=4)


def _kids(table):
    table.do("roll_kid", name="Tom")
    for name in ("Marbles", "Bent spoon"):
        table.do("take_gear", character="Tom", name=name)
    table.do("add_enemy", name="The Scarecrow", hd=3, weakness="Afraid of crows")


def shoot(table):
    """A combat under way, whose last coin the camera saw."""
    table.shoot("HT", character="Bram")
    for face in "THH":
        table.do("shoot", character="Wren")
        table.wait(2)
        table.land(face, kind=DEMO_COIN)


def sight(table):
    table.do("stalk_on", {"track": 8, "distance": 3, "direction": 2})
