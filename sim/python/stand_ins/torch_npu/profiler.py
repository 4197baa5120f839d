"""The vendor's profiler is lacking, but a file may import it."""

from ._lacking import lacking

__getattr__ = lacking("torch_npu.profiler")
