"""Makes a data folder that holds every kind of fact: `python -m tests.stored.make NAME`.

Run it whenever a change stores something new, and commit the folder. Never remake an old one.
"""

import json
import sys
from contextlib import closing
from pathlib import Path

import msgspec

from coinbowl.rules.catalogue import kinds_of
from coinbowl.rules.load.packs import Packs
from coinbowl.rules.quiver.combat import Combat
from coinbowl.rules.quiver.perks import PERKS
from coinbowl.rules.stalk.chase import Stalking
from coinbowl.rules.state import Part
from coinbowl.views.tally import tally
from coinbowl_vision import Floor
from tests import showcase
from tests.sitting import Sitting


def play_the_rest(table):
    """Whatever the showcase leaves out."""
    for scene in (_stalk, _quiver, _ammunition, _dish, _hunt, _load_and_care, _kids):
        scene(table, table.do)
    table.do("set_house_rules", rules={"real_dice": True})
    table.do("roll_kid", name="Ada")  # left waiting for its dice


def _stalk(table, do):
    table.dice.usual |= {"track": 2, "creep": 20, "direction": 1, "distance": 1}
    do("send_animal", towards="west")
    do("stalk_on", {"encounter": 1})
    do("adjust_stalk", proximity=0)
    do("stalk_on", {"track": 6})
    for total in (7, 14):
        do("adjust_stalk", proximity=total - 5)
        do("move_hunter", {"track": 5}, **table[Stalking].chase.at._asdict())
    do("aim")
    do("adjust_stalk", shift=0)  # or a kill would be there to take
    do("shoot", {"shot": [2, 8]})
    table.answer("10", {"graze": 6})
    table.flip("H")
    do("creep")
    do("abandon_stalk")
    do("keep_trails")
    do("choose_map", map="Raven Scar")
    do("generate_map", name="Moor", size=9)
    do("open_map", map="Raven Scar")
    do("remove_map", map="Raven Scar")
    do("search")


def _quiver(table, do):
    do("adjust_quiver", character="Wren", perks=list(PERKS)[1:], bowl=3, progress=49)
    do("set_house_rules", rules={"search": "reflip"})
    do("next_archer", character="Wren")
    do("shoot")
    do("withdraw", flip=table.question.id)
    table.shoot("T", minimum_damage=True)
    table.flip("H")
    table.shoot("HT")
    do("craft")
    do("end_turn")
    do("search")
    table.flip("HT")
    table.answer("no")
    table.answer("no", {"perk": 1})
    do("give_arrows", character="Bram", count=2, to="Wren")
    do("add_character", name="Moss")
    do("edit_character", character="Moss", name="Old Moss")
    do("retire", character="Old Moss")


def _ammunition(table, do):
    do("begin_play")
    do("add_ammunition", character="Wren", name="fire arrows", count=1, search="none")
    do("claim_coin", character="Wren", coin="Stag and bow", ammunition="fire arrows")
    do("shoot", ammunition="fire arrows")
    do("withdraw", flip=table[Combat].shots[-1].flip)
    do("remove_ammunition", character="Wren", ammunition="fire arrows")
    do("add_ammunition", character="Bram", name="bolts", count=6, search="d20")
    do("claim_coin", character="Bram", coin="Stag and bow", ammunition="bolts")


def _dish(table, do):
    do("set_house_rules", rules={"free_rolls": True, "search": "all"})
    table.wait(5)
    table.land("HTHT", kind="Stag and bow")
    table.answer("")
    table.wait(5)
    table.land("HT", kind="Stag and bow", dice=[("d20", 20)])
    do("reassign", flip=table[Combat].shots[0].flip, character="Wren")
    do("search")
    do("mend_landing", landing=table.snapshot.verdicts[-1].id, was=2)
    table.see(Floor())
    do("tip_coins", character="Wren")
    table.land("HHTT", kind=None)
    do("name_heads", piles=[table.floor.coins[0].id], count=table.coins()[0])
    do("rename_coin", coin="Wren’s coins", name="Groat")
    do("forget_coin", coin="Groat")


def _hunt(table, do):
    do("name_region", name="Dunes")
    do("hunt", {"hunt": [6] * 5})
    do("hunt", {"hunt": [1] * 5, "creature": [1, 1]})
    table.answer("yes")
    do("read_trail", character="Bram", question="Is it alone?")
    table.answer("no")
    do("close_omen", omen=1, follow=True)
    hart = {"name": "Hart", "weight": 4, "omens": ["Slots"]}
    do("write_creature", region="The Tanglewood", was="Red deer", creature=hart)


def _load_and_care(table, do):
    for containers in (1, 2):
        do("set_helper", name="Handcart", kind="cart", containers=containers)
    do("dismiss_helper", name="Handcart")
    do("drop_item", item=1)
    torches = next(item.id for item in table[Packs].items if item.name == "Torch")
    do("place_item", item=torches, carrier="Bram", container=1, slots=[0])
    do("stow_item", item=torches, carrier="Wren", count=1)
    do("use_object", character="Wren", object="treacle")
    do("use_object", character="Wren", object="words", others=["Bram"])
    do("empty_memory", character="Wren", memory=1)
    do("call_rest")
    do("find_object", character="Bram", object="music_box")
    do("use_object", character="Bram", object="music_box")
    table.flip("T")


def _kids(table, do):
    do("strike", {"check": 20}, character="Tom", weapon="stick")
    table.answer("stick", {"check": 1})
    do("try_feat")
    do("next_turn")
    do("root_around", {"check": 20}, character="Tom", slot=1)
    table.answer("no", {"slot": 9})
    do("next_turn")
    do("next_turn")
    do("roll_kid", name="Eve")
    do("next_turn")
    do("run_away", {"check": 1}, character="Eve")
    do("adjust_kid", character="Tom", wits=3, stamina=0, condition="Scared")
    do("set_fate", character="Tom", fate="captured")
    do("end_encounter")


def summary(table):
    """What a later release must find in the folder. It may find more."""
    snapshot = table.snapshot
    found = {
        "tally": {"characters": tally(snapshot).characters, "version": snapshot.version},
        "waiting": [waiting.id for waiting in snapshot.waiting],
        "campaigns": snapshot.campaigns,
        "kinds": [[kind.name, kind.heads, kind.tails] for kind in snapshot.kinds],
        "rolls": table.service.free_rolls(),
        "state": {part.__name__: snapshot.state[part] for part in kinds_of(Part)},
    }
    return msgspec.json.decode(msgspec.json.encode(found))


def main(folder):
    with closing(Sitting(folder / "data")) as table, (folder / "export.coinbowl").open("wb") as export:
        showcase.stage(table)
        play_the_rest(table)
        table.do("set_device", mute=True, mount=table.mount)
        table.service.export_campaign(export)
        (folder / "expected.json").write_text(json.dumps(summary(table), ensure_ascii=False) + "\n")
    table.data.keys.write_text('{"table": "stored-table", "gm": "stored-gm"}')


if __name__ == "__main__":
    main(Path(__file__).with_name(sys.argv[1]))
