"""The mock and gpiozero, on its mock pins, keep the same contract."""

import sys
from types import SimpleNamespace

import pytest
from gpiozero import LED
from gpiozero.pins.mock import MockFactory

from kiosk_drivers.buttons import Edge
from kiosk_drivers.faults import DeviceFault, NotFound
from kiosk_drivers.gpio_buttons import GpioButtons
from kiosk_drivers.gpio_chip import header_pins
from kiosk_drivers.mock_buttons import MockButtons

BUTTONS = {"next": 5, "undo": 6, "fix": 16, "roll": 26}
LAMPS = {"ready": 22, "moving": 23, "read": 24, "clear": 25}
TRAY_LIGHT = 27


class GpioBench:
    def __init__(self):
        self.pins = MockFactory()
        self.pins.reset()
        self.driver = GpioButtons(BUTTONS, LAMPS, TRAY_LIGHT, lambda: self.pins)

    def hold(self, button):
        self.pins.pin(BUTTONS[button]).drive_low()

    def release(self, button):
        self.pins.pin(BUTTONS[button]).drive_high()

    @property
    def lamps(self):
        lit = [state for state, pin in LAMPS.items() if self.pins.pin(pin).state]
        assert bool(self.pins.pin(TRAY_LIGHT).state) == bool(lit)
        return "+".join(lit) or "off"


@pytest.fixture(params=["mock", "gpio"])
def bench(request):
    bench = MockButtons() if request.param == "mock" else GpioBench()
    if request.param == "mock":
        bench.driver = bench
    bench.driver.open()
    yield bench
    bench.driver.close()


def test_edges_come_once_and_in_order(bench):
    for button in BUTTONS:
        bench.hold(button)
    bench.release("next")
    assert bench.driver.poll() == [*(Edge(button, True) for button in BUTTONS), Edge("next", False)]
    assert bench.driver.poll() == []


def test_one_lamp_shows_the_state_and_closing_puts_it_out(bench):
    assert bench.lamps == "off"
    for state in ("ready", "moving", "off", "read", "clear"):
        bench.driver.show(state)
        assert bench.lamps == state
    bench.driver.close()
    assert bench.lamps == "off"


def test_a_press_from_before_a_reopening_is_forgotten(bench):
    bench.hold("roll")
    bench.release("roll")
    bench.driver.close()
    with pytest.raises(DeviceFault):
        bench.driver.poll()
    bench.driver.open()
    bench.hold("fix")
    assert bench.driver.poll() == [Edge("fix", True)]


def test_a_busy_pin_is_named_and_the_others_are_freed():
    bench = GpioBench()
    with LED(24, pin_factory=bench.pins), pytest.raises(DeviceFault, match="GPIO24"):
        bench.driver.open()
    bench.driver.open()
    bench.driver.close()


class PretendLgpio(SimpleNamespace):
    """The few calls that find a chip. A chip with no label is one that this user may not open."""

    class error(Exception):
        pass

    def __getattr__(self, name):
        if not name.isupper():
            raise AttributeError(name)
        return len(name)

    def gpiochip_open(self, number):
        if self.labels[number] is None:
            raise self.error("can not open gpiochip")
        self.handles.append(number)
        return number

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpiochip_close(self, handle):
        self.handles.remove(handle)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    def with_chips(labels):
        (tmp_path / "sys/firmware/devicetree/base").mkdir(parents=True)
        (tmp_path / "sys/firmware/devicetree/base/model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
        (tmp_path / "dev").mkdir()
        for number in labels or ():
            (tmp_path / f"dev/gpiochip{number}").touch()
        monkeypatch.setitem(sys.modules, "lgpio", labels and PretendLgpio(labels=labels, handles=[]))
        return tmp_path

    yield with_chips
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("labels", "chip"),
    [
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}, 0),
        ({11: None, 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}, 15),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    ],
)
def test_the_header_is_found_by_its_label_whatever_its_number(pi, labels, chip):
    with header_pins(pi(labels)) as pins:
        assert sys.modules["lgpio"].handles == [pins.chip] == [chip]


@pytest.mark.parametrize(("labels", "advice"), [({0: None}, "gpio group"), (None, "python3-lgpio")])
def test_pins_out_of_reach_say_how_to_mend_that(pi, labels, advice):
    with pytest.raises(DeviceFault, match=advice):
        header_pins(pi(labels))


def test_another_computer_simply_has_no_buttons(tmp_path):
    with pytest.raises(NotFound):
        header_pins(tmp_path)
