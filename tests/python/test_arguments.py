"""What aivsim.kernel does with each kind of argument."""

import struct

import numpy as np
import pytest
from common import KERNELS, Fault, shift
from numpy.testing import assert_array_equal

import aivsim

PLAN = np.dtype([("step", np.uint16), ("count", np.uint64)], align=True)


def numbers(*shape):
    return np.arange(np.prod(shape), dtype=np.float32).reshape(shape)


def echo(**changes):
    given = {
        "seen": np.zeros(4, np.int64),
        "values": aivsim.to_bfloat16([0, 9]),
        "number": 1.5,
        "small": -3,
        "flag": True,
        "by_value": np.array((2, 1 << 40), PLAN),
        "by_address": struct.pack("@HQ", 1, 77),
        **changes,
    }
    aivsim.kernel(KERNELS, "echo<bfloat16_t>")[1](*given.values())
    return given["seen"].tolist(), aivsim.from_bfloat16(given["values"]).tolist()


@pytest.mark.parametrize(
    "view",
    [np.transpose, np.asfortranarray, lambda a: a[::-1, ::2], lambda a: a.astype(">f4"), lambda a: a[2:6]],
    ids=["transposed", "fortran", "strided", "big-endian", "rows"],
)
def test_any_layout_is_read_and_written_in_row_major_order(view):
    x, z = view(numbers(8, 16)), view(np.zeros((8, 16), np.float32))
    shift(x, z, blocks=2)
    assert_array_equal(z, view(numbers(8, 16)) + 2)


def test_elements_between_those_of_a_view_stay():
    whole = np.zeros(128, np.float32)
    shift(z=whole[::2])
    assert_array_equal(whole.reshape(64, 2), np.stack([numbers(64) + 2, np.zeros(64)], 1))


@pytest.mark.parametrize("step", [1, 2])
def test_one_array_given_twice_is_one_allocation(step):
    x = numbers(64 * step)
    shift(x[::step], x[::step])
    assert_array_equal(x[::step], numbers(64 * step)[::step] + 2)


@pytest.mark.aivsim(allow=["cross-core-race"])
def test_overlapping_views_race_as_on_the_device():
    x = numbers(192)
    with pytest.raises(aivsim.FindingError, match="cross-core-race"):
        shift(x[:128], x[64:], blocks=2)


def test_a_written_copy_that_overlaps_another_argument_is_refused():
    x = numbers(128)
    with pytest.raises(ValueError, match="`z`, which overlaps `x`"):
        shift(x[:64], x[::2])


def test_read_only_arrays_can_only_be_read():
    x = np.broadcast_to(np.float32(1), 64)
    assert_array_equal(shift(x), 3)
    z = np.frombuffer(bytes(256), np.float32)
    with pytest.raises(ValueError, match="wrote to `z`, which is read-only"):
        shift(z=z)
    assert_array_equal(z, 0)


@pytest.mark.aivsim(allow=["out-of-bounds"])
def test_an_empty_array_is_gm_of_no_bytes():
    assert shift(numbers(0)).size == 0
    with pytest.raises(aivsim.FindingError, match="out-of-bounds"):
        shift(z=numbers(0))


def test_repeated_calls_see_new_values_and_take_the_same_time():
    times = set()
    for size, start in [(64, 0), (64, 5), (128, 1), (64, 9), (64, 2)]:
        assert_array_equal(shift(numbers(size) + start), numbers(size) + start + 2)
        times.add((size, aivsim.last_launch().task_us))
    assert len(times) == 2


def test_large_arrays():
    x = numbers(256, 2048)
    assert_array_equal(shift(x, blocks=256), x + 2)


def test_numbers_structs_and_bfloat16_arrive():
    assert echo() == ([-3, 1, 2 + (1 << 40), 77], [1.5, 9])
    seen, values = echo(
        number=aivsim.to_bfloat16(0.25),
        small=np.int64(127),
        flag=np.False_,
        by_value=struct.pack("@HQ", 3, 4),
        by_address=np.array([(0, 5)], PLAN)[0],
    )
    assert (seen, values) == ([127, 0, 7, 5], [0.25, 9])
    assert echo(by_address=None)[0][3] == -1


