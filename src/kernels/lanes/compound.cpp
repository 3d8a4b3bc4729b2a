// The lane functions that take several steps. The manual's tables of edge cases show that a device
// rounds after each one.
#include <algorithm>
#include <cmath>

#include "kernels/lanes/fill.h"
#include "kernels/lanes/formats.h"
#include "kernels/lanes/functions.h"
#include "kernels/lanes/loops.h"

namespace ascref::lane {
namespace {

// Runs `first` on the sources and then `second`, if any, on its result, and converts that to dst.
void then_convert(LaneWork work, LaneFunction first, LaneFunction second = nullptr,
                  ascref_rounding rounding = ASCREF_ROUND_EVEN) {
  Chunk chunk;
  const bool converts = work.dst_type != work.type;
  uint8_t* result = converts ? chunk.bytes : work.dst;
  work.modes.saturates_integers |= work.dst_type == ASCREF_I8;
  first(work.step(work.type, result, work.a, work.b));
  if (second != nullptr) second(work.step(work.type, result, result));
  if (converts) convert(work.conversion(work.dst_type, work.dst, work.type, result, rounding));
}

void scale_to_half(const LaneWork& work) {
  Chunk floats;
  const float scale = to_float(ASCREF_F16, work.modes.deq_scale);
  map_lanes_quickly<int32_t>(work.step(ASCREF_I32, floats.bytes, work.a),
                             [scale](int32_t x) { return static_cast<float>(x) * scale; });
  convert(work.conversion(ASCREF_F16, work.dst, ASCREF_F32, floats.bytes));
}

}  // namespace

void cast(const LaneWork& work) {
  if (work.type == work.dst_type) return round_whole(work);
  if (work.type == ASCREF_I32 && work.dst_type == ASCREF_F16) return scale_to_half(work);
  convert(work);
}

bool takes_any_count(LaneFunction function, const LaneWork& work) {
  const ascref_type to = work.dst_type;
  if (function != cast)
    return to == ASCREF_F32 && (function == add || function == subtract || function == multiply);
  return to == ASCREF_F32 ||
         (work.type == ASCREF_F32 && (to == ASCREF_F16 || to == ASCREF_BF16 || to == ASCREF_I32));
}

// DEQSCALE holds the top 19 bits of a float scale, a 9-bit offset at bit 37, and at bit 46 whether
// the result is signed. The scaled value is held to 9 bits before the offset is added.
void dequantize(const LaneWork& work) {
  for (size_t i = 0; i < work.count; ++i) {
    const auto setting = load<uint64_t>(work.b + i % 16 * 8);
    const float scaled = static_cast<float>(load<int16_t>(work.a + 2 * i)) *
                         float_of(static_cast<uint32_t>(setting) & 0xFFFFE000);
    const int value =
        std::isnan(scaled) ? 0 : static_cast<int>(std::rint(std::clamp(scaled, -256.0F, 255.0F)));
    const int offset = static_cast<int>((setting >> 37 & 0x1FF) ^ 0x100) - 0x100;
    const int least = (setting >> 46 & 1) != 0 ? INT8_MIN : 0;
    work.dst[i] = static_cast<uint8_t>(std::clamp(value + offset, least, least + UINT8_MAX));
  }
}

// The vendor's code negates the scalar as a float, which rounds a large int32.
void add_negated(const LaneWork& work) {
  LaneWork scalar = work;
  scalar.modes.saturates_floats = false;
  scalar.modes.saturates_casts = work.type == ASCREF_I32;
  scalar.count = 1;
  uint8_t value[sizeof(float)];
  uint8_t bits[sizeof(uint64_t)] = {};
  convert(scalar.conversion(ASCREF_F32, value, work.type, work.b));
  store(value, settled(0 - load<float>(value)));
  convert(scalar.conversion(work.type, bits, ASCREF_F32, value));
  Chunk negated;
  const size_t size = type_info(work.type).size;
  fill(negated.bytes, 0, work.count * size, repeated(load<uint64_t>(bits), size));
  add(work.step(work.type, work.dst, work.a, negated.bytes));
}

void add_relu(const LaneWork& work) { then_convert(work, add, relu); }
void subtract_relu(const LaneWork& work) { then_convert(work, subtract, relu); }
void multiply_cast(const LaneWork& work) { then_convert(work, multiply); }
void multiply_round(const LaneWork& work) {
  then_convert(work, multiply, nullptr, ASCREF_ROUND_AWAY);
}
void absolute_difference(const LaneWork& work) { then_convert(work, subtract, absolute); }

void exponential_difference(const LaneWork& work) {
  Chunk a;
  Chunk b;
  convert(work.conversion(ASCREF_F32, a.bytes, work.type, work.a));
  convert(work.conversion(ASCREF_F32, b.bytes, work.type, work.b));
  LaneWork wide = work.step(ASCREF_F32, work.dst, a.bytes, b.bytes);
  wide.dst_type = work.dst_type;
  then_convert(wide, subtract, [](const LaneWork& sums) { flush_subnormals(exponential, sums); });
}

void add_deq_relu(const LaneWork& work) {
  Chunk sums;
  add(work.step(ASCREF_I32, sums.bytes, work.a, work.b));
  scale_to_half(work.conversion(ASCREF_F16, work.dst, ASCREF_I32, sums.bytes));
  relu(work.step(ASCREF_F16, work.dst, work.dst));
}

void add_product(const LaneWork& work) {
  if (work.type == work.dst_type) return multiply_add(work, work.dst);
  Chunk a;
  Chunk b;
  convert(work.conversion(work.dst_type, a.bytes, work.type, work.a));
  convert(work.conversion(work.dst_type, b.bytes, work.type, work.b));
  multiply_add(work.step(work.dst_type, work.dst, a.bytes, b.bytes), work.dst);
}

void scale_add(const LaneWork& work) {
  multiply_add(work.step(work.type, work.dst, work.a, work.dst), work.b);
}

void scale_add_relu(const LaneWork& work) { then_convert(work, scale_add, relu); }

}  // namespace ascref::lane
