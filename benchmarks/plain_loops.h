// The same work as the benchmark kernels, as native loops. Each returns its best time of three, in seconds.
#pragma once

#include <cstddef>

namespace aivsim::benchmarks {

double plain_add_seconds(size_t elements);
double plain_softmax_seconds(size_t rows, size_t columns);
double plain_running_sum_seconds(size_t elements);

}  // namespace aivsim::benchmarks
