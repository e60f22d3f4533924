"""The one feed of happenings."""

from coinbowl.views.tally import tally


def test_a_shot_and_its_flip_are_in_the_state_oldest_first(table):
    table.shoot("HT")
    told = [(news.kind, news.character) for news in tally(table.snapshot).latest]
    assert told == [("shot", "Wren"), ("kept", "Wren"), ("shot", "Wren"), ("lost", "Wren")]


def test_ids_only_rise_through_an_undo_a_switch_and_a_restart(table):
    ids = []
    for change in (lambda: table.do("undo"), lambda: table.do("new_campaign", name="Second"), table.restart):
        change()
        table.do("add_character", name=f"Archer {len(ids)}", arrows=9)
        table.do("shoot", character=f"Archer {len(ids)}")
        ids.append(table.snapshot.latest[-1].id)
    assert ids == sorted(set(ids))
