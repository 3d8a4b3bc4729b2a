#include "base/byte_set.h"

namespace ascref {
namespace {

constexpr size_t kUsualRanges = size_t{1} << 17;  // every other half of a default UB, and more
constexpr size_t kUsualWords = size_t{1} << 13;

// The first piece of a set that ends after `address`.
std::optional<ByteRange> piece_from(const ByteSet& set, uint64_t address) {
  if (!set.is_scattered()) {
    const Extent& extent = set.outline;
    const uint64_t i = extent.piece_from(address);
    if (i >= extent.count || extent.size == 0) return std::nullopt;
    const uint64_t begin = extent.begin + i * extent.stride;
    return ByteRange{begin, begin + extent.size};
  }
  const ByteRange* range =
      std::partition_point(set.ranges.begin(), set.ranges.end(),
                           [&](const ByteRange& r) { return set.base + r.end <= address; });
  if (range == set.ranges.end()) return std::nullopt;
  return ByteRange{set.base + range->begin, set.base + range->end};
}

std::optional<Extent> as_extent(const std::vector<ByteRange>& ranges) {
  const ByteRange first = ranges.front();
  const uint64_t stride = ranges.size() > 1 ? ranges[1].begin - first.begin : 0;
  for (size_t i = 1; i < ranges.size(); ++i) {
    if (ranges[i].begin != first.begin + i * stride || ranges[i].end != first.end + i * stride)
      return std::nullopt;
  }
  return Extent::pieces(first.end - first.begin, ranges.size(), stride, first.begin);
}

}  // namespace

std::optional<ByteRange> first_shared_ranges(const ByteSet& a, const ByteSet& b) {
  for (auto mine = piece_from(a, b.outline.begin); mine;) {
    const auto theirs = piece_from(b, mine->begin);
    if (!theirs) break;
    if (theirs->begin < mine->end)
      return ByteRange{std::max(mine->begin, theirs->begin), std::min(mine->end, theirs->end)};
    mine = piece_from(a, theirs->begin);
  }
  return std::nullopt;
}

// Pages that no call reaches are never made resident.
ByteSetBuilder::ByteSetBuilder() {
  ranges_.reserve(kUsualRanges);
  bitmap_.reserve(kUsualWords);
}

void ByteSetBuilder::add(const Extent& extent) {
  if (extent.end() > kReach || end_ > kReach) {
    if (extent.size != 0) add(extent.begin, extent.end() - extent.begin);
    return;
  }
  ByteSet{extent}.for_each_range([&](const ByteRange& piece) { add(piece.begin, extent.size); });
}

void ByteSetBuilder::sort_by_bitmap() {
  const size_t words = (end_ + 63) / 64;
  if (bitmap_.size() < words) bitmap_.resize(words);
  for (const ByteRange& range : ranges_) set_bits(bitmap_.data(), range.begin, range.end);
  ranges_.clear();
  take_runs(bitmap_.data(), 0, words, [&](const ByteRange& run) { ranges_.push_back(run); });
  in_order_ = true;
}

ByteSet ByteSetBuilder::finish() {
  if (ranges_.empty()) return {};
  if (!in_order_ && end_ > kReach) return {Extent::bytes(end_)};
  if (!in_order_) sort_by_bitmap();
  if (const std::optional<Extent> extent = as_extent(ranges_)) return {*extent};
  const uint64_t begin = ranges_.front().begin;
  return {{begin, end_ - begin}, {ranges_.data(), ranges_.size()}};
}

}  // namespace ascref
