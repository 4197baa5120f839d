#include "sim/launch/npy.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <istream>

#include "sim/common/npy_file.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr char native_byte_order = std::endian::native == std::endian::little ? '<' : '>';
constexpr size_t npy_max_rank = 64;

/// The header is a Python dictionary with three keys.
class NpyDictionary {
 public:
  NpyDictionary(std::string_view text, const std::string& place) : rest_(text), place_(place) {}

  NpyHeader read() {
    NpyHeader header;
    std::vector<std::string_view> missing{"descr", "fortran_order", "shape"};
    expect("{");
    while (!take("}")) {
      const std::string_view key = quoted();
      if (std::erase(missing, key) == 0) damaged();
      expect(":");
      if (key == "descr") read_type(header);
      if (key == "fortran_order") header.column_major = truth();
      if (key == "shape") header.shape = tuple();
      take(",");
    }
    if (!missing.empty()) damaged();
    return header;
  }

 private:
  [[noreturn]] void damaged() const { reject(place_, "its .npy header is damaged"); }

  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool take(std::string_view token) {
    skip_spaces();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) damaged();
  }

  std::string_view quoted() {
    const bool is_double = take("\"");
    if (!is_double) expect("'");
    const size_t end = rest_.find(is_double ? '"' : '\'');
    if (end == std::string_view::npos) damaged();
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text;
  }

  bool truth() {
    if (take("True")) return true;
    expect("False");
    return false;
  }

  Shape tuple() {
    Shape shape;
    expect("(");
    while (!take(")")) {
      int64_t extent = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), extent);
      if (error != std::errc() || extent < 0 || shape.size() == npy_max_rank) damaged();
      shape.push_back(extent);
      rest_.remove_prefix(end - rest_.data());
      take("L");  // Python 2's long integers
      take(",");
    }
    return shape;
  }

  void read_type(NpyHeader& header) {
    if (take("[")) reject(place_, "it holds records; save a plain array of numbers");
    std::string_view code = quoted();
    if (code.find_first_of("<>|=") == 0) {
      header.foreign_byte_order = (code[0] == '<' || code[0] == '>') && code[0] != native_byte_order;
      code.remove_prefix(1);
    }
    for (const ElementType type : element_types()) {
      // The ml_dtypes package saves its bfloat16 as two raw bytes.
      if (code != fmt::format("{}{}", type == bfloat16 ? 'V' : static_cast<char>(type.kind), type.bytes)) continue;
      header.type = type;
      return;
    }
    if (!is_name(code) || code.size() > 8) damaged();
    reject(place_, "its element type '{}' is none of {}", code, joined(element_type_names()));
  }

  std::string_view rest_;
  const std::string& place_;
};

uint64_t bytes_left_in(std::istream& stream) {
  const std::streampos here = stream.tellg();
  const std::streampos end = stream.seekg(0, std::ios::end).tellg();
  stream.seekg(here);
  return end - here;
}

std::string take_header_bytes(std::istream& stream, uint64_t count, const std::string& place) {
  if (count > bytes_left_in(stream)) reject(place, "it is truncated: it ends inside its .npy header");
  std::string bytes(count, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(count));
  return bytes;
}

Tensor row_major(const Tensor& columns) {
  std::vector<uint64_t> strides;
  uint64_t stride = 1;
  for (const int64_t extent : columns.shape) {
    strides.push_back(stride);
    stride *= extent;
  }
  Tensor rows(columns.type, columns.shape);
  StridedWalk walk(columns.shape, strides);
  for (uint64_t index = 0; index < rows.size(); ++index, walk.advance()) {
    std::memcpy(rows.at(index), columns.at(walk.offset()), rows.type.bytes);
  }
  return rows;
}

}  // namespace

NpyHeader read_npy_header(std::istream& stream, const std::string& place) {
  const std::string magic = take_header_bytes(stream, std::min(npy_magic.size(), bytes_left_in(stream)), place);
  if (magic.empty()) reject(place, "it is empty");
  if (magic.starts_with("PK"))
    reject(place, "it is a zip archive, as .npz and .pt files are; write it with numpy.save");
  if (!npy_magic.starts_with(magic)) reject(place, "it is not a .npy file; raw values go in a file that ends in .bin");

  const int version = static_cast<unsigned char>(take_header_bytes(stream, 2, place)[0]);
  if (version < 1 || version > 3) reject(place, "its .npy version is {}, and only 1 to 3 exist", version);
  const std::string length_bytes = take_header_bytes(stream, version == 1 ? 2 : 4, place);
  uint64_t length = 0;
  for (size_t at = length_bytes.size(); at-- > 0;) length = length << 8 | static_cast<unsigned char>(length_bytes[at]);
  NpyHeader header = NpyDictionary(take_header_bytes(stream, length, place), place).read();

  const uint64_t promised = element_count(header.shape) * header.type.bytes;
  const uint64_t present = bytes_left_in(stream);
  if (present != promised) {
    reject(place, "it is {}: {} {} takes {} bytes, and {} follow the header",
           present < promised ? "truncated" : "too long", header.type.name(), text_of(header.shape), promised, present);
  }
  return header;
}

Tensor read_npy(std::istream& stream, const std::string& place) {
  const NpyHeader header = read_npy_header(stream, place);
  Tensor tensor(header.type, header.shape);
  if (!stream.read(reinterpret_cast<char*>(tensor.at(0)), static_cast<std::streamsize>(tensor.bytes.size()))) {
    reject(place, "reading it failed");
  }
  if (header.foreign_byte_order) {
    for (uint64_t index = 0; index < tensor.size(); ++index) std::reverse(tensor.at(index), tensor.at(index + 1));
  }
  if (header.column_major) return row_major(tensor);
  return tensor;
}

std::string npy_bytes(const Tensor& tensor) {
  if (tensor.type == bfloat16) return npy_bytes(converted(tensor, float32, {}));
  return npy_file(static_cast<char>(tensor.type.kind), tensor.type.bytes, tensor.shape,
                  {reinterpret_cast<const char*>(tensor.at(0)), tensor.bytes.size()});
}

}  // namespace aivsim::launch
