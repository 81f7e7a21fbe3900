import pytest

from kiosk_drivers.rng import StackedRng, SystemRng


@pytest.mark.parametrize("rng", [SystemRng(), StackedRng()])
def test_every_option_comes_up_and_nothing_else(rng):
    assert {rng.pick("123456") for _ in range(600)} == set("123456")


def test_stacked_values_wait_for_a_pick_that_offers_them():
    rng = StackedRng()
    rng.stack("KS", "6", "2", "7H")
    assert [rng.pick(list("123456")), rng.pick(["7H", "KS"]), rng.pick(list("123456"))] == ["6", "KS", "2"]


def test_a_seed_repeats():
    first, second = StackedRng(7), StackedRng(7)
    assert [first.pick("123456") for _ in range(20)] == [second.pick("123456") for _ in range(20)]
