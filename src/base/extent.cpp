#include "base/extent.h"

namespace ascref {
namespace {

// The first piece that ends after `address`; it may be `count` or more.
uint64_t piece_from(const Extent& extent, uint64_t address) {
  const uint64_t first_end = extent.begin + extent.size;
  if (address < first_end) return 0;
  return extent.count == 1 ? 1 : (address - first_end) / extent.stride + 1;
}

bool covers(const Extent& a, const Extent& b) {
  if (b.end() > a.end()) return false;
  if (a.count == 1) return true;
  return (b.count == 1 || b.stride % a.stride == 0) &&
         (b.begin - a.begin) % a.stride + b.size <= a.size;
}

}  // namespace

std::optional<ByteRange> first_shared_pieces(const Extent& a, const Extent& b) {
  if (a.size == 0 || b.size == 0) return std::nullopt;
  for (uint64_t i = piece_from(a, b.begin); i < a.count;) {
    const uint64_t mine = a.begin + i * a.stride;
    const uint64_t j = piece_from(b, mine);
    if (j >= b.count) break;
    const uint64_t theirs = b.begin + j * b.stride;
    if (theirs < mine + a.size) {
      return ByteRange{std::max(mine, theirs), std::min(mine + a.size, theirs + b.size)};
    }
    i = piece_from(a, theirs);
  }
  return std::nullopt;
}

bool absorb(Extent& a, const Extent& b) {
  if (covers(a, b)) return true;
  const uint64_t distance = b.begin - a.begin;
  if (a.count == b.count && a.stride == b.stride && distance <= a.size) {  // wider pieces
    a = Extent::pieces(std::max(a.size, distance + b.size), a.count, a.stride, a.begin);
    return true;
  }
  const uint64_t stride = a.count > 1 ? a.stride : distance;
  if (a.size == b.size && (b.count == 1 || b.stride == stride) && distance == a.count * stride) {
    a = Extent::pieces(a.size, a.count + b.count, stride, a.begin);  // more pieces
    return true;
  }
  return false;
}

}  // namespace ascref
