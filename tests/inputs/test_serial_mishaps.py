"""Each card counts once, and only for its owner, whatever befalls the reader or the dealer."""

import pytest

from kiosk_drivers.shuffler.serial import SerialShuffler
from tests.drivers.shuffler.cable import Cable
from tests.inputs.serial_devices import SlowDealer, WiredReader, code, pn532, rc522, rdm6300, taught


class Heist:
    """Vera against Moss. Cards are due face up for each, then face down for each."""

    def __init__(self, make_rig, shuffler):
        self.shuffler, self.rig = shuffler, make_rig(shuffler=shuffler)
        shuffler.clock = lambda: self.rig.now
        self.rig.tap("Play Criminal Element")
        self.rig.table.folder.remember(deck=taught())
        self.rig.wait(11)
        self.begin()

    def begin(self):
        self.rig.tap("Vera", "Nerve", "Moss", "Driving")

    def send(self, *lines, every=0.2):
        for line in lines:
            self.shuffler.send(code(line) if isinstance(line, str) else line)
            self.rig.wait(every)

    def finish(self, cards=1):
        for _ in range(cards):
            self.shuffler.finish()
            self.rig.wait(0.1)

    @property
    def hands(self):
        """As the kiosk holds them, with a hidden card in brackets."""
        return [
            " ".join(one.card if one.face_up else f"({one.card})" for one in hand.cards)
            for hand in self.rig.table.campaign.state.current.hands
        ]


@pytest.fixture
def table(make_rig):
    return Heist(make_rig, WiredReader())


@pytest.fixture
def resting(table):
    """Vera's hidden card lies on the reader, and Moss's is due."""
    table.send("KS", "9H", "7D", "7D", "7D")
    return table


@pytest.fixture
def machine(make_rig):
    dealer = SlowDealer()
    dealer.stack("KS", "9H", "7D", "8C", "4S", "2C")
    return Heist(make_rig, dealer)


@pytest.mark.parametrize(
    "slip", [b"7F\n", b"7H\n", b"7H\n7H\n", b"7H\n2D\n", b"7\n", b"7D7D\n", b"7\xffD\n", b"\xfe\x00"]
)
def test_a_resting_card_stays_its_owners_through_a_garbled_line(resting, slip):
    resting.send(slip, "7D", slip, "7D", "7D")
    resting.rig.wait(3)
    assert (resting.hands, resting.rig.notices) == (["KS (7D)", "9H"], "")
    resting.send("8C")
    assert resting.hands == ["KS (7D)", "9H (8C)"]


def test_seconds_of_noise_are_no_lift(resting):
    resting.send(*[b"\xf7\xc4\n"] * 20, "7D", "7D")
    assert resting.hands == ["KS (7D)", "9H"]


def test_one_lost_line_of_a_slow_reader_is_no_lift(table):
    table.send("KS", "9H", "7D", "7D", "7D", b"", "7D", every=1)
    assert table.hands == ["KS (7D)", "9H"]


def test_a_card_garbled_as_it_is_lifted_is_not_another_card(resting):
    resting.send("7H")
    resting.rig.wait(3)
    assert (resting.hands, "garbled" in resting.rig.notices) == (["KS (7D)", "9H"], True)


def test_a_lookalike_that_really_follows_is_counted(resting):
    resting.send("7H", "7H", "7H")
    assert (resting.hands, resting.rig.notices) == (["KS (7D)", "9H (7H)"], "")


def test_a_reader_that_repeats_has_its_first_line_checked_by_the_second(table):
    table.send(*["KS"] * 3, *["9H"] * 3, "2D", "7D", "7D")
    assert table.hands == ["KS (7D)", "9H"]


@pytest.mark.parametrize(("lines", "every"), [(("7H", "7D"), 0.2), (("8H", b"8C\n8C\n"), 0.1)])
def test_a_slip_found_after_it_counted_stops_the_deal_until_it_is_settled(table, lines, every):
    table.send("KS", "9H", "7D", every=0.7)
    table.send(*lines, every=every)
    assert "may have garbled Moss's last card" in table.rig.notices
    table.rig.tap("Undo")
    table.rig.wait(2)
    table.send("8C")
    assert (table.hands, table.rig.notices) == (["KS (7D)", "9H (8C)"], "")


