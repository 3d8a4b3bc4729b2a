// Copies, logic and shifts, which take an element as its bits.
#include "kernels/lanes/functions.h"
#include "kernels/lanes/loops.h"

namespace ascref::lane {
namespace {

LaneWork as_bytes(const LaneWork& work) {
  LaneWork bytes = work.step(ASCREF_U8, work.dst, work.a, work.b);
  bytes.count = work.count * type_info(work.type).bits() / 8;
  return bytes;
}

// A negative distance counts as a very long one.
template <class T>
constexpr bool is_within_width(T distance) {
  return static_cast<std::make_unsigned_t<T>>(distance) < 8 * sizeof(T);
}

template <class T>
constexpr T shifted_right(T x, T distance) {
  if (is_within_width(distance)) return static_cast<T>(x >> distance);
  return static_cast<T>(std::is_signed_v<T> ? x >> (8 * sizeof(T) - 1) : 0);
}

}  // namespace

void copy(const LaneWork& work) { std::memmove(work.dst, work.a, as_bytes(work).count); }

void bit_not(const LaneWork& work) {
  map_lanes<uint8_t>(as_bytes(work), [](uint8_t x) -> uint8_t { return ~x; });
}

void bit_and(const LaneWork& work) {
  map_lanes<uint8_t>(as_bytes(work), [](uint8_t x, uint8_t y) -> uint8_t { return x & y; });
}

void bit_or(const LaneWork& work) {
  map_lanes<uint8_t>(as_bytes(work), [](uint8_t x, uint8_t y) -> uint8_t { return x | y; });
}

void bit_xor(const LaneWork& work) {
  map_lanes<uint8_t>(as_bytes(work), [](uint8_t x, uint8_t y) -> uint8_t { return x ^ y; });
}

// The sign bit is not kept, though the manual says so: the vendor's tests on a device expect this.
void shift_left(const LaneWork& work) {
  on_integers(work, [](auto x, auto distance) {
    return is_within_width(distance) ? static_cast<uint64_t>(x) << distance : 0;
  });
}

void shift_right(const LaneWork& work) {
  on_integers(work, [](auto x, auto distance) { return shifted_right(x, distance); });
}

// A signed element gains the last bit that was shifted out.
void shift_right_round(const LaneWork& work) {
  on_integers(work, [](auto x, auto distance) {
    using T = decltype(x);
    const bool rounds = std::is_signed_v<T> && distance > 0;
    return shifted_right(x, distance) + (rounds ? shifted_right<T>(x, distance - 1) & 1 : 0);
  });
}

}  // namespace ascref::lane
