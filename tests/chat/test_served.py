import time
from contextlib import closing

from tests.chat.discord import TOKEN, Discord
from tests.product.running import serve


def test_the_real_command_posts_to_the_address_in_its_settings_and_never_prints_it(tmp_path):
    with closing(Discord(time.monotonic)) as discord:
        (tmp_path / "settings.txt").write_text(f"chat = {discord.address}\nchat_rolls = yes\n")
        with serve(tmp_path) as table:
            table.do("add_character", name="Wren", arrows=12)
            table.do("shoot")
            table.do("flip", result="heads")
            assert discord.asked.wait(60)
        assert discord.shown == ["🪙 Heads. Wren, kept. Eleven left."]
        assert TOKEN not in table.said
