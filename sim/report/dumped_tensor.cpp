#include "sim/report/dumped_tensor.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/checker/element_value.h"
#include "sim/common/npy_file.h"

namespace aivsim::report {

void DumpedTensor::add(uint64_t address, uint8_t value, bool is_defined) {
  bytes_.push_back({address, value, is_defined});
}

void DumpedTensor::finish() {
  if (access_.writes()) std::ranges::reverse(bytes_);
  std::ranges::stable_sort(bytes_, {}, &Byte::address);
  const auto is_same = [](const Byte& a, const Byte& b) { return a.address == b.address; };
  bytes_.erase(std::unique(bytes_.begin(), bytes_.end(), is_same), bytes_.end());

  const uint32_t size = isa::bytes_of(access_.type);
  for (size_t first = 0; first + size <= bytes_.size(); first += size) {
    Element element;
    for (uint32_t index = 0; index < size; ++index) {
      element.bits |= uint64_t{bytes_[first + index].value} << 8 * index;
      element.is_defined &= bytes_[first + index].is_defined;
    }
    elements_.push_back(element);
    if (access_.type == isa::DType::s4) elements_.push_back({element.bits >> 4, element.is_defined});
  }

  size_t row = 1;
  while (row < bytes_.size() && bytes_[row].address == begin() + row) ++row;
  if (row >= bytes_.size() || bytes_.size() % row != 0 || row % size != 0) return;
  const uint64_t pitch = bytes_[row].address - begin();
  for (size_t index = 0; index < bytes_.size(); ++index) {
    if (bytes_[index].address != begin() + index / row * pitch + index % row) return;
  }
  rows_ = bytes_.size() / row;
  row_pitch_ = pitch;
}

std::string DumpedTensor::shape_text() const {
  const std::string row = fmt::format("{} x {}", elements_.size() / rows_, isa::name_of(access_.type));
  if (rows_ > 1) return fmt::format("{} rows of {}, {} bytes apart", rows_, row, row_pitch_);
  return end() - begin() == bytes_.size() ? row : row + ", with gaps";
}

std::string DumpedTensor::summary() const {
  size_t unwritten = 0, nans = 0, infinities = 0;
  std::vector<std::pair<double, const Element*>> numbers;
  for (const Element& element : elements_) {
    const double value = checker::is_real(access_.type) ? checker::real_at(access_.type, &element.bits)
                                                        : std::stod(checker::element_text(access_.type, &element.bits));
    if (!element.is_defined) {
      ++unwritten;
    } else if (!std::isfinite(value)) {
      ++(std::isnan(value) ? nans : infinities);
    } else {
      numbers.emplace_back(value, &element);
    }
  }
  std::string text;
  if (!numbers.empty()) {
    const auto [least, most] = std::ranges::minmax(numbers);
    text = fmt::format("from {} to {}", checker::element_text(access_.type, &least.second->bits),
                       checker::element_text(access_.type, &most.second->bits));
  }
  for (const auto& [count, name] : {std::pair{nans, "NaN"}, {infinities, "infinite"}, {unwritten, "unwritten (?)"}}) {
    if (count != 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name);
  }
  return text;
}

std::string DumpedTensor::values_text() const {
  constexpr size_t per_line = 8, first_lines = 7, last_lines = 1;
  const size_t row = elements_.size() / rows_ > 1 ? elements_.size() / rows_ : elements_.size();
  std::vector<std::pair<size_t, size_t>> lines;
  for (size_t first = 0; first < elements_.size(); first = lines.back().second) {
    lines.emplace_back(first, std::min(first + per_line, first / row * row + row));
  }
  std::string text;
  const bool is_cut = lines.size() > first_lines + last_lines;
  for (size_t line = 0; line < lines.size(); ++line) {
    if (is_cut && line == first_lines) {
      text += "       ...\n";
      line = lines.size() - last_lines;
    }
    text += fmt::format("  {:>8}", fmt::format("[{}]", lines[line].first));
    for (size_t index = lines[line].first; index < lines[line].second; ++index) {
      const Element& element = elements_[index];
      text += fmt::format(" {:>10}", element.is_defined ? checker::element_text(access_.type, &element.bits) : "?");
    }
    text += "\n";
  }
  const bool has_unwritten = !std::ranges::all_of(elements_, &Element::is_defined);
  return is_cut || has_unwritten ? fmt::format("{}{:11}{}\n", text, "", summary()) : text;
}

std::string DumpedTensor::npy() const {
  using enum isa::DType;
  const isa::DType type = access_.type;
  const uint32_t size = type == bf16 ? sizeof(float) : isa::bytes_of(type);
  std::string data;
  for (const Element& element : elements_) {
    const uint64_t bits = type == bf16 ? element.bits << 16 : type == s4 ? ((element.bits & 15) ^ 8) - 8 : element.bits;
    data.append(reinterpret_cast<const char*>(&bits), size);
  }
  const char kind = checker::is_real(type) ? 'f' : isa::name_of(type).starts_with("int") ? 'i' : 'u';
  std::vector<int64_t> shape{static_cast<int64_t>(elements_.size() / rows_)};
  if (rows_ > 1) shape.insert(shape.begin(), static_cast<int64_t>(rows_));
  return npy_file(kind, size, shape, data);
}

}  // namespace aivsim::report
