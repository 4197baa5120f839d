"""aivsim's stand-in for torch_npu. It is not the vendor's package, and drives no device.

The device "npu" has its tensors in the simulator's GM. Custom operators run in the simulator, and built-in ones on the
CPU, in stream order and in no simulated time.
"""

import ctypes

import torch

from . import _build, _lacking

__version__ = f"{torch.__version__.split('+')[0]}+aivsim"

# Builds look for include/ and lib/ beside these.
_folder = _build.built_folder()
__file__ = str(_folder / "__init__.py")
__path__ = [str(_folder), *__path__]

torch.utils.rename_privateuse1_backend("npu")
# Global, for extensions that call ACL or the stand-in without linking them.
ctypes.CDLL(str(_folder / "lib/libtorch_npu.so"), ctypes.RTLD_GLOBAL)

from . import npu, profiler, utils  # noqa: E402

torch._register_device_module("npu", npu)
torch.utils.generate_methods_for_privateuse1_backend(for_storage=True)
npu.manual_seed(torch.initial_seed())

__all__ = ["get_npu_format", "npu", "npu_format_cast", "npu_format_cast_", "profiler", "utils"]
_ND = 2


def get_npu_format(_tensor: torch.Tensor) -> int:
    return _ND


def npu_format_cast(tensor: torch.Tensor, acl_format: int) -> torch.Tensor:
    """Only to the formats that merely label the dimensions."""
    if int(acl_format) not in (-1, 0, 1, _ND, 30):
        raise NotImplementedError(
            f"aivsim's stand-in for torch_npu lacks the format {acl_format}: "
            "it has ND, and none of the Cube unit's, such as FRACTAL_NZ"
        )
    return tensor


npu_format_cast_ = npu_format_cast


def _autoload() -> None:
    """torch calls this where the vendor's package is installed too."""


__getattr__ = _lacking.lacking("torch_npu")
