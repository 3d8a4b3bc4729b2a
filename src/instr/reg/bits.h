// A bit for each byte of a register: a mask, or a set of its bytes.
#pragma once

#include <algorithm>
#include <array>

#include "ascref/reg.h"
#include "base/types.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace ascref::reg {

inline constexpr size_t kBytes = ASCREF_REG_BYTES;

// How many lanes of 1, 2, 4 or 8 bytes fit, without the cost of a division.
constexpr size_t lanes_in(size_t bytes, size_t size) { return bytes >> __builtin_ctzll(size); }

struct Bits {
  std::array<uint64_t, 4> words{};

  static constexpr Bits all() { return {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}}; }

  static Bits first(uint64_t count) {
    const auto from = [=](uint64_t start) {
      return count <= start ? 0 : UINT64_MAX >> (64 - std::min<uint64_t>(count - start, 64));
    };
    return {{from(0), from(64), from(128), from(192)}};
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
    static constexpr uint8_t kStarts[] = {0, 0xFF, 0x55, 0, 0x11, 0, 0, 0, 0x01};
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

// Each byte is 0xFF or 0.
inline Bits bytes_to_bits(const uint8_t* bytes) {
  const auto word_at = [=](size_t start) {
    uint64_t word = 0;
#ifdef __SSE2__
    for (size_t i = 0; i < 64; i += 16)
      word |= static_cast<uint64_t>(_mm_movemask_epi8(load<__m128i>(bytes + start + i))) << i;
#else
    for (size_t i = 0; i < 64; i += 8)
      word |=
          (load<uint64_t>(bytes + start + i) & 0x0101010101010101) * 0x0102040810204080 >> 56 << i;
#endif
    return word;
  };
  return {{word_at(0), word_at(64), word_at(128), word_at(192)}};
}

// `to` may be either source.
inline void blend(uint8_t* to, const Bits& bytes, const uint8_t* if_set, const uint8_t* if_clear) {
  for (size_t at = 0; at < kBytes; at += 64) {
    uint64_t word = bytes.words[at / 64];
    if (word == 0 || word == UINT64_MAX) {
      const uint8_t* from = word != 0 ? if_set : if_clear;
      if (from != to) std::memcpy(to + at, from + at, 64);
      continue;
    }
    for (size_t i = at; i < at + 64; i += 8, word >>= 8) {
      const uint64_t set = kByteMasks[word & 0xFF];
      store(to + i, (load<uint64_t>(if_set + i) & set) | (load<uint64_t>(if_clear + i) & ~set));
    }
  }
}

// Calls `visit` with a zero of 1, 2, 4 or 8 bytes.
template <class Visit>
void with_size(size_t size, const Visit& visit) {
  switch (size) {
    case 1: return visit(uint8_t{});
    case 2: return visit(uint16_t{});
    case 4: return visit(uint32_t{});
    default: return visit(uint64_t{});
  }
}

// A loop in a lambda would load its pointers again after each store, and not become vectors.
template <class T, size_t kToStep, size_t kFromStep>
void copy_as(uint8_t* __restrict to, const uint8_t* __restrict from, size_t count) {
  for (size_t i = 0; i < count; ++i)
    store(to + i * kToStep * sizeof(T), load<T>(from + i * kFromStep * sizeof(T)));
}

template <class To, class From>
void resize_as(uint8_t* __restrict to, const uint8_t* __restrict from, int shift) {
  for (size_t i = 0; i < kBytes / std::max(sizeof(To), sizeof(From)); ++i) {
    const auto x = load<From>(from + i * sizeof(From));
    const auto resized = sizeof(To) > sizeof(From) ? static_cast<To>(static_cast<To>(x) << shift)
                                                   : static_cast<To>(x >> shift);
    store(to + i * sizeof(To), resized);
  }
}

// Copies elements of `size` bytes. The steps count elements.
template <size_t kToStep, size_t kFromStep>
void copy_lanes(size_t size, uint8_t* to, const uint8_t* from, size_t count) {
  with_size(size, [=](auto zero) { copy_as<decltype(zero), kToStep, kFromStep>(to, from, count); });
}

// Two registers from and to 512 bytes in which their elements take turns.
inline void interleave(size_t size, uint8_t* both, const uint8_t* even, const uint8_t* odd) {
  copy_lanes<2, 1>(size, both, even, lanes_in(kBytes, size));
  copy_lanes<2, 1>(size, both + size, odd, lanes_in(kBytes, size));
}

inline void deinterleave(size_t size, uint8_t* even, uint8_t* odd, const uint8_t* both) {
  copy_lanes<1, 2>(size, even, both, lanes_in(kBytes, size));
  copy_lanes<1, 2>(size, odd, both + size, lanes_in(kBytes, size));
}

// Calls `visit` with a zero of `size` bytes, and one of 2 or 4 times that.
template <class Visit>
void with_sizes(size_t size, size_t ratio, const Visit& visit) {
  with_size(size, [&](auto narrow) {
    with_size(size * ratio, [&](auto wide) {
      if constexpr (sizeof wide > sizeof narrow) visit(narrow, wide);
    });
  });
}

// Each element goes `at` bytes into a lane 2 or 4 times its size, and back.
inline void spread(size_t size, size_t ratio, uint8_t* lanes, const uint8_t* packed,
                   size_t at = 0) {
  with_sizes(size, ratio, [=](auto narrow, auto wide) {
    resize_as<decltype(wide), decltype(narrow)>(lanes, packed, static_cast<int>(8 * at));
  });
}

inline void pack(size_t size, size_t ratio, uint8_t* packed, const uint8_t* lanes, size_t at = 0) {
  with_sizes(size, ratio, [=](auto narrow, auto wide) {
    resize_as<decltype(narrow), decltype(wide)>(packed, lanes, static_cast<int>(8 * at));
  });
}

}  // namespace ascref::reg
