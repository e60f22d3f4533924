"""What a bowl of twelve holds after one shot, as: in the bowl, in flight, kept and lost."""

from coinbowl.views.tally import tally

UNTOUCHED, KEPT, LOST, FLYING = (12, 0, 0, 0), (11, 0, 1, 0), (11, 0, 0, 1), (11, 1, 0, 0)


def bowls(table, archer=0):
    return [kind.bowl for kind in tally(table.snapshot).characters[archer].ammunition]
