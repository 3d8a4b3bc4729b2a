// Filling memory with a repeating element.
#pragma once

#include <algorithm>
#include <cwchar>

#include "ascref/memory.h"
#include "base/types.h"

namespace ascref {

inline constexpr uint64_t kUnwritten = ASCREF_FILL_PATTERN * 0x0001000100010001;

// Eight bytes of copies of an element of 1, 2, 4 or 8 bytes.
constexpr uint64_t repeated(uint64_t bits, size_t size) {
  if (size >= 8) return bits;
  const uint64_t mask = (uint64_t{1} << (8 * size)) - 1;
  return (bits & mask) * (UINT64_MAX / mask);
}

// Writes bytes [begin, end) of `base` as if the pattern repeated from `base` on.
inline void fill(uint8_t* base, size_t begin, size_t end, uint64_t pattern) {
  const auto fill_byte = [&](size_t at) { base[at] = static_cast<uint8_t>(pattern >> at % 8 * 8); };
  for (; begin < end && begin % 8 != 0; ++begin) fill_byte(begin);
  if (end > begin + 256 && repeated(pattern, sizeof(wchar_t)) == pattern &&
      reinterpret_cast<uintptr_t>(base) % alignof(wchar_t) == 0) {
    // This stores whole vectors and reads nothing, which halves the time.
    const size_t size = (end - begin) / 8 * 8;
    std::wmemset(reinterpret_cast<wchar_t*>(base + begin), static_cast<wchar_t>(pattern),
                 size / sizeof(wchar_t));
    begin += size;
  }
  const uint8_t* const first = base + begin;
  for (size_t words = 0; words < 32 && begin + 8 <= end; ++words, begin += 8)
    store(base + begin, pattern);
  while (begin + 8 <= end) {  // doubles what is there
    const size_t size = std::min<size_t>(base + begin - first, (end - begin) / 8 * 8);
    std::memcpy(base + begin, first, size);
    begin += size;
  }
  for (; begin < end; ++begin) fill_byte(begin);
}

}  // namespace ascref
