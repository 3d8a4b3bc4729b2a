// A device's TopK takes its repeats, masks and scratch offsets from the tiling and not from its
// arguments. Only the words that tell one shape from another are made and judged here.
#include "ops/topk_tiling.h"

#include "ops/tmp_buffer.h"

namespace ascref {
namespace {

// Places in the vendor's TopkTiling. Sizes and offsets count scores.
enum Word {
  kTmpLocalSize = 0,
  kAllDataSize = 1,
  kInnerDataSize = 2,
  kSortRepeat = 3,
  kAlignFourBytes = 5,
  kAlignTwoBytes = 6,
  kMaskOffset = 7,
  kMaskFourBytes = 8,
  kSrcIndexOffset = 16,
  kSmallMaskOffset = 18,
  kSmallIndexOffset = 19,
  kIndexMask0 = 22,
  kIndexMask1 = 23,
};

constexpr uint64_t kSmallMaskBytes = 64;

constexpr uint64_t low_bits(uint64_t count) {
  return count < 64 ? (uint64_t{1} << count) - 1 : UINT64_MAX;
}

}  // namespace

ascref_topk_tiling make_topk_tiling(const Chip& chip, const TopkShape& shape) {
  ascref_topk_tiling tiling{};
  const auto set = [&](Word word, uint64_t value) {
    tiling.words[word] = static_cast<uint32_t>(std::min<uint64_t>(value, INT32_MAX));
  };
  const uint64_t size = shape.score_size;
  const uint64_t all = times(shape.rows, shape.inner);
  const uint64_t record = chip.has_pairs ? kPairBytes / size : kProposalFields;
  const bool makes_indices = !shape.has(ASCREF_TOPK_SRC_INDEX);
  set(kTmpLocalSize, topk_tmp_bytes(chip, shape.flags, size, size, shape.rows, shape.inner) / size);
  set(kAllDataSize, all);

  if (!shape.has(ASCREF_TOPK_NSMALL)) {
    set(kInnerDataSize, shape.inner * record);
    set(kSortRepeat, shape.inner / chip.group());
    set(kAlignFourBytes, round_up(shape.k, kDataBlock / 4));
    set(kAlignTwoBytes, round_up(shape.k, kDataBlock / 2));
    set(kMaskOffset, times(shape.rows, tiling.words[size == 2 ? kAlignTwoBytes : kAlignFourBytes]));
    if (chip.has_pairs) set(kMaskFourBytes, 2 * shape.k);
    if (makes_indices || !chip.has_pairs) set(kSrcIndexOffset, 2 * shape.inner * record);
    return tiling;
  }
  const uint64_t records = times(all, record);
  set(kInnerDataSize, records);
  set(kMaskOffset, times(shape.rows, shape.k));
  if (!chip.has_pairs) {
    set(kSortRepeat, all / kProposalGroup);
    set(kSmallIndexOffset, records + all);
    tiling.words[kIndexMask0] = static_cast<uint32_t>(low_bits(shape.k));
  } else if (!chip.topk_negates_in_place) {
    const uint64_t masks = records + (shape.has(ASCREF_TOPK_SMALLEST) ? all : 0);
    set(kSmallMaskOffset, masks);
    if (makes_indices) set(kSmallIndexOffset, masks + kSmallMaskBytes / size);
    const uint64_t odd_words = low_bits(2 * shape.k) & 0xAAAAAAAAAAAAAAAA;
    tiling.words[kIndexMask0] = static_cast<uint32_t>(odd_words);
    tiling.words[kIndexMask1] = static_cast<uint32_t>(odd_words >> 32);
  }
  return tiling;
}

void judge_topk_tiling(Call& call, const ascref_topk_tiling& given, const TopkShape& shape) {
  const ascref_topk_tiling needed = make_topk_tiling(call.chip(), shape);
  const auto breaks = [&](Word word, const char* name, bool more_will_do, const char* source) {
    const uint32_t has = given.words[word];
    const uint32_t needs = needed.words[word];
    if (has == needs || (more_will_do && has > needs)) return false;
    // Release 1.0.0 took a tiling that TopKTilingFunc never saw, so such a call still runs.
    const bool is_blank = given.words[kInnerDataSize] == 0;
    call.report_as(
            ASCREF_RULE_BAD_ARGUMENT, is_blank ? ASCREF_SEVERITY_WARNING : ASCREF_SEVERITY_ERROR,
            call.site,
            format("the tiling %s%s: its %s is %u, and this call needs %s%u",
                   is_blank ? "was not made by TopKTilingFunc" : "was made for another ",
                   is_blank ? "" : source, name, has, more_will_do ? "at least " : "", needs))
        .help("give TopKTilingFunc the shape, type, k and modes of this call");
    return true;
  };
  const bool smallest = shape.has(ASCREF_TOPK_SMALLEST);
  if (!shape.has(ASCREF_TOPK_NSMALL)) {
    if (breaks(kSortRepeat, "sortRepeat", false, "inner or mode") ||
        breaks(kInnerDataSize, "innerDataSize", false, "type") ||
        breaks(kAlignFourBytes, "kAlignFourBytes", false, "k") ||
        breaks(kMaskFourBytes, "maskVreducev2FourBytes", true, "k") ||
        breaks(kSrcIndexOffset, "srcIndexOffset", true, "isInitIndex"))
      return;
  } else if (!call.chip().topk_negates_in_place || !shape.has(ASCREF_TOPK_SRC_INDEX)) {
    if (breaks(kInnerDataSize, "innerDataSize", call.chip().has_pairs, "outter or type") ||
        breaks(kSmallMaskOffset, "topkMrgSrc1MaskSizeOffset", true, "isLargest or mode") ||
        breaks(kSmallIndexOffset, "topkNSmallSrcIndexOffset", true, "isInitIndex or mode") ||
        breaks(kIndexMask0, "vreduceIdxMask0", false, "k") ||
        breaks(kIndexMask1, "vreduceIdxMask1", false, "k"))
      return;
  }
  if (smallest) breaks(kMaskOffset, "maskOffset", false, "outter or k");
}

}  // namespace ascref
