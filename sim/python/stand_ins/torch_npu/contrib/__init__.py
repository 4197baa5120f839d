"""torch_npu.contrib, of which the stand-in has transfer_to_npu."""
