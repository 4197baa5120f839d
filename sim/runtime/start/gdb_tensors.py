"""Shows Ascend C tensors and 16-bit floats in gdb. Every program carries this script."""

import re
import struct

import gdb
import gdb.printing
import gdb.xmethod

# Scalar runs ahead of its pipes. With this, values are in place when the call that issued them returns.
gdb.execute("set environment AIVSIM_UNDER_GDB 1")

TENSOR = re.compile(r"AscendC::(Local|Global)Tensor<.*>$")
SHOWN_WITHOUT_SIZE = 8


def element_type(tensor_type):
    element = tensor_type.strip_typedefs().template_argument(0).strip_typedefs()
    return element.template_argument(0) if "TensorTrait<" in str(element) else element


def first_element(tensor):
    address = tensor["address_"]
    if address.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
        return address
    ub = gdb.parse_and_eval("*(char**)&aivsim_running_ub")
    return (ub + int(address["bufferAddr"])).cast(element_type(tensor.type).pointer())


class TensorPrinter:
    def __init__(self, tensor, count, title):
        self.tensor, self.count, self.title = tensor, count, title

    def to_string(self):
        return self.title

    def display_hint(self):
        return "array"

    def children(self):
        first = first_element(self.tensor)
        # A byte is a number here, not a character.
        is_byte = first.type.target().sizeof == 1 and first.type.target().strip_typedefs().code == gdb.TYPE_CODE_INT
        for index in range(self.count):
            yield f"[{index}]", int(first[index]) if is_byte else first[index]


def local_tensor(tensor):
    element, address = element_type(tensor.type), tensor["address_"]
    count = int(address["dataLen"]) // element.sizeof
    return TensorPrinter(tensor, count, f"{count} x {element} at UB {int(address['bufferAddr']):#x}")


def global_tensor(tensor):
    element, count = element_type(tensor.type), int(tensor["bufferSize_"])
    if int(tensor["address_"]) == 0:
        return TensorPrinter(tensor, 0, f"{element} with no buffer")
    return TensorPrinter(tensor, count or SHOWN_WITHOUT_SIZE, f"{count or '?'} x {element} in GM")


class ShortFloatPrinter:
    def __init__(self, number):
        self.number = number

    def to_string(self):
        bits = struct.pack("<H", int(self.number["bits"]))
        is_half = self.number.type.strip_typedefs().tag == "half"
        return "%.5g" % (struct.unpack("<e", bits) if is_half else struct.unpack("<f", b"\0\0" + bits))


class GetValue(gdb.xmethod.XMethodWorker):
    """Reads an element without running the simulator, so it also works in a breakpoint's condition."""

    def get_arg_types(self):
        return gdb.lookup_type("long")

    def get_result_type(self, tensor, _index):
        return element_type(tensor.type.target())

    def __call__(self, tensor, index):
        return first_element(tensor.dereference())[int(index)]


class TensorMethods(gdb.xmethod.XMethodMatcher):
    def match(self, class_type, method_name):
        return GetValue() if method_name == "GetValue" and TENSOR.match(class_type.tag or "") else None


printers = gdb.printing.RegexpCollectionPrettyPrinter("aivsim")
printers.add_printer("LocalTensor", r"^AscendC::LocalTensor<.*>$", local_tensor)
printers.add_printer("GlobalTensor", r"^AscendC::GlobalTensor<.*>$", global_tensor)
printers.add_printer("short floats", r"^(half|bfloat16_t)$", ShortFloatPrinter)
gdb.printing.register_pretty_printer(gdb.current_objfile(), printers, replace=True)
gdb.xmethod.register_xmethod_matcher(gdb.current_objfile(), TensorMethods("aivsim"), replace=True)
