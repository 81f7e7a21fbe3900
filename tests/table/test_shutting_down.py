def test_shutting_down_asks_first(band):
    band.tap("Menu", "Kiosk", "Shut down", "Cancel")
    assert band.machine.powered

    band.tap("Menu", "Kiosk", "Shut down", "Stop")
    assert not band.machine.powered
