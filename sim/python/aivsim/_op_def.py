"""Matches the arguments of a Python call with an operator's OpDef."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ._bfloat16 import dtype_named, type_name
from ._buffers import Array


@dataclass(frozen=True)
class Output:
    """An output whose shape or type the operator does not settle. It starts as fresh GM."""

    shape: Sequence[int] | None = None
    dtype: DTypeLike | None = None


@dataclass
class Slot:
    """An input or an output of the OpDef."""

    name: str
    presence: str
    dtypes: list[str]
    value_depend: bool
    is_output: bool = False


class Tensor(NamedTuple):
    slot: Slot
    value: Array | Output


_UNSET = Output()


class OpDef:
    def __init__(self, description: dict[str, Any]) -> None:
        self.name: str = description["name"]
        self.inputs = [Slot(**slot) for slot in description["inputs"]]
        # An output that is named like an input is that input, computed in place.
        by_name = {slot.name: slot for slot in self.inputs}
        self.outputs = [by_name.get(slot["name"]) or Slot(**slot) for slot in description["outputs"]]
        for slot in self.outputs:
            slot.is_output = True
        self._slots = [slot for slot in self.inputs if not slot.is_output] + self.outputs
        self._input_names = list(by_name)
        self._text_attributes: list[str] = description["text_attributes"]

    def take_tensors(self, positional: Sequence[object], keywords: dict[str, object]) -> list[Tensor]:
        """Inputs first. Leaves the attributes in `keywords`."""
        if len(positional) > len(self.inputs):
            raise TypeError(
                f"{self.name} has the inputs {', '.join(self._input_names)}, and was given {len(positional)}; "
                "attributes and outputs go by keyword"
            )
        for name, value in zip(self._input_names, positional):
            if name in keywords:
                raise TypeError(f"{self.name} was given `{name}` twice")
            keywords[name] = value
        tensors = []
        for slot in self._slots:
            is_input = slot.name in self._input_names
            value = keywords.pop(slot.name, None if is_input or slot.presence == "dynamic" else _UNSET)
            if type(value) is np.ndarray and slot.presence != "dynamic":
                tensors.append(Tensor(slot, value))
            else:
                tensors += [Tensor(slot, item) for item in self._values_for(slot, value, is_input)]
        return tensors

    def _values_for(self, slot: Slot, value: object, is_input: bool) -> Iterator[Array | Output]:
        kind = "an array" if is_input else "an array or an aivsim.Output"
        if value is None and slot.presence == "optional":
            return
        if slot.presence == "dynamic" and not isinstance(value, (list, tuple)):
            raise TypeError(f"{self.name} needs `{slot.name}` as a list, each item {kind}")
        for item in value if slot.presence == "dynamic" and isinstance(value, (list, tuple)) else [value]:
            if isinstance(item, (np.ndarray, np.generic)):
                yield np.asarray(item)
            elif isinstance(item, Output) and not is_input:
                yield item
            else:
                raise TypeError(f"{self.name} needs `{slot.name}` as {kind}, not {type(item).__name__}")

    def dtypes_of(self, tensors: Sequence[Tensor]) -> list[np.dtype[Any]]:
        """Those that are not given come from the OpDef's variants that fit the others."""
        given = [None if value.dtype is None else _dtype_of(value.dtype) for _, value in tensors]
        known = [(slot, dtype) for (slot, _), dtype in zip(tensors, given) if dtype is not None]
        variants = range(len(self._slots[0].dtypes))
        fitting = [at for at in variants if all(slot.dtypes[at] == type_name(dtype) for slot, dtype in known)]
        if not fitting:
            listed = (", ".join(f"{slot.name} {slot.dtypes[at]}" for slot in self._slots) for at in variants)
            raise TypeError(
                f"{self.name} has no variant for {', '.join(f'{s.name} {type_name(dtype)}' for s, dtype in known)}. "
                "Its OpDef lists:" + "".join(f"\n  {variant}" for variant in dict.fromkeys(listed))
            )
        spellings = {type_name(dtype): dtype for _, dtype in known}

        def settled(slot: Slot) -> np.dtype[Any]:
            first, *others = dict.fromkeys(slot.dtypes[at] for at in fitting)
            if others:
                raise TypeError(
                    f"`{slot.name}` of {self.name} may be {' or '.join([first, *others])}; "
                    f'say which, as in {slot.name}=aivsim.Output(dtype="{first}")'
                )
            return spellings[first] if first in spellings else dtype_named(first)

        return [settled(slot) if dtype is None else dtype for (slot, _), dtype in zip(tensors, given)]

    def attribute_words(self, attributes: dict[str, object]) -> list[str]:
        """In the form that read_attribute of the library takes."""
        words: list[str] = []
        for name, value in attributes.items():
            words.append(name)
            self._add_value(words, name, value)
        return words

    def _add_value(self, words: list[str], name: str, value: object) -> None:
        if isinstance(value, (np.ndarray, np.generic)):
            value = value.tolist()
        if isinstance(value, (float, int, Real)):
            words.append(f"i{int(value)}" if isinstance(value, (int, Integral)) else f"r{float(value)!r}")
        elif isinstance(value, (list, tuple)):
            words.append("[")
            for item in value:
                self._add_value(words, name, item)
            words.append("]")
        elif isinstance(value, str) and name in self._text_attributes:
            words.append("s" + value)
        else:
            raise TypeError(f"{self.name} has no attribute `{name}` that takes {type(value).__name__}")


def _dtype_of(spelling: DTypeLike) -> np.dtype[Any]:
    return (dtype_named(spelling) if isinstance(spelling, str) else np.dtype(spelling)).newbyteorder("=")
