"""torch's own operators on the device "npu" give what they give on the CPU."""

import copy
import ctypes
import io
import threading

import pytest
import torch
import torch.nn.functional as F

import torch_npu
from aivsim._native import library
from torch_npu.testing import testcase


def assigned(x, where, value):
    x = x.clone()
    x[where] = value
    return x


def grown(x):
    return x.clone().resize_(2 * x.numel())[: x.numel()]


def into_empty(x):
    return torch.add(x, 1, out=x.new_empty(0))


def into_column(x):
    whole = torch.zeros_like(x)
    torch.sum(x, 1, out=whole[:, 2])
    return whole


def in_place_on_view(x):
    x = x.clone()
    x.t()[1::2].mul_(3)
    return x


def each_in_place(x):
    parts = [x.clone(), x + 1]
    torch._foreach_mul_(parts, 2)
    return parts


def gradient(x):
    x = x.clone().requires_grad_()
    (F.gelu(x @ x.t()).sum() + x[1].sum()).backward()
    return x.grad


def on_storage(x):
    return x.new_empty(0).set_(x.untyped_storage(), 3, (2, 2), (8, 1))


def saved_and_loaded(x):
    file = io.BytesIO()
    torch.save(x, file)
    file.seek(0)
    return torch.load(file)


CASES = {
    "arithmetic": lambda x: (x * 2 - x.abs().sqrt()) / 3,
    "cast": lambda x: x.half().bfloat16().to(torch.int32),
    "views": lambda x: x.view(4, 12).t()[1:, ::2].unsqueeze(0).expand(3, -1, -1).reshape(-1),
    "view as another type": lambda x: x.view(torch.int16),
    "unfold": lambda x: x.unfold(1, 3, 2),
    "reductions": lambda x: (x.sum(0), *x.max(1), x.argmin(), x.cumsum(1)),
    "lists": lambda x: torch.cat([x, torch.stack(x.unbind(0))]),
    "index": lambda x: (x[[0, 2]], x[:, torch.tensor([1, 1])], x[x > 0], x[torch.arange(3, device=x.device), 1]),
    "assign by mask": lambda x: assigned(x, x > 0, 7),
    "assign from the CPU": lambda x: assigned(x, (slice(None), 1), torch.arange(6.0)),
    "sort": lambda x: (*x.sort(), *x.topk(2), x.round().unique(), x.nonzero()),
    "matmul": lambda x: torch.einsum("ij,kj->ik", x, x),
    "convolution": lambda x: F.conv1d(x[None], x[:, None, :3], x[:, 0], groups=6),
    "norms": lambda x: (F.layer_norm(x, [8]), F.softmax(x, -1), F.pad(x, (1, 2))),
    "attention": lambda x: F.scaled_dot_product_attention(*[x[None, None]] * 3),
    "complex": lambda x: torch.view_as_real(torch.view_as_complex(x.view(6, 4, 2)).conj() * 1j),
    "factories": lambda x: (torch.eye(3, device=x.device), x.new_full((2,), 5), torch.tensor([1, 2], device=x.device)),
    "no elements": lambda x: x[:0].sum() + torch.empty(0, 3, device=x.device).numel(),
    "deep copy": copy.deepcopy,
    **{
        case.__name__: case
        for case in (grown, into_empty, into_column, in_place_on_view, each_in_place, gradient, on_storage)
    },
    "saved and loaded": saved_and_loaded,
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_result_is_the_cpus(case):
    x = torch.randn(6, 8, generator=torch.Generator().manual_seed(1))
    result = case(x.npu())
    assert all(part.device.type == "npu" for part in (result if isinstance(result, (list, tuple)) else [result]))
    torch.testing.assert_close(result, case(x), check_device=False)


def test_numbers_and_text_come_back():
    x = torch.tensor([1.5, 2.5]).npu()
    assert (x.sum().item(), x.tolist(), torch.equal(x, x), x.is_npu) == (4, [1.5, 2.5], True, True)
    assert str(x) == "tensor([1.5000, 2.5000], device='npu:0')"


def test_results_are_contiguous_as_on_the_device():
    x = torch.randn(3, 5).npu().t()
    assert (x + 1).is_contiguous() and x.exp().is_contiguous() and torch.empty_like(x).is_contiguous()


def test_fresh_memory_is_poison():
    assert torch.empty(9, device="npu").isnan().all()


def test_operands_on_two_devices_are_refused():
    with pytest.raises(RuntimeError, match="same device"):
        torch.ones(2).npu() + torch.ones(2)
    assert (torch.ones(2).npu() + torch.tensor(2)).tolist() == [3, 3]


def test_random_numbers_follow_their_seeds_and_leave_the_cpus_alone():
    def draws():
        torch.manual_seed(5)
        own = torch.Generator("npu").manual_seed(9)
        return torch.rand(4, device="npu"), torch.randint(99, (4,), generator=own, device="npu"), torch.rand(4)

    first = draws()
    torch.testing.assert_close(first, draws())
    assert not torch.equal(first[0], torch.rand(4, device="npu"))
    torch.manual_seed(5)
    assert torch.equal(first[2], torch.rand(4))


def test_module_and_pinned_memory():
    layer = torch.nn.Linear(4, 2)
    x = torch.ones(4).pin_memory()
    expected = layer(x)
    assert x.is_pinned() and not expected.is_pinned()
    torch.testing.assert_close(layer.npu()(x.to("npu", non_blocking=True)).cpu(), expected)


def test_devices():
    assert torch.npu.get_device_name() == "Ascend910B2"
    assert torch.npu.get_device_properties(0).vector_core_num == 48
    answers = [ctypes.c_int64() for _ in range(3)]
    for question, answer in enumerate(answers):
        assert library().aclGetDeviceCapability(0, question, ctypes.byref(answer)) == 0
    assert [answer.value for answer in answers] == [24, 48, 192 << 20]
    with torch.npu.device("npu:3"):
        x = torch.ones(2, device="npu")
    assert (x.device.index, (x + 1).device.index, torch.npu.current_device()) == (3, 3, 0)
    assert x.to("npu:1").tolist() == [1, 1]
    with pytest.raises(RuntimeError, match="there is no npu:8"):
        torch.npu.set_device(8)


def test_another_thread_needs_no_set_up():
    sums = []
    thread = threading.Thread(target=lambda: sums.append(torch.ones(5, device="npu").sum().item()))
    thread.start()
    thread.join()
    assert sums == [5]


def test_memory_is_counted_and_given_back():
    torch.npu.empty_cache()
    torch.npu.reset_peak_memory_stats()
    allocated, free = torch.npu.memory_allocated(), torch.npu.mem_get_info()[0]
    for _ in range(100):
        torch.empty(1 << 30, dtype=torch.uint8, device="npu")
    assert torch.npu.memory_allocated() == allocated
    assert torch.npu.max_memory_allocated() == allocated + (1 << 30)
    torch.npu.empty_cache()
    assert torch.npu.mem_get_info()[0] == free
    with pytest.raises(RuntimeError, match="NPU out of memory"):
        torch.empty(1 << 40, device="npu")


def test_what_is_lacking_is_named():
    with pytest.raises(AttributeError, match=r"stand-in for torch_npu lacks torch_npu\.npu_rms_norm.*reference"):
        torch_npu.npu_rms_norm()
    with pytest.raises(AttributeError, match=r"lacks torch\.npu\.NPUGraph.*no graph mode"):
        torch.npu.NPUGraph()
    with pytest.raises(NotImplementedError, match="FRACTAL_NZ"):
        torch_npu.npu_format_cast(torch.ones(16, 16).npu(), 29)


def test_an_operators_cpu_kernel_does_not_pass_for_the_devices():
    library = torch.library.Library("only_on_cpu", "DEF")
    library.define("twice(Tensor x) -> Tensor")
    library.impl("twice", lambda x: 2 * x, "CPU")
    with pytest.raises(NotImplementedError, match="no kernel for PrivateUse1"):
        torch.ops.only_on_cpu.twice(torch.ones(1).npu())


class TestComparisons(testcase.TestCase):
    def test_rtol_equal(self):
        x = torch.linspace(1, 1000, 100)
        self.assertRtolEqual(x.npu(), x * (1 + 5e-5))
        self.assertRtolEqual(x.half().numpy(), (x * (1 + 1e-4)).half().numpy())
        for wrong in (x * 1.001, x.double(), x[1:], assigned(x, 3, float("nan")), assigned(x, 3, float("inf"))):
            self.assertRaises(AssertionError, self.assertRtolEqual, x, wrong)

    def test_equal(self):
        self.assertEqual({"a": [torch.ones(2).npu(), "text"]}, {"a": [torch.ones(2) + 1e-6, "text"]})
        self.assertEqual(torch.tensor([3]).npu(), 3)
        self.assertRaises(AssertionError, self.assertEqual, [torch.ones(2)], [torch.ones(2) + 1e-3])
