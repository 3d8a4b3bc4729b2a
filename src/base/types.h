// Element types, and access to memory that may be unaligned on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "ascref/base.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "records are little endian");

namespace ascref {

struct TypeInfo {
  const char* name;
  uint32_t size;
  bool is_signed;
  int exponent_bits;  // 0 for an integer
  int fraction_bits;
  bool shares_bytes = false;  // two elements to each

  constexpr uint32_t bits() const { return shares_bytes ? 4 : 8 * size; }
  constexpr bool is_float() const { return exponent_bits != 0; }
  constexpr uint64_t sign_bit() const { return uint64_t{1} << (bits() - 1); }
  constexpr uint64_t infinity() const { return sign_bit() - (uint64_t{1} << fraction_bits); }
};

inline constexpr TypeInfo kTypes[] = {
    {"an unknown type", 0, false, 0, 0},
    {"float", 4, true, 8, 23},
    {"half", 2, true, 5, 10},
    {"bfloat16", 2, true, 8, 7},
    {"int8", 1, true, 0, 0},
    {"uint8", 1, false, 0, 0},
    {"int16", 2, true, 0, 0},
    {"uint16", 2, false, 0, 0},
    {"int32", 4, true, 0, 0},
    {"uint32", 4, false, 0, 0},
    {"int64", 8, true, 0, 0},
    {"uint64", 8, false, 0, 0},
    {"bool", 1, false, 0, 0},
    {"int4", 1, true, 0, 0, true},
    {"double", 8, true, 11, 52},
    {"complex32", 4, true, 5, 10},
    {"complex64", 8, true, 8, 23},
    {"fp8_e4m3fn", 1, true, 4, 3},
    {"fp8_e5m2", 1, true, 5, 2},
    {"fp8_e8m0", 1, false, 8, 0},
    {"hifloat8", 1, true, 4, 3},  // at most; the fields vary in width
    {"fp4_e2m1", 1, true, 2, 1, true},
    {"fp4_e1m2", 1, true, 1, 2, true},
};

constexpr const TypeInfo& type_info(ascref_type type) {
  return kTypes[type >= 0 && type <= ASCREF_FP4_E1M2 ? type : ASCREF_TYPE_NONE];
}

// The type of the two parts of a complex number. Any other type is its own.
constexpr ascref_type part_type(ascref_type type) {
  return type == ASCREF_COMPLEX32 ? ASCREF_F16 : type == ASCREF_COMPLEX64 ? ASCREF_F32 : type;
}

template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);  // NOLINT(clang-analyzer-core.NonNullParamChecker)
  return value;
}

template <class T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);  // NOLINT(clang-analyzer-core.NonNullParamChecker)
}

// An element of 1, 2, 4 or 8 bytes, zero-extended.
inline uint64_t load_bits(const void* from, size_t size) {
  switch (size) {
    case 1: return load<uint8_t>(from);
    case 2: return load<uint16_t>(from);
    case 4: return load<uint32_t>(from);
    default: return load<uint64_t>(from);
  }
}

inline void store_bits(void* to, size_t size, uint64_t bits) {
  switch (size) {
    case 1: return store(to, static_cast<uint8_t>(bits));
    case 2: return store(to, static_cast<uint16_t>(bits));
    case 4: return store(to, static_cast<uint32_t>(bits));
    default: return store(to, bits);
  }
}

constexpr uint64_t round_up(uint64_t value, uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

}  // namespace ascref
