import pytest

from tests.inputs.serial_devices import WiredReader, pn532, rc522, rdm6300

FIRST, SECOND, THIRD = (f"Card UID: {uid}\r\n".encode() for uid in ("11223344", "55667788", "99AABBCC"))


@pytest.fixture
def rig(make_rig):
    reader = WiredReader()
    rig = make_rig(shuffler=reader)
    reader.clock = lambda: rig.now

    def scan(*lines, every=0.2):
        for line in lines:
            reader.send(line)
            rig.wait(every)

    rig.scan, rig.deck = scan, lambda: rig.table.folder.memory.deck
    rig.tap("Play Criminal Element", "Menu", "Kiosk", "Teach the deck")
    return rig


@pytest.mark.parametrize("every", [0.2, 2])
def test_a_tag_scanned_twice_is_asked_about_and_the_order_holds(rig, every):
    rig.scan(FIRST, SECOND, FIRST, every=every)
    assert rig.question == "That one is already the A♠"
    rig.scan(THIRD)
    assert (rig.deck(), rig.question) == (
        {"11223344": "AS", "55667788": "2S", "99AABBCC": "3S"},
        "Scan the 4♠",
    )


@pytest.mark.parametrize(
    ("answer", "card", "then"), [("Leave it", "AS", "2♠"), ("Make it the 2♠", "2S", "3♠")]
)
def test_only_an_answer_renames_a_tag(rig, answer, card, then):
    rig.scan(FIRST, FIRST, every=2)
    rig.tap(answer)
    assert (rig.deck(), rig.question) == ({"11223344": card}, f"Scan the {then}")


def test_going_over_a_taught_deck_asks_only_about_changes_and_names_no_card(rig):
    rig.table.folder.remember(deck={"11223344": "AS", "55667788": "7D"})
    rig.scan(FIRST, SECOND)
    assert (rig.question, "Make it the 2♠" in rig.labels) == ("That one is already another card", True)


@pytest.mark.parametrize("line", [rc522, pn532, rdm6300])
def test_tags_that_rest_on_the_reader_are_taught_once_each(rig, line):
    for card in ("AS", "2S", "3S"):
        rig.scan(*[line(card)] * 4, line(card).replace(b"A1", b"A7"), *[line(card)] * 4)
    assert (list(rig.deck().values()), rig.question) == (["AS", "2S", "3S"], "Scan the 4♠")


def test_a_garbled_tag_that_was_taught_can_be_taken_back(rig):
    rig.scan(FIRST, every=0.7)
    rig.scan(FIRST.replace(b"44", b"45"), FIRST)
    rig.tap("Teach the last card again")
    assert (rig.deck(), rig.question) == ({"11223344": "AS"}, "Scan the 2♠")


def test_a_card_code_is_not_taught(rig):
    rig.scan(b"KH\n")
    assert (rig.deck(), rig.question) == ({}, "Scan the A♠")
