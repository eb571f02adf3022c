from sleighbell.display.live.streams import BACKLOG, VIEW, Streams


def read(stream):
    return next(iter(stream))


def test_a_new_stream_begins_with_the_latest_view():
    streams = Streams()
    for view in (b"1", b"2"):
        streams.send(VIEW, view, lasting=True)
    assert read(streams.open(None)) == b"data: 2\n\n"


def test_only_a_page_gets_named_events():
    streams = Streams()
    streams.send(VIEW, b"1", lasting=True)
    plain, page = streams.open(None), streams.open("tv")
    streams.send("heard", b"{}")
    streams.beat()
    assert read(plain) == b"data: 1\n\n: beat\n\n"
    assert read(page) == b"data: 1\n\nevent: heard\ndata: {}\n\nevent: beat\ndata: 0\n\n"


def test_a_view_that_is_published_again_is_not_sent_again():
    streams = Streams()
    streams.send(VIEW, b"1", lasting=True)
    stream = streams.open(None)
    streams.send(VIEW, b"1", lasting=True)
    assert read(stream) == b"data: 1\n\n"


def test_a_stalled_stream_holds_little_slows_nobody_and_ends_up_right():
    streams = Streams()
    streams.send(VIEW, b"0", lasting=True)
    stalled, lively = streams.open("a"), streams.open("b")
    streams.send("status", b"down", lasting=True)
    read(lively)
    for rev in range(1, 10_000):
        streams.send(VIEW, b"%d" % rev, lasting=True)
        assert read(lively) == b"data: %d\n\n" % rev
    held = read(stalled)
    assert held.count(b"data:") <= BACKLOG
    assert b"event: status\ndata: down" in held
    assert held.endswith(b"data: 9999\n\n")


def test_of_two_tabs_with_one_id_only_the_newest_is_the_page():
    streams = Streams()
    first, second = streams.open("tab"), streams.open("tab")
    assert streams.of_page("tab") is second
    streams.forget(second)
    assert streams.of_page("tab") is first
