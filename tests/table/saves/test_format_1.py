"""A campaign of each game as format 1 saved it, with every type of event. Never regenerate these files.

Beside each is the state that it held. Later releases may add to that state, but must lose none of it.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

SAVED = Path(__file__).with_name("format_1")
TYPES_OF_EVENT = {"Criminal Element": 17, "Risus": 17}


@pytest.fixture
def resume(make_rig, tmp_path):
    def resume(name):
        (campaigns := tmp_path / "data" / "campaigns").mkdir(parents=True)
        shutil.copy(SAVED / f"{name}.kiosk", campaigns)
        rig = make_rig(seed=99)
        rig.tap(name)
        return rig

    return resume


def holds(now, then):
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", TYPES_OF_EVENT)
def test_it_opens_whole_and_can_be_undone_to_the_start_and_redone(resume, name):
    chronicle = resume(name).room.play.chronicle
    state = json.loads((SAVED / f"{name}.json").read_text(encoding="utf-8"))
    assert holds(asdict(chronicle.state), state)
    events = {type(event) for entry in chronicle.standing() for event in chronicle.events(entry)}
    assert len(events) == TYPES_OF_EVENT[name]
    head = chronicle.head
    while chronicle.can_undo:
        chronicle.undo()
    while chronicle.head != head:
        chronicle.redo()
    assert holds(asdict(chronicle.state), state)


def test_a_conflict_carries_on_with_the_cards_that_were_undone(resume):
    rig = resume("Criminal Element")
    rig.tap("Draw all")
    assert rig.peek() == "QS 7D 4S 2H"


def test_a_combat_carries_on_with_the_dice_that_were_undone(resume):
    rig = resume("Risus")
    rig.tap("Roll")
    assert [side.total for side in rig.view.scene.sides] == [18, 3]
