import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk_drivers.card_codes import DECK, card_code
from kiosk_drivers.listening import Listening
from kiosk_drivers.shuffler import Dealt, Heard

RC522_SESSION = b"""Firmware Version: 0x92 = v2.0\r
Scan PICC to see UID, SAK, type, and data blocks...\r
Card UID: DE AD 0B EF\r
Card SAK: 08\r
PICC type: MIFARE 1KB\r
Sector Block   0  1  2  3   4  5  6  7   8  9 10 11  12 13 14 15  AccessBits\r
  15     63   00 00 00 00  00 00 FF 07  80 69 FF FF  FF FF FF FF  [ 0 0 1 ] \r
Card UID: DE AD 0B EF\r
Card UID: 04 11 22 33 44 55 80\r
"""


def tokens(*chunks):
    listening = Listening()
    heard = [report for chunk in chunks for report in listening.receive(chunk, 0)]
    return [report.token for report in heard if isinstance(report, Heard)]


@pytest.mark.parametrize(
    ("written", "code"),
    [
        *[("AS", "AS"), ("10h", "10H"), ("Td", "10D"), ("Q♣", "QC"), ("k♥\ufe0f", "KH"), (" 7 d ", "7D")],
        *[("Ace of Spades", "AS"), ("ten_of_hearts", "10H"), ("joker", "JOKER"), ("J♢", "JD")],
        *[("1S", None), ("11H", None), ("0H", None), ("A", None), ("ASKH", None), ("", None)],
    ],
)
def test_card_codes_as_people_write_them(written, code):
    assert card_code(written) == code


def test_every_normal_code_is_itself():
    assert [card_code(code) for code in DECK] == list(DECK)


def test_any_line_ending_will_do():
    assert tokens(b"AS\rKH\n2D\r\n\n\r3C\n") == ["AS", "KH", "2D", "3C"]


def test_the_rc522_sketch_gives_its_uids_and_nothing_else():
    assert tokens(RC522_SESSION) == ["DEAD0BEF", "04112233445580"]


def test_a_scanner_may_frame_its_barcodes():
    assert tokens(b"\x02A-0017\x03\r") == ["A-0017"]


@pytest.mark.parametrize("noise", [[b"\xff\x00\xfe"], [b"\xf0x\x9fq", b""], [b"\xffjunk\r\nReady\r\nOK\r\n"]])
def test_boot_noise_costs_no_card(noise):
    assert tokens(*noise, b"AS\n") == ["AS"]


def test_a_line_may_pause_anywhere():
    assert tokens(b"Q\xe2", b"", b"\x99\xa3", b"", b"\n") == ["QC"]


def test_the_tail_of_an_over_long_line_is_not_a_card():
    assert tokens(b" " * 100_000, b"", b"AS\nKH\n") == ["KH"]


def test_a_card_that_stays_on_the_reader_never_goes_to_the_next_player():
    listening = Listening()
    listening.receive(b"AS\n", 0)
    listening.next_prompt()
    assert [listening.receive(b"AS\n", second) for second in range(1, 10)] == [[]] * 9
    assert listening.receive(b"AS\n", 11) == [Heard("AS", "AS")]
    assert listening.receive(b"AS\n", 20) == []


def test_reports_keep_their_cards_out_of_logs():
    assert "AS" not in f"{Heard('AS', 'AS')} {Dealt('AS')!r}"


scraps = st.binary(max_size=200) | st.sampled_from(
    [b"AS", b"10h", "Q♣".encode(), b"\r", b"\n", b"UID: 01020304"]
)


@given(st.lists(scraps).map(b"".join))
def test_any_bytes_read_the_same_whole_or_one_by_one_and_leave_it_listening(noise):
    stream = noise + b"\n2C\n9D\n"
    whole = tokens(stream)
    assert whole == tokens(*(bytes([byte]) for byte in stream))
    assert whole[-1] == "9D"
