from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="the trainer needs the `train` extra")

from kiosk.vision.detect.layout import DIE_PATCH, FACE_PATCH  # noqa: E402
from training import checkpoints  # noqa: E402
from training.__main__ import main  # noqa: E402
from training.examples import SOURCES, crop, fill_pools  # noqa: E402
from training.export import OnnxNet  # noqa: E402
from training.patches import cut_patches, mirrored  # noqa: E402
from training.pools import Pool, add_shard, pictures_of  # noqa: E402
from training.recipes import RECIPES  # noqa: E402
from training.render.scene import LEAN, TO_CENTRE, Truth  # noqa: E402
from training.streams import Stream  # noqa: E402

NETS = Path(str(files("kiosk_assets") / "nets"))


def shipped(name):
    net = RECIPES[name].architecture()
    checkpoints.load(net, checkpoints.SHIPPED / f"{name}.safetensors")
    return net.eval()


@pytest.fixture(scope="module")
def folder(tmp_path_factory, stock):
    folder = tmp_path_factory.mktemp("training")
    torch.set_num_threads(1)
    for pools in (
        ["wide"],
        ["close", "indices", "bodies"],
        ["dice", "tops"],
        ["faces"],
        ["piles"],
        ["hands"],
    ):
        detector = SOURCES[pools[0]].detector
        fill_pools(pools, folder / "pools", stock, detector and shipped(detector), count=8, seed=1)
    return folder


def task_for(name, folder):
    torch.manual_seed(0)
    return RECIPES[name].task(next(Pool(folder / "pools" / RECIPES[name].pool).shuffled(8, seed=0)))


def mismatch(ours, theirs):
    return float((ours - theirs).abs().mean() / theirs.std())


@pytest.mark.parametrize("name", RECIPES)
@torch.no_grad()
def test_kept_and_recovered_weights_both_compute_what_the_shipped_net_does(name, folder):
    inputs, recovered = task_for(name, folder).inputs, RECIPES[name].architecture()
    checkpoints.recover(recovered, NETS / f"{name}.onnx")

    expected = OnnxNet(NETS / f"{name}.onnx")(inputs)

    assert mismatch(shipped(name)(inputs), expected) < 0.055
    assert mismatch(recovered.eval()(inputs), expected) < 0.055


@pytest.mark.parametrize("name", RECIPES)
@torch.no_grad()
def test_every_shipped_net_beats_a_random_one_at_its_recipe(name, folder):
    task = task_for(name, folder)
    trained, untrained = (
        sum(task.losses(net(task.inputs), None).values())
        for net in (shipped(name), RECIPES[name].architecture().eval())
    )

    assert trained < untrained


@torch.no_grad()
def test_remeasuring_lets_a_recovered_net_train_without_changing_it(folder):
    inputs, net = task_for("dice-detector", folder).inputs, RECIPES["dice-detector"].architecture()
    checkpoints.recover(net, NETS / "dice-detector.onnx")
    before = net.eval()(inputs)

    checkpoints.remeasure_norms(net, inputs)

    assert mismatch(net.eval()(inputs), before) < 1e-3
    assert mismatch(net.train()(inputs), before) < 1e-2


@pytest.mark.parametrize("size", [20, 90])
def test_a_patch_shows_its_spot_and_its_lean_at_any_turn_or_mirrored(size):
    picture = np.zeros((256, 256, 3), np.uint8)
    picture[100 - size // 8 : 101 + size // 8, 120 + size * 3 // 8 : 121 + size * 5 // 8] = 255
    spot = np.array(Truth(120, 100, size, 0, 0, size, 0, 1, lean_x=0.5), np.float32)
    batch = {
        part: torch.tensor(np.stack([array] * 16)) for part, array in crop(picture, spot, DIE_PATCH).items()
    }
    torch.manual_seed(0)

    spots = mirrored(batch["spot"], torch.arange(16) < 8)
    patches = cut_patches(pictures_of(batch), spots, DIE_PATCH, stray=0, swing=3)

    for patch, lean in zip(patches.pictures.mean(1), patches.spots[:, LEAN], strict=True):
        mark = (patch > (patch.max() + patch.median()) / 2).nonzero().float().mean(0).flip(0)
        assert ((mark - 23.5) / 30).tolist() == pytest.approx(lean.tolist(), abs=0.06)


def test_a_crop_that_shrinks_a_die_shrinks_the_way_to_its_rim():
    spot = np.array(Truth(120, 100, 90, 0, 0, 90, 0, 1, to_centre_x=45), np.float32)

    cropped = crop(np.zeros((256, 256, 3), np.uint8), spot, FACE_PATCH)["spot"]

    assert cropped[2] < 60
    assert cropped[TO_CENTRE].tolist() == pytest.approx([cropped[2] / 2, 0])


def test_training_from_nothing_lowers_the_loss_and_writes_a_net(folder, capsys):
    name = "cards-classifier"

    main(["train", name, "--folder", str(folder), "--afresh", "--showings", "2500", "--rate", "0.01"])
    main(["evaluate", name, "--folder", str(folder), "--showings", "64"])

    task, net = task_for(name, folder), OnnxNet(folder / "nets" / f"{name}.onnx")
    assert task.losses(net(task.inputs), None)["class"] < 3.4  # Guessing among 57 classes costs 4.04.
    assert "readable, " in capsys.readouterr().out


@pytest.mark.parametrize("name", RECIPES)
def test_no_recipe_reads_its_data_back_which_a_cuda_graph_cannot(name, folder):
    """A tensor on the meta device has a shape and no values, so reading one raises."""
    recipe = RECIPES[name]
    batch = next(Pool(folder / "pools" / recipe.pool).shuffled(8, seed=0))

    task = recipe.task({part: tensor.to("meta") for part, tensor in batch.items()})
    losses = task.losses(recipe.architecture().to("meta")(task.inputs), None)

    assert all(loss.is_meta for loss in losses.values())


def test_a_stream_takes_in_new_shards_and_keeps_the_newest_examples(tmp_path):
    def examples(*numbers):
        return [{"picture": np.full((2, 3), n, np.uint8), "spot": np.float32([n, -n])} for n in numbers]

    add_shard(tmp_path, "first", examples(1, 2, 3))
    stream = Stream(tmp_path, room_bytes=4 * 14, device=torch.device("cpu"))
    batches = stream.shuffled(200, seed=0)
    early = next(batches)
    add_shard(tmp_path, "second", examples(4, 5, 6))
    stream.take_in()
    late = next(batches)

    assert set(early["spot"][:, 0].tolist()) == {1, 2, 3}
    assert set(late["spot"][:, 0].tolist()) == {3, 4, 5, 6}
    assert torch.equal(late["picture"][:, 1, 2].float(), -late["spot"][:, 1])
    assert not list(tmp_path.iterdir())


def test_a_missing_pool_says_how_to_make_it(tmp_path):
    with pytest.raises(SystemExit, match="Run `render tops` first"):
        main(["train", "dice-referee", "--folder", str(tmp_path)])


def test_a_diverged_net_leaves_its_checkpoint_alone(tmp_path):
    net, path = torch.nn.Linear(2, 2), tmp_path / "net.safetensors"
    checkpoints.save(net, path)
    saved = path.read_bytes()
    torch.nn.init.constant_(net.bias, float("nan"))

    with pytest.raises(ValueError, match="diverged"):
        checkpoints.save(net, path)

    assert path.read_bytes() == saved


def test_recovering_from_another_net_is_refused():
    with pytest.raises(ValueError, match="does not have the layers"):
        checkpoints.recover(RECIPES["dice-classifier"].architecture(), NETS / "dice-referee.onnx")
