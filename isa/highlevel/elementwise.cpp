// Runs a formula chunk by chunk, in as much temporary space as there is.
#include <numbers>

#include "isa/highlevel/device_traits.h"
#include "isa/highlevel/formulas.h"
#include "isa/highlevel/scalar_work.h"
#include "isa/highlevel/scratch.h"

namespace aivsim::highlevel {
namespace formula {

void polynomial(const Tile& out, const Tile& x, std::span<const double> coefficients) {
  op::mul(out, x, coefficients.back());
  for (size_t i = coefficients.size() - 2; i > 0; --i) {
    op::add(out, out, coefficients[i]);
    op::mul(out, out, x);
  }
  if (coefficients[0] != 0) op::add(out, out, coefficients[0]);
}

void copy_sign(const Tile& magnitude, const Tile& source, const Tile& slot) {
  op::shift_right(slot, source, 31);
  op::shift_left(slot, slot, 31);
  op::bit_or(magnitude, magnitude, slot);
}

void mask_numbers(const Tile& mask, const Tile& x) {
  const Tile bits = mask.as(signed_like(x.type));
  op::abs(mask, x);
  op::add(bits, bits, x.type == DType::f16 ? -0x7C01 : -0x7F800001);
  op::sign_mask(bits, bits);
}

void bitwise_xor(const Chunk& c) {
  op::bit_and(c.t[0], c.x, c.y);
  op::bit_not(c.t[0], c.t[0]);
  op::bit_or(c.out, c.x, c.y);
  op::bit_and(c.out, c.out, c.t[0]);
}

namespace {

template <Rounding rounding>
void to_integer(const Chunk& c) {
  op::cast(c.out, c.x, rounding);
}

void frac(const Chunk& c) {
  op::cast(c.out, c.x, Rounding::toward_zero);
  op::sub(c.out, c.x, c.out);
}

/// x - trunc(x / y) y
void fmod(const Chunk& c) {
  op::div(c.t[0], c.x, c.y);
  op::cast(c.out, c.t[0], Rounding::toward_zero);
  op::mul(c.out, c.out, c.y);
  op::sub(c.out, c.x, c.out);
}

/// Two factors lift the smallest subnormal to 1. NaN gives 0.
void sign(const Chunk& c) {
  const double lift = c.x.type == DType::f16 ? 0x1p12 : 0x1p75;
  op::clamp(c.out, c.x, -1, 1);
  op::mul(c.out, c.out, lift);
  op::mul(c.out, c.out, lift);
  op::clamp(c.out, c.out, -1, 1);
  mask_numbers(c.t[0], c.out);
  op::bit_and(c.out, c.out, c.t[0]);
}

void natural_log(const Chunk& c) { op::ln(c.out, c.x); }

void log2(const Chunk& c) {
  op::ln(c.out, c.x);
  op::mul(c.out, c.out, std::numbers::log2e);
}

void log10(const Chunk& c) {
  op::ln(c.out, c.x);
  op::mul(c.out, c.out, std::numbers::log10e);
}

void clamp_max(const Chunk& c) { op::min(c.out, c.x, c.variant.parameter); }
void clamp_min(const Chunk& c) { op::max(c.out, c.x, c.variant.parameter); }

void axpy(const Chunk& c) {
  op::copy(c.out, c.y);
  op::axpy(c.out, c.x, c.variant.parameter);
}

}  // namespace
}  // namespace formula

namespace {

enum class Arithmetic : uint8_t { own_type, in_float };
enum class Overlap : uint8_t {
  harmless,    ///< `out` is first written once the inputs are done with
  needs_slot,  ///< an output on an input goes through a slot
};

struct Recipe {
  void (*evaluate)(const Chunk&);
  uint32_t slots;
  Arithmetic arithmetic = Arithmetic::in_float;
  Overlap overlap = Overlap::needs_slot;
};

Recipe recipe_for(Function function, DType type, const Variant& variant) {
  constexpr auto own = Arithmetic::own_type;
  constexpr auto wide = Arithmetic::in_float;
  constexpr auto harmless = Overlap::harmless;
  const auto chosen = variant.high_precision ? wide : own;
  switch (function) {
    case Function::acos:
      return {formula::acos, 2, wide, harmless};
    case Function::acosh:
      return {formula::acosh, 1, wide, harmless};
    case Function::asin:
      return {formula::asin, 2, wide, harmless};
    case Function::asinh:
      return {formula::asinh, 1};
    case Function::atan:
      return {formula::atan, 2, wide, harmless};
    case Function::atanh:
      return {formula::atanh, 1, wide, harmless};
    case Function::axpy:
      return {formula::axpy, 0};
    case Function::bitwise_xor:
      return {formula::bitwise_xor, 1, own, harmless};
    case Function::ceil:
      return {formula::to_integer<Rounding::up>, 0, wide, harmless};
    case Function::clamp_max:
      return {formula::clamp_max, 0, own, harmless};
    case Function::clamp_min:
      return {formula::clamp_min, 0, own, harmless};
    case Function::cos:
      return {formula::cos, 2};
    case Function::cosh:
      return {formula::cosh, 1, wide, harmless};
    case Function::digamma:
      return {formula::digamma, 6};
    case Function::erf:
      return {formula::erf, 2, wide, harmless};
    case Function::erfc:
      return {formula::erfc, 4};
    case Function::exp:
      return variant.parameter == 0 ? Recipe{formula::exp, 0, own, harmless} : Recipe{formula::exp, 2, wide, harmless};
    case Function::faster_gelu:
      return {formula::faster_gelu, 0, chosen};
    case Function::faster_gelu_v2:
      return {formula::faster_gelu_v2, 2, chosen, harmless};
    case Function::floor:
      return {formula::to_integer<Rounding::down>, 0, wide, harmless};
    case Function::fmod:
      return {formula::fmod, 1};
    case Function::frac:
      return {formula::frac, 0};
    case Function::geglu:
      return {formula::geglu, 0};
    case Function::gelu:
      return {formula::gelu, 1, chosen};
    case Function::lgamma:
      return {formula::lgamma, 6};
    case Function::log:
      return {formula::natural_log, 0, own, harmless};
    case Function::log10:
      return {formula::log10, 0, own, harmless};
    case Function::log2:
      return {formula::log2, 0, wide, harmless};
    case Function::power:
      return type == DType::s32 ? Recipe{formula::integer_power, 3, own} : Recipe{formula::real_power, 3};
    case Function::reglu:
      return {formula::reglu, 0};
    case Function::round:
      return {formula::to_integer<Rounding::nearest>, 0, wide, harmless};
    case Function::sigmoid:
      return {formula::sigmoid, 1, own, harmless};
    case Function::sign:
      return {formula::sign, 1, own, harmless};
    case Function::sin:
      return {formula::sin, 2};
    case Function::sinh:
      return {formula::sinh, 1, wide, harmless};
    case Function::swiglu:
      return {formula::swiglu, 0};
    case Function::swish:
      return {formula::swish, 0, own};
    case Function::tan:
      return {formula::tan, 4, wide, harmless};
    case Function::tanh:
      return {formula::tanh, 1, wide, harmless};
    case Function::trunc:
      break;
  }
  return {formula::to_integer<Rounding::toward_zero>, 0, wide, harmless};
}

/// An input, and the slot that it goes through if it is a scalar or of another type.
struct Input {
  Input(const Operand& source, uint32_t count, DType type)
      : operand(source),
        tile(vector_of(source, count)),
        is_staged(source.is_given() && (source.is_scalar || source.type != type)) {}

