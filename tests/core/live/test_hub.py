from core.live.hub import Hub
from core.live.listeners import BACKLOG
from core.live.messages import Message, Subscription


def message(part, version, channel="night"):
    return Message(channel, part, version, f"{part}{version}")


def heard(inbox):
    return [inbox.get_nowait() for _ in range(inbox.qsize())]


def test_each_stream_hears_its_own_parts_once_and_in_order():
    hub = Hub()
    table, room = Subscription("night", frozenset("a")), Subscription("night")
    with hub.listen(table, {"a": 1}) as one, hub.listen(room, {}) as every:
        for each in [("a", 1), ("a", 3), ("a", 2), ("a", 3), ("b", 1), ("a", 9, "elsewhere")]:
            hub.deliver(message(*each))
        assert (heard(one), heard(every)) == (["a3"], ["a3", "b1"])
    assert hub.channels == {}


def test_a_stream_that_falls_far_behind_is_ended():
    hub = Hub()
    with hub.listen(Subscription("night"), {}) as inbox:
        for version in range(1, BACKLOG + 50):
            hub.deliver(message("a", version))
        assert heard(inbox)[BACKLOG:] == [None]


def test_text_cannot_end_an_event_early():
    frame = Message.of("night", "a", 1, "table", {"name": "Ana\n\nevent: bell\r"}).frame
    assert len(frame.splitlines()) == 3