def test_a_garbled_first_line_of_the_night_does_not_shift_the_deal(table):
    table.send("JS", "KS", "KS", "KS")
    assert table.hands == ["JS", ""]
    assert "may have garbled Vera's last card" in table.rig.notices


def test_a_card_that_was_doubted_may_be_kept(table):
    table.send("KS", every=0.7)
    table.send("9S", "KS", "7D")
    assert table.hands == ["KS", "9S"]
    table.rig.tap("Keep that card")
    table.rig.wait(2)
    table.send("7D")
    assert table.hands == ["KS (7D)", "9S"]


def replug(table):
    table.shuffler.unplug()
    table.rig.wait(3)
    table.shuffler.plug_in()
    table.rig.wait(5)


def restart(table):
    table.rig.restart(table.shuffler.forget)
    table.rig.wait(3)


def reboot(table):
    table.send(b"rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n", every=4)


def reboot_at_another_baud(table):
    table.send(b"r\xfc\x00l\x9c\xe0|\x8c", every=4)


@pytest.mark.parametrize("first_line", ["7D", "7H"])
@pytest.mark.parametrize("gap", [replug, restart, reboot, reboot_at_another_baud])
def test_a_card_that_rests_through_a_gap_is_not_dealt_again(resting, gap, first_line):
    gap(resting)
    resting.send(first_line, "7D", "7D", "7D")
    assert resting.hands == ["KS (7D)", "9H"]
    assert "7" not in resting.rig.notices + " ".join(resting.rig.labels)
    resting.send("8C", "8C")
    assert (resting.hands, resting.rig.notices) == (["KS (7D)", "9H (8C)"], "")


def test_the_same_card_from_another_deck_counts_after_a_lift_or_on_a_tap(resting):
    replug(resting)
    resting.send("7D")
    resting.rig.tap("Count it for Moss, face down")
    assert resting.hands == ["KS (7D)", "9H (7D)"]
    resting.rig.tap("Undo")
    resting.rig.wait(2)
    resting.send("7D")
    assert resting.hands == ["KS (7D)", "9H (7D)"]


@pytest.mark.parametrize("gap", [lambda table: None, replug, restart])
def test_a_resting_hidden_card_is_not_shown_by_undo(resting, gap):
    resting.rig.tap("Undo", "Undo")
    gap(resting)
    resting.send("7D", "7D")
    assert resting.hands == ["KS", ""]


def test_an_undone_hidden_card_goes_back_to_its_owner_unasked_and_to_nobody_else(resting):
    resting.rig.tap("Undo", "Undo")
    resting.rig.wait(2)
    resting.send("7D", every=2)
    assert (resting.hands, "before the Undo" in resting.rig.notices) == (["KS", ""], True)
    resting.send("9H", "7D")
    assert resting.hands == ["KS (7D)", "9H"]


def test_a_scan_that_undo_overtakes_is_not_shown(table):
    table.send(*["KS"] * 3, *["9H"] * 3, "7D")
    table.rig.tap("Undo")
    table.send("7D", "7D")
    assert table.hands == ["KS", ""]


@pytest.mark.parametrize("gap", [lambda table: None, restart])
def test_a_hidden_card_left_from_a_called_off_conflict_does_not_open_the_next(resting, gap):
    resting.rig.tap("Menu", "Call off")
    resting.begin()
    gap(resting)
    resting.send("7D", "7D")
    assert resting.hands == ["", ""]


@pytest.mark.parametrize("line", [code, rc522, pn532, rdm6300])
def test_two_cards_in_the_field_count_once_each(table, line):
    table.send(*[line("KS")] * 3, *[line("KS"), line("9H"), line("9H"), line("9H")] * 5)
    assert table.hands == ["KS", "9H"]


@pytest.mark.parametrize("line", [rc522, pn532, rdm6300])
def test_one_tag_is_never_in_two_hands_but_its_twin_may_be(table, line):
    table.rig.table.folder.remember(deck=taught(decks=(0, 1)))
    table.send(line("KS"), line("9H"), line("7D"), line("7D"), every=2)
    assert table.hands == ["KS (7D)", "9H"]
    table.send(line("7D", deck=1))
    assert table.hands == ["KS (7D)", "9H (7D)"]