  bool reaches(const Tile& other) const { return operand.is_given() && !operand.is_scalar && other.overlaps(tile); }
  bool lies_under(const Tile& dst) const { return !is_staged && reaches(dst); }

  Tile load(Piece piece) const {
    if (!is_staged) return tile.part(piece);
    if (operand.is_scalar)
      op::fill(slot.sized_as(piece), operand.value);
    else
      op::cast(slot.sized_as(piece), tile.part(piece));
    return slot.sized_as(piece);
  }

  Operand operand;
  Tile tile;
  bool is_staged;
  Tile slot;
};

}  // namespace

void elementwise(Function function, Operand dst, Operand src0, Operand src1, Operand tmp, uint32_t count,
                 Variant variant) {
  if (count == 0) return;
  require_fits_ub({count}, dst.type);
  const MaskScope mask;
  const Tile result = vector_of(dst, count);
  if (function == Function::axpy && dst.type == DType::f32)
    return op::axpy(result, vector_of(src0, count), variant.parameter);

  const Recipe recipe = recipe_for(function, dst.type, variant);
  const DType type = recipe.arithmetic == Arithmetic::in_float ? DType::f32 : dst.type;
  Input x(src0, count, type);
  Input y(src1, count, type);
  const DeviceTraits device = traits_of(function, dst.type, variant, src0.is_scalar || src1.is_scalar);
  if (device.rereads_x && x.reaches(result) && !require_apart(result, x.tile)) return;
  if (device.rereads_y && y.reaches(result) && !require_apart(result, y.tile)) return;
  const bool on_input = recipe.overlap == Overlap::needs_slot && (x.lies_under(result) || y.lies_under(result));
  const bool stages_out = on_input || dst.type != type;
  const bool out_has_slot = stages_out && !(x.is_staged && recipe.overlap == Overlap::harmless);
  const uint32_t slots = recipe.slots + (x.is_staged ? 1 : 0) + (y.is_staged ? 1 : 0) + (out_has_slot ? 1 : 0);

  const uint64_t helper_minimum =
      tmp_size::elementwise(function, count, isa::bytes_of(dst.type), variant.reuses_source).min;
  const uint32_t element_bytes = std::max(slots * isa::bytes_of(type), device.element_bytes);
  Scratch scratch(element_bytes == 0 ? Operand{} : tmp, {helper_minimum, isa::ub_capacity});
  if (device.splits_space) charge(ScalarWork::splitting_space);
  const Piece largest = scratch.largest_piece(1, count, element_bytes, device.granule);
  Chunk chunk{.variant = variant};
  for (uint32_t i = 0; i < recipe.slots; ++i) chunk.t[i] = scratch.take(type, largest);
  if (x.is_staged) x.slot = scratch.take(type, largest);
  if (y.is_staged) y.slot = scratch.take(type, largest);
  const Tile out_slot = out_has_slot ? scratch.take(type, largest) : x.slot;
  if (const Tile taken = scratch.taken(); taken.overlaps(result) || x.reaches(taken) || y.reaches(taken)) {
    return report_bad_argument("the temporary tensor overlaps an operand", "give it UB of its own");
  }

  for_each_piece(1, count, largest, [&](Piece piece) {
    for (Tile& slot : chunk.t) slot = slot.sized_as(piece);
    chunk.x = x.load(piece);
    chunk.y = y.load(piece);
    chunk.out = stages_out ? out_slot.sized_as(piece) : result.part(piece);
    recipe.evaluate(chunk);
    if (stages_out) op::cast(result.part(piece), chunk.out);
    const Tile done = result.part(piece);
    for (uint32_t pass = 0; pass < device.further_passes; ++pass) op::max(done, done, done);
    if (device.spends_x) op::spend(x.tile.part(piece));
  });
}

}  // namespace aivsim::highlevel
