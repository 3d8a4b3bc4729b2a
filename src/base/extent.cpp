#include "base/extent.h"

namespace ascref {
namespace {

bool covers(const Extent& a, const Extent& b) {
  if (b.end() > a.end()) return false;
  if (a.count == 1) return true;
  return (b.count == 1 || b.stride % a.stride == 0) &&
         (b.begin - a.begin) % a.stride + b.size <= a.size;
}

}  // namespace

std::optional<ByteRange> first_shared_pieces(const Extent& a, const Extent& b) {
  if (a.size == 0 || b.size == 0) return std::nullopt;
  if (a.count > 1 && a.stride == b.stride) {  // interleaved rows, as in the columns of a matrix
    const uint64_t phase = (b.begin % a.stride + a.stride - a.begin % a.stride) % a.stride;
    if (phase >= a.size && phase + b.size <= a.stride) return std::nullopt;
  }
  for (uint64_t i = a.piece_from(b.begin); i < a.count;) {
    const uint64_t mine = a.begin + i * a.stride;
    const uint64_t j = b.piece_from(mine);
    if (j >= b.count) break;
    const uint64_t theirs = b.begin + j * b.stride;
    if (theirs < mine + a.size) {
      return ByteRange{std::max(mine, theirs), std::min(mine + a.size, theirs + b.size)};
    }
    i = a.piece_from(theirs);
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