def test_a_barcode_that_only_one_of_two_decks_has_is_never_in_two_hands(table):
    codes = {
        f"{deck}0{number}5{number}": card
        for deck in (11, 77)
        for number, card in enumerate(["KS", "9H", "7D"])
    }
    table.rig.table.folder.remember(deck=codes)
    table.send(b"110050\n", b"110151\n", b"110252\n", b"110252\n", every=2)
    assert table.hands == ["KS (7D)", "9H"]
    table.send(b"770252\n", every=2)
    assert table.hands == ["KS (7D)", "9H (7D)"]


def test_a_card_rests_on_a_real_port_through_a_replug(make_rig, tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk_drivers.shuffler.serial.POLL_SECONDS", 0.002)
    cable, clock = Cable(tmp_path), []
    reader = SerialShuffler(str(cable.path), clock=lambda: clock[0].now if clock else 0.0)
    reader.send, reader.unplug, reader.plug_in = cable.send, cable.unplug, cable.plug_in
    table = Heist(make_rig, reader)
    clock.append(table.rig)
    table.send("KS", "9H", "7D", "7D", b"7F\n", "7D")
    replug(table)
    table.send("7D", "7D", "8C", every=0.5)
    cable.unplug()
    assert table.hands == ["KS (7D)", "9H (8C)"]


def test_a_hidden_card_in_flight_is_not_shown_by_undo(machine):
    machine.finish(2)
    machine.rig.tap("Undo", "Undo")
    machine.finish()
    assert (machine.hands, "Set it aside unseen" in machine.rig.notices) == (["", ""], True)
    assert machine.shuffler.waiting == []


def test_a_card_in_flight_outlasts_undo_and_redo(machine):
    machine.finish(2)
    machine.rig.tap("Undo", "Undo", "Redo", "Redo")
    machine.finish()
    assert machine.hands == ["KS (7D)", "9H"]


def test_a_card_drawn_face_down_is_not_taken_for_one_drawn_face_up(machine):
    machine.finish(4)
    machine.rig.tap("Draw face down", "Undo", "Draw face up")
    machine.finish()
    assert machine.hands == ["KS (7D)", "9H (8C)"]
    machine.rig.tap("Deal")
    machine.finish()
    assert machine.hands == ["KS (7D) 2C", "9H (8C)"]


def test_a_card_in_flight_does_not_open_the_next_conflict(machine):
    machine.finish(2)
    machine.rig.tap("Menu", "Call off")
    machine.begin()
    machine.finish()
    assert machine.hands == ["", ""]
    shuffles = machine.shuffler.shuffles
    machine.rig.tap("Deal")
    assert machine.shuffler.shuffles == shuffles + 1


def test_a_deal_that_is_cut_off_is_asked_about_and_not_repeated(machine):
    machine.finish(2)
    replug(machine)
    assert ("If a card came out" in machine.rig.notices, machine.shuffler.waiting) == (True, [])


def test_a_dealer_that_greets_again_before_it_deals_keeps_its_order(machine):
    machine.finish(2)
    order, machine.shuffler.waiting = machine.shuffler.waiting, []
    machine.shuffler.restart()
    machine.rig.wait(0.1)
    machine.shuffler.waiting = order
    machine.finish(2)
    assert machine.hands == ["KS (7D)", "9H (8C)"]


def test_a_shared_decks_card_that_was_typed_cannot_be_scanned_for_another(machine):
    machine.rig.enter("9H")
    machine.finish()
    machine.rig.tap("Deal")
    machine.finish()
    assert (machine.hands, "dealt already" in machine.rig.notices) == (["9H", ""], True)


def test_a_resting_card_that_drops_out_for_a_moment_is_asked_about(table):
    table.send("KS", "9H", "7D", "7D", "7D")
    table.rig.wait(2)
    table.send("7D", "7D", "7D")
    assert table.hands == ["KS (7D)", "9H"]
    table.rig.tap("Count it for Moss")
    assert table.hands == ["KS (7D)", "9H (7D)"]


def test_a_hidden_card_is_not_shown_unasked_after_the_whole_deal_is_undone(table):
    table.send("KS", "9H", "7D", every=2)
    table.rig.tap(*["Undo"] * 4)
    table.begin()
    table.send("7D", every=2)
    assert table.hands == ["", ""]
    assert "dealt face down before the Undo" in table.rig.notices


def test_a_power_cut_in_a_deal_says_that_a_card_may_have_come_out(machine):
    machine.finish(2)
    machine.rig.cut_power()
    machine.rig.wait(3)
    assert "set it aside unseen" in machine.rig.notices
