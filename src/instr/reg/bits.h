// A bit for each byte of a register: a mask, or a set of its bytes.
#pragma once

#include <algorithm>
#include <array>

#include "ascref/reg.h"
#include "base/types.h"

namespace ascref::reg {

inline constexpr size_t kBytes = ASCREF_REG_BYTES;

struct Bits {
  std::array<uint64_t, 4> words{};

  static constexpr Bits all() { return {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}}; }

  static Bits first(uint64_t count) {
    Bits bits;
    for (uint64_t i = 0; i < 4 && count > 64 * i; ++i)
      bits.words[i] = UINT64_MAX >> (64 - std::min<uint64_t>(count - 64 * i, 64));
    return bits;
  }

  bool has(size_t bit) const { return (words[bit / 64] >> bit % 64 & 1) != 0; }
  void set(size_t bit, bool value = true) { words[bit / 64] |= uint64_t{value} << bit % 64; }
  bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
  bool is_full() const { return (words[0] & words[1] & words[2] & words[3]) == UINT64_MAX; }
  bool any_in_block(size_t block) const {
    return static_cast<uint32_t>(words[block / 2] >> block % 2 * 32) != 0;
  }

  template <class Function>
  Bits map(const Function& function) const {
    return {{function(words[0]), function(words[1]), function(words[2]), function(words[3])}};
  }

  Bits operator~() const {
    return map([](uint64_t word) { return ~word; });
  }
  Bits operator&(const Bits& other) const {
    return {{words[0] & other.words[0], words[1] & other.words[1], words[2] & other.words[2],
             words[3] & other.words[3]}};
  }
  Bits operator|(const Bits& other) const { return ~(~*this & ~other); }
  Bits operator^(const Bits& other) const { return (*this | other) & ~(*this & other); }

  // A lane has 1, 2, 4 or 8 bytes, so none lies in two words.

  // The bits that are `at` bytes into each lane, moved to the start of the lane.
  Bits starts(size_t size, size_t at = 0) const {
    constexpr uint8_t kStarts[] = {0, 0xFF, 0x55, 0, 0x11, 0, 0, 0, 0x01};
    const uint64_t pattern = kStarts[size] * uint64_t{0x0101010101010101};
    return map([=](uint64_t word) { return word >> at & pattern; });
  }

  // Each bit of starts() becomes `count` bits, from `at` bytes on.
  Bits widened(size_t count, size_t at = 0) const {
    return map([=](uint64_t word) { return ((word << count) - word) << at; });
  }

  // Every byte of the lanes that a mask selects.
  Bits lanes(size_t size) const { return starts(size).widened(size); }

  // Every byte of the lanes that have any bit.
  Bits touched(size_t size) const {
    const auto fold = [=](uint64_t word) {
      for (size_t step = 1; step < size; step *= 2) word |= word >> step;
      return word;
    };
    return map(fold).lanes(size);
  }
};

// The mask for lanes of `size` bytes, from a bit for each lane.
inline Bits for_lanes(const void* bits, size_t size) {
  Bits mask;
  const size_t each = 8 / size;  // bytes of `bits` for a word of the mask
  for (size_t i = 0; i < 4; ++i) {
    uint64_t word = load_bits(static_cast<const uint8_t*>(bits) + i * each, each);
    for (size_t apart = 1; apart < size; apart *= 2) {  // moves bit n to bit 2n
      word = (word | word << 16) & 0x0000FFFF0000FFFF;
      word = (word | word << 8) & 0x00FF00FF00FF00FF;
      word = (word | word << 4) & 0x0F0F0F0F0F0F0F0F;
      word = (word | word << 2) & 0x3333333333333333;
      word = (word | word << 1) & 0x5555555555555555;
    }
    mask.words[i] = word;
  }
  return mask;
}

// Eight bytes, each 0xFF or 0 as its bit is.
inline constexpr auto kByteMasks = [] {
  std::array<uint64_t, 256> masks{};
  for (size_t bits = 0; bits < masks.size(); ++bits) {
    for (size_t i = 0; i < 8; ++i) masks[bits] |= (bits >> i & 1) * 0xFF << 8 * i;
  }
  return masks;
}();

// Writes 0xFF or 0 for each bit of `count` bytes.
inline void bits_to_bytes(uint8_t* to, const void* bits, size_t count = sizeof(Bits)) {
  for (size_t i = 0; i < count; ++i)
    store(to + 8 * i, kByteMasks[static_cast<const uint8_t*>(bits)[i]]);
}

inline Bits bytes_to_bits(const uint8_t* bytes) {
  std::array<uint8_t, sizeof(Bits)> bits{};
  for (size_t i = 0; i < bits.size(); ++i)
    bits[i] = (load<uint64_t>(bytes + 8 * i) & 0x0101010101010101) * 0x0102040810204080 >> 56;
  return {load<std::array<uint64_t, 4>>(bits.data())};
}

// `to` may be either source.
inline void blend(uint8_t* to, const Bits& bytes, const uint8_t* if_set, const uint8_t* if_clear) {
  for (size_t at = 0; at < kBytes; at += 8) {
    const uint64_t set = kByteMasks[bytes.words[at / 64] >> at % 64 & 0xFF];
    store(to + at, (load<uint64_t>(if_set + at) & set) | (load<uint64_t>(if_clear + at) & ~set));
  }
}

// Copies elements of `size` bytes. The steps count elements.
template <size_t kToStep, size_t kFromStep>
void copy_lanes(size_t size, uint8_t* __restrict to, const uint8_t* __restrict from, size_t count) {
  const auto copy = [=](auto zero) {
    for (size_t i = 0; i < count; ++i)
      store(to + i * kToStep * sizeof zero,
            load<decltype(zero)>(from + i * kFromStep * sizeof zero));
  };
  switch (size) {
    case 1: return copy(uint8_t{});
    case 2: return copy(uint16_t{});
    case 4: return copy(uint32_t{});
    default: return copy(uint64_t{});
  }
}

// Two registers from and to 512 bytes in which their elements take turns.
inline void interleave(size_t size, uint8_t* both, const uint8_t* even, const uint8_t* odd) {
  copy_lanes<2, 1>(size, both, even, kBytes / size);
  copy_lanes<2, 1>(size, both + size, odd, kBytes / size);
}

inline void deinterleave(size_t size, uint8_t* even, uint8_t* odd, const uint8_t* both) {
  copy_lanes<1, 2>(size, even, both, kBytes / size);
  copy_lanes<1, 2>(size, odd, both + size, kBytes / size);
}

// Each element becomes the low part of a lane 2 or 4 times its size, and back.
inline void spread(size_t size, size_t ratio, uint8_t* lanes, const uint8_t* packed,
                   size_t at = 0) {
  std::memset(lanes, 0, kBytes);
  (ratio == 2 ? copy_lanes<2, 1> : copy_lanes<4, 1>)(size, lanes + at, packed,
                                                     kBytes / size / ratio);
}

inline void pack(size_t size, size_t ratio, uint8_t* packed, const uint8_t* lanes) {
  (ratio == 2 ? copy_lanes<1, 2> : copy_lanes<1, 4>)(size, packed, lanes, kBytes / size / ratio);
}

}  // namespace ascref::reg
