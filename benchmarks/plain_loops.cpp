#include "benchmarks/plain_loops.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "benchmarks/stopwatch.h"

namespace aivsim::benchmarks {
namespace {

/// Makes the compiler believe that somebody reads the result.
void keep(const void* result) { asm volatile("" : : "r"(result) : "memory"); }

}  // namespace

double plain_add_seconds(size_t elements) {
  const std::vector<float> x(elements, 1), y(elements, 2);
  std::vector<float> z(elements);
  return best_seconds([&] {
    for (size_t i = 0; i < elements; ++i) z[i] = x[i] + y[i];
    keep(z.data());
  });
}

// In float throughout, as not every host compiler has a half type.
double plain_softmax_seconds(size_t rows, size_t columns) {
  std::vector<float> x(rows * columns), z(rows * columns);
  for (size_t i = 0; i < x.size(); ++i) x[i] = static_cast<float>(i % 64) / 8;
  return best_seconds([&] {
    for (size_t first = 0; first < x.size(); first += columns) {
      const float* in = &x[first];
      float* out = &z[first];
      const float largest = *std::max_element(in, in + columns);
      float sum = 0;
      for (size_t i = 0; i < columns; ++i) sum += out[i] = std::exp(in[i] - largest);
      for (size_t i = 0; i < columns; ++i) out[i] *= 1 / sum;
    }
    keep(z.data());
  });
}

double plain_running_sum_seconds(size_t elements) {
  const std::vector<float> x(elements, 1);
  std::vector<float> z(elements);
  return best_seconds([&] {
    float sum = 0;
    for (size_t i = 0; i < elements; ++i) z[i] = sum += x[i];
    keep(z.data());
  });
}

}  // namespace aivsim::benchmarks