def test_bfloat16_of_ml_dtypes():
    bfloat16 = pytest.importorskip("ml_dtypes").bfloat16
    assert echo(values=np.array([0, 3], bfloat16), number=bfloat16(-2))[1] == [-2, 3]


def test_bfloat16_rounds_to_the_nearest_and_ties_to_even():
    values = [1 + 2**-8, 1 + 3 * 2**-8, 1 + 2**-8 + 2**-20, -np.inf, np.nan, np.finfo(np.float32).max]
    assert_array_equal(
        aivsim.from_bfloat16(aivsim.to_bfloat16(values)), [1, 1 + 2**-6, 1 + 2**-7, -np.inf, np.nan, np.inf]
    )


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"seen": np.zeros(8, np.int32)}, TypeError, "takes `seen` as int64, and was given int32"),
        ({"values": np.zeros(2, np.float16)}, TypeError, "takes `values` as bfloat16, and was given float16"),
        ({"seen": [0, 0, 0, 0]}, TypeError, "`seen` is a pointer, so it takes an array, bytes or None, not list"),
        ({"seen": np.array([None] * 4)}, TypeError, "array of object"),
        ({"small": 128}, OverflowError, "`small` is int8, which cannot hold 128"),
        ({"small": 1.0}, TypeError, "`small` is int8 by value, and was given float"),
        ({"small": np.zeros(1, np.int8)}, TypeError, "`small` is int8 by value, and was given ndarray"),
        ({"flag": 2}, OverflowError, "cannot hold 2"),
        ({"by_value": bytes(10)}, TypeError, "a struct of 16 bytes, and was given 10"),
        (
            {"by_address": np.ones(1, [("step", "u2"), ("count", "u8")])},
            TypeError,
            "`count` is uint64 at byte 2.*align",
        ),
        ({"extra": 0}, TypeError, r"echo\(.*\) at .*kernels.cpp:\d+ takes 7 arguments, not 8"),
    ],
)
def test_a_misfit_is_named(change, error, message):
    with pytest.raises(error, match=message):
        echo(**change)


def test_gm_addr_has_the_type_that_the_kernel_takes_it_for():
    with pytest.raises(TypeError, match="takes `x` as float32, and was given float64"):
        shift(np.arange(64.0))
    z = np.zeros(256, np.uint8)
    aivsim.kernel(KERNELS, "shift")[1](numbers(64).tobytes(), z, 2, 64, Fault.none)
    assert_array_equal(z.view(np.float32), numbers(64) + 2)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: aivsim.kernel(KERNELS, "shfit"),
            aivsim.Error,
            "^the sources have no entry `shfit`; did you mean `shift`",
        ),
        (lambda: aivsim.kernel(KERNELS), aivsim.Error, "several entries"),
        (lambda: aivsim.kernel(KERNELS, "echo"), aivsim.Error, "is a template"),
        (lambda: aivsim.kernel("absent.cpp"), aivsim.Error, "absent.cpp"),
        (lambda: shift(defines={"ELEMENT": "nothing"}), aivsim.Error, r"kernels.cpp:\d+(?s:.*)nothing"),
        (lambda: shift(chip="910Z"), aivsim.Error, "910Z"),
        (lambda: shift(jiter=1), aivsim.Error, "no option `jiter`; did you mean `jitter`"),
        (lambda: shift(advise="yes"), aivsim.Error, "advise takes True or False"),
        (lambda: aivsim.kernel(KERNELS, "shift")[0], ValueError, "1 to 65535 blocks"),
        (lambda: aivsim.kernel(KERNELS, "shift")(), TypeError, "number of blocks"),
    ],
)
def test_a_bad_request_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
    assert_array_equal(shift(), numbers(64) + 2)
