// The kernel's type.
#pragma once

namespace aivsim::frame {

/// Refuses a kernel whose KERNEL_TASK_TYPE starts Cube cores. That is judged when the kernel first does something,
/// as a type for the launch's tiling key may still follow the default one.
void refuse_cube_kernel();

}  // namespace aivsim::frame
