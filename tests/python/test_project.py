"""aivsim.project: how a call meets an OpDef."""

import shutil

import numpy as np
import pytest
from common import KERNELS
from numpy.testing import assert_array_equal

import aivsim

MIX = KERNELS.parent / "operators"
PARTS = [np.arange(6, dtype=np.float32).reshape(2, 3), np.arange(10, 16, dtype=np.float32).reshape(3, 2).T]


def mix(parts=PARTS, written=6, folder=MIX, **named):
    return aivsim.project(folder)(parts, np.int64(written), np.zeros(1, np.int32), **named)[0]


def test_outputs_get_their_shape_and_type_and_one_is_computed_in_place():
    calls = np.zeros(1, np.int32)
    for count in (1, 2, 3):
        y, same = aivsim.project(MIX, "Mix")([PARTS[0] + count], calls=calls, written=np.array([6]))
        assert (y.dtype, same is calls, calls[0]) == (np.float32, True, count)
        assert_array_equal(y, PARTS[0] + count)
    assert aivsim.last_launch().report["tiling"] == {"written": 6, "part": 0, "scale": 1}


def test_attributes_and_optional_inputs_arrive():
    assert_array_equal(mix(scale=2, mode="negate", picks=np.array([0, 1]), bias=np.float32(0.5)), 0.5 - 2 * PARTS[1])
    assert_array_equal(mix(scale=np.inf, picks=(1,), bias=None), np.inf)


@pytest.mark.aivsim(allow=["unwritten-output"])
def test_tiling_follows_an_inputs_values_and_a_given_output_keeps_its_own():
    assert_array_equal(mix(), PARTS[0])
    with pytest.raises(aivsim.FindingError, match=r"no core wrote y\[4..6\)(?s:.*)as y="):
        mix(written=4)
    y = np.full(6, -1, np.float32)
    assert mix(written=4, y=y) is y
    assert_array_equal(y, [0, 1, 2, 3, -1, -1])


def test_bfloat16_and_an_output_of_a_type_that_must_be_said():
    parts = [aivsim.to_bfloat16(PARTS[0])]
    with pytest.raises(TypeError, match="`y` of Mix may be bfloat16 or float32"):
        mix(parts)
    y = mix(parts, y=aivsim.Output([6], "bfloat16"))
    assert_array_equal(aivsim.from_bfloat16(y), np.arange(6))


def test_an_operator_whose_outputs_are_all_empty_launches_nothing():
    mix()
    before = aivsim.last_launch()
    y, _ = aivsim.project(MIX)([np.zeros((0, 3), np.float32)], np.int64(0), np.zeros(0, np.int32))
    assert y.shape == (0, 3) and aivsim.last_launch() is before


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: mix([np.zeros(6)]), TypeError, "no variant for parts float64(?s:.*)parts float32"),
        (lambda: mix(PARTS[0]), TypeError, "needs `parts` as a list"),
        (lambda: mix(bias=0.5), TypeError, "needs `bias` as an array, not float"),
        (lambda: mix(sacle=2), aivsim.Error, "no attribute `sacle`; did you mean `scale`"),
        (lambda: mix(scale="2"), TypeError, "no attribute `scale` that takes str"),
        (lambda: mix(picks=[0.5]), aivsim.Error, "0.5"),
        (lambda: mix(written=-1), aivsim.Error, "tiling function of Mix failed"),
        (lambda: aivsim.project(MIX)(PARTS), TypeError, "needs `written` as an array"),
        (lambda: aivsim.project(MIX)(*[None] * 5), TypeError, "was given 5"),
        (lambda: aivsim.project(MIX.parent), aivsim.Error, "is no operator project"),
    ],
)
def test_a_misfit_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_an_edit_to_the_host_code_takes_effect(tmp_path):
    folder = shutil.copytree(MIX, tmp_path / "mix")
    with pytest.raises(aivsim.Error, match="failed"):
        mix(written=-1, folder=folder)
    source = folder / "op_host/mix.cpp"
    source.write_text(source.read_text().replace("return ge::GRAPH_FAILED", "__builtin_trap()"))
    with pytest.raises(aivsim.Error, match=r"mix.cpp:\d+: the tiling function of Mix crashed"):
        mix(written=-1, folder=folder)
