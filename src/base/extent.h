// A set of bytes: equal pieces at equal distances.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace ascref {

// Sizes saturate at a value that no memory can hold, so they never wrap.
inline constexpr uint64_t kHuge = uint64_t{1} << 62;

constexpr uint64_t times(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? kHuge : std::min(product, kHuge);
}

struct Extent {
  uint64_t begin = 0;
  uint64_t size = 0;  // of one piece
  uint64_t count = 1;
  uint64_t stride = 0;  // above `size` when `count` is above 1

  static constexpr Extent bytes(uint64_t size) { return {0, std::min(size, kHuge), 1, 0}; }

  // Pieces that touch or overlap become one.
  static constexpr Extent pieces(uint64_t size, uint64_t count, uint64_t stride,
                                 uint64_t begin = 0) {
    if (size == 0 || count == 0) return {};
    const uint64_t span = std::min(times(count - 1, stride) + std::min(size, kHuge), kHuge);
    if (count == 1 || stride <= size || span == kHuge) return {begin, span, 1, 0};
    return {begin, size, count, stride};
  }

  // The first piece that ends after `address`; it may be `count` or more.
  constexpr uint64_t piece_from(uint64_t address) const {
    if (address < begin + size) return 0;
    return count == 1 ? 1 : (address - begin - size) / stride + 1;
  }

  constexpr uint64_t end() const { return begin + (count - 1) * stride + size; }
  constexpr bool operator==(const Extent& other) const {
    return begin == other.begin && size == other.size && count == other.count &&
           stride == other.stride;
  }
  constexpr Extent at(uint64_t address) const { return {address + begin, size, count, stride}; }
};

struct ByteRange {
  uint64_t begin;
  uint64_t end;
};

constexpr bool is_empty(const ByteRange& range) { return range.begin >= range.end; }
constexpr bool covers(const ByteRange& outer, const ByteRange& inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}
constexpr ByteRange overlap(const ByteRange& a, const ByteRange& b) {
  return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}
constexpr ByteRange hull_of(const ByteRange& a, const ByteRange& b) {
  return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

std::optional<ByteRange> first_shared_pieces(const Extent& a, const Extent& b);

// The lowest run of bytes that both have.
inline std::optional<ByteRange> first_shared(const Extent& a, const Extent& b) {
  if (a.end() <= b.begin || b.end() <= a.begin) return std::nullopt;
  return first_shared_pieces(a, b);
}

// Grows `a` to hold exactly the bytes of both, if one extent can. `b` does not begin before `a`.
bool absorb(Extent& a, const Extent& b);

}  // namespace ascref
