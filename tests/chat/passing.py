def let_pass(table, seconds=4):
    """Time passes, and the chat takes the turns that its thread would."""
    for _ in range(seconds):
        table.wait(1)
        while table.service.chat.turn():
            pass
        table.settle()


def fight(table, faces="HT", **fields):
    table.shoot(faces, **fields)
    table.do("search")


def notices(table):
    return [news.say for news in table.snapshot.latest if news.kind == "notice" and "chat" in news.say]
