"""torch_npu.utils, of which the stand-in has cpp_extension."""

from .._lacking import lacking

__getattr__ = lacking("torch_npu.utils")
