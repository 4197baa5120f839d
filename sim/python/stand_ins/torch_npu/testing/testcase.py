"""torch_npu's TestCase, with the tolerances that its comparisons have there."""

from __future__ import annotations

import os
import random
import unittest
from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

import numpy as np
import torch


def run_tests() -> None:
    unittest.main()


def _on_cpu(values: object) -> torch.Tensor:
    return values.detach().cpu() if isinstance(values, torch.Tensor) else torch.from_numpy(np.array(values))


class TestCase(unittest.TestCase):
    precision = 1e-5
    exact_dtype = False
    npu_device = "npu:0"

    def setUp(self) -> None:
        seed = int(os.environ.get("SEED", "666"))
        random.seed(seed)
        torch.manual_seed(seed)

    def assertRtolEqual(
        self,
        x: Any,
        y: Any,
        prec: float = 1e-4,
        prec16: float = 1e-3,
        auto_trans_dtype: bool = False,
        message: str | None = None,
    ) -> None:
        """The tolerance is also the share of the elements that may miss it, absolutely or else relatively."""
        if isinstance(x, Sequence) and isinstance(y, Sequence):
            for one, other in zip(x, y):
                self.assertRtolEqual(one, other, prec, prec16, auto_trans_dtype, message)
            return
        one, other = _on_cpu(x), _on_cpu(y)
        if auto_trans_dtype or isinstance(x, Sequence):
            one = one.to(other.dtype)
        elif isinstance(y, Sequence):
            other = other.to(one.dtype)
        super().assertEqual((one.shape, one.dtype), (other.shape, other.dtype), message)

        tolerance = {torch.bool: 0.0, torch.float16: prec16, torch.bfloat16: prec16}.get(one.dtype, prec)
        a, b = one.double(), other.double()
        self.assertTrue(torch.equal(a.isnan(), b.isnan()), message or "NaN stands in different places")
        error = torch.where((a == b) | a.isnan(), 0.0, (a - b).abs())
        if one.dtype == torch.bfloat16:
            wrong, may_be_wrong = int((~torch.isclose(one, other, tolerance, tolerance)).sum()), 0.0
        else:
            relative = torch.where(error == 0, 0.0, error / torch.maximum(a.abs(), b.abs()))
            wrong = min(int((~(measure <= tolerance)).sum()) for measure in (error, relative))
            may_be_wrong = tolerance * one.numel()
        if wrong > may_be_wrong:
            self.fail(
                message or f"{wrong} of {one.numel()} elements differ by more than {tolerance}, up to {error.max()}"
            )

    def assertEqual(
        self,
        x: Any,
        y: Any,
        prec: float | str | None = None,
        message: str = "",
        allow_inf: bool = False,
        exact_dtype: bool | None = None,
    ) -> None:
        """Numbers may differ by `prec`."""
        if isinstance(prec, str):
            message, prec = prec, self.precision
        numeric = (torch.Tensor, np.ndarray, np.generic, Number)
        if isinstance(x, numeric) and isinstance(y, numeric):
            one, other = _on_cpu(x), _on_cpu(y)
            if isinstance(x, Number) or isinstance(y, Number):
                one, other = one.squeeze(), other.squeeze()
            exact = self.exact_dtype if exact_dtype is None else exact_dtype
            tolerance = self.precision if prec is None else prec
            torch.testing.assert_close(
                one, other, rtol=0, atol=tolerance, equal_nan=True, check_dtype=exact, msg=message or None
            )
        elif isinstance(x, Mapping) and isinstance(y, Mapping):
            super().assertEqual(set(x), set(y), message)
            for key in x:
                self.assertEqual(x[key], y[key], prec, message, allow_inf, exact_dtype)
        elif isinstance(x, (list, tuple, *numeric[:2])) and isinstance(y, (list, tuple, *numeric[:2])):
            super().assertEqual(len(x), len(y), message)
            for item, counterpart in zip(x, y):
                self.assertEqual(item, counterpart, prec, message, allow_inf, exact_dtype)
        else:
            super().assertEqual(x, y, message)
