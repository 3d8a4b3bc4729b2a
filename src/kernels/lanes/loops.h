// The loops that turn a function of one lane into a lane function. The compiler vectorises them.
#pragma once

#include <type_traits>

#include "kernels/lanes/avx2.h"
#include "kernels/lanes/work.h"

// An operand that is written in place must not send a loop to its scalar version.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#define ASCREF_INDEPENDENT_LANES _Pragma("clang loop vectorize(assume_safety)")
#else
#define ASCREF_INDEPENDENT_LANES _Pragma("GCC ivdep")
#endif

namespace ascref {

// Every NaN that arithmetic gives, since hosts differ in the one that they make.
inline constexpr uint32_t kFloatNan = INT32_MAX;

inline uint32_t bits_of(float value) { return load<uint32_t>(&value); }
inline float float_of(uint32_t bits) { return load<float>(&bits); }
inline uint32_t settled(float value) { return __builtin_isnan(value) ? kFloatNan : bits_of(value); }

// `function` takes one source or two, and its result has the size of an element of dst.
template <class From, class Function>
[[gnu::always_inline]] inline void map_lanes(const LaneWork& work, Function function) {
  uint8_t* const dst = work.dst;
  const uint8_t* const a = work.a;
  const uint8_t* const b = work.b;
  const size_t count = work.count;
  ASCREF_INDEPENDENT_LANES
  for (size_t i = 0; i < count; ++i) {
    const auto x = load<From>(a + i * sizeof(From));
    if constexpr (std::is_invocable_v<Function, From>) {
      const auto result = function(x);
      store(dst + i * sizeof result, result);
    } else {
      const auto result = function(x, load<From>(b + i * sizeof(From)));
      store(dst + i * sizeof result, result);
    }
  }
}

#ifdef __x86_64__
template <class From, class Function>
[[gnu::target("avx2")]] void map_lanes_with_avx2(const LaneWork& work, Function function) {
  map_lanes<From>(work, function);
}
#endif

// The same, compiled a second time for AVX2.
template <class From, class Function>
void map_lanes_quickly(const LaneWork& work, Function function) {
#ifdef __x86_64__
  if (work.modes.uses_avx2) return map_lanes_with_avx2<From>(work, function);
#endif
  map_lanes<From>(work, function);
}

// Work on half or bfloat16 as work on float. A float has over twice their bits, so rounding a sum,
// a product, a quotient or a root to float first changes nothing.
class AsFloats {
 public:
  explicit AsFloats(const LaneWork& work) : given_(work), work_(&work) {
    if (work.type != ASCREF_F32) widen();
  }
  const LaneWork& work() const { return *work_; }
  void finish() const {
    if (work_ != &given_) narrow();
  }

 private:
  void widen();
  void narrow() const;

  const LaneWork& given_;
  const LaneWork* work_;
  LaneWork wide_;
  Chunk a_, b_;
};

template <class Function>
void on_floats(const LaneWork& work, Function function) {
  AsFloats floats(work);
  map_lanes_quickly<float>(floats.work(), [function](float x, [[maybe_unused]] float y) {
    if constexpr (std::is_invocable_v<Function, float>) {
      return settled(function(x));
    } else {
      return settled(function(x, y));
    }
  });
  floats.finish();
}

// The same, for the lanes that the loop in avx2.cpp leaves.
template <class Function>
void on_floats(avx2::Step step, const LaneWork& work, Function function) {
  const size_t done = avx2::compute(step, work);
  if (done != work.count) on_floats(work.after(done), function);
}

// Calls `visit` with a zero of an integer type.
template <class Visit>
void with_integer(ascref_type type, const Visit& visit) {
  switch (type) {
    case ASCREF_I8: return visit(int8_t{});
    case ASCREF_U8: return visit(uint8_t{});
    case ASCREF_I16: return visit(int16_t{});
    case ASCREF_U16: return visit(uint16_t{});
    case ASCREF_I32: return visit(int32_t{});
    case ASCREF_U32: return visit(uint32_t{});
    case ASCREF_I64: return visit(int64_t{});
    default: return visit(uint64_t{});
  }
}

// `function` takes two sources of any integer type. The low bits of its result are kept.
template <class Function>
void on_integers(const LaneWork& work, Function function) {
  with_integer(work.type, [&](auto zero) {
    using T = decltype(zero);
    map_lanes<T>(work, [function](T x, T y) { return static_cast<T>(function(x, y)); });
  });
}

}  // namespace ascref
