import pytest

from tests.rules.plain import lay_out_plain


@pytest.fixture
def lucy(sit):
    table = sit({"Lucy": 12}, stalk=True)
    table.sheet("Lucy", bow_bonus=2, dexterity=14)
    lay_out_plain(table)
    return table
