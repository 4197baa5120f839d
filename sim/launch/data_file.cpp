#include "sim/launch/data_file.h"

#include <cstring>
#include <fstream>

#include "sim/common/files.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

std::string place_and_path(const DataFile& file) { return fmt::format("{}: {}", file.place, file.path.string()); }

std::ifstream open_data(const DataFile& file) {
  std::error_code ignored;
  // Opening a pipe would wait for ever.
  if (std::filesystem::exists(file.path, ignored) && !std::filesystem::is_regular_file(file.path, ignored)) {
    reject(place_and_path(file), "it is not a regular file");
  }
  std::ifstream stream(file.path, std::ios::binary);
  if (!stream) reject(file.place, "cannot read {}: {}", file.path.string(), std::strerror(errno));
  return stream;
}

/// Flat data fit any shape of their size. [3, 4] does not fit [4, 3], which would scramble it.
bool shapes_agree(Shape stored, Shape wanted) {
  if (element_count(stored) != element_count(wanted)) return false;
  std::erase(stored, 1);
  std::erase(wanted, 1);
  return stored.size() <= 1 || wanted.size() <= 1 || stored == wanted;
}

Tensor read_raw_values(const DataFile& file, ElementType type, const Shape& shape) {
  std::ifstream stream = open_data(file);
  const uint64_t present = std::filesystem::file_size(file.path);
  const uint64_t wanted = element_count(shape) * type.bytes;
  if (present != wanted) {
    reject(place_and_path(file), "it has {} bytes, but {} {} takes {}", present, type.name(), text_of(shape), wanted);
  }
  Tensor tensor(type, shape);
  if (!stream.read(reinterpret_cast<char*>(tensor.at(0)), static_cast<std::streamsize>(wanted))) {
    reject(place_and_path(file), "reading it failed");
  }
  return tensor;
}

}  // namespace

bool DataFile::is_npy() const { return lower_case(path.extension()) == ".npy"; }
bool DataFile::is_bin() const { return lower_case(path.extension()) == ".bin"; }

NpyHeader DataFile::npy_header() const {
  std::ifstream stream = open_data(*this);
  return read_npy_header(stream, place_and_path(*this));
}

void DataFile::check_readable() const {
  std::ifstream stream = open_data(*this);
  if (is_npy()) read_npy_header(stream, place_and_path(*this));
}

Tensor DataFile::read_input(ElementType type, const Shape& shape) const {
  const ElementType stored = is_npy() ? npy_header().type : type;
  if (stored != type && !(type == bfloat16 && stored == float32)) {
    reject(place_and_path(*this),
           "it holds {}, but the argument is {}; change `dtype`, or save it with .astype(\"{}\")", stored.name(),
           type.name(), (type == bfloat16 ? float32 : type).name());
  }
  return read_expected(type, shape);
}

Tensor DataFile::read_expected(ElementType type, const Shape& shape) const {
  if (!is_npy()) return read_raw_values(*this, type, shape);
  const NpyHeader header = npy_header();
  if (!shapes_agree(header.shape, shape)) {
    reject(place_and_path(*this), "its shape is {}, but the argument's is {}", text_of(header.shape), text_of(shape));
  }
  std::ifstream stream = open_data(*this);
  Tensor tensor = converted(read_npy(stream, place_and_path(*this)), type, place_and_path(*this));
  tensor.shape = shape;
  return tensor;
}

void DataFile::write(const Tensor& tensor) const {
  if (is_npy()) return write_file(path, npy_bytes(tensor));
  write_file(path, {reinterpret_cast<const char*>(tensor.at(0)), tensor.bytes.size()});
}

}  // namespace aivsim::launch
