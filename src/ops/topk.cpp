// TopK: a full sort of each row, of which the first k are kept.
#include "instr/sort/scores.h"
#include "kernels/lanes/arithmetic.h"
#include "kernels/sort/radix.h"
#include "kernels/sort/sorted_positions.h"
#include "ops/ops.h"
#include "ops/scratch.h"

namespace ascref {
namespace {

constexpr int64_t kMaxInner = 4096;

// A 310p carries a half score's index as a half, which is exact only this far.
constexpr int32_t kMaxHalfIndex = 2048;

bool judge_shape(Call& call, const ascref_topk& given) {
  const bool small = (given.flags & ASCREF_TOPK_NSMALL) != 0;
  call.in_range("outter", given.rows, 1, !small ? INT32_MAX : call.chip().has_pairs ? 255 : 127);
  if (call.in_range("inner", given.inner, kPairGroup, small ? kPairGroup : kMaxInner) &&
      given.inner % kPairGroup != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "inner is %" PRId64 ", not a multiple of 32", given.inner)
        .help("pad each row with values that lose");
  }
  if (!call.refused() && call.in_range("n", given.n, 1, given.inner))
    call.in_range("k", given.k, 1, given.n);
  return !call.refused();
}

void judge_half_indices(Call& call, const Operand* indices, uint64_t inner) {
  int64_t largest = indices == nullptr ? static_cast<int64_t>(inner) - 1 : 0;
  for (uint64_t at = 0; indices != nullptr && indices->data != nullptr && at < indices->extent.size;
       at += 4) {
    largest = std::max<int64_t>(largest, load<int32_t>(indices->data + at));
  }
  if (largest > kMaxHalfIndex) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "an index is %" PRId64 ", but with half scores this chip takes at most 2048",
                largest)
        .help("use float scores, or shorter rows");
  }
}

}  // namespace

void topk(Call& call, const ascref_topk& given) {
  if (!judge_score_type(call, given.type, Family::kEither) ||
      !call.has_known_flags(given.flags, 2 * ASCREF_TOPK_FREE_UB - 1) || !judge_shape(call, given))
    return;
  const auto has = [&](uint32_t flag) { return (given.flags & flag) != 0; };
  const bool small = has(ASCREF_TOPK_NSMALL);
  const auto rows = static_cast<uint64_t>(given.rows);
  const auto inner = static_cast<uint64_t>(given.inner);
  const auto k = static_cast<uint64_t>(given.k);
  const uint64_t size = type_info(given.type).size;
  const uint64_t value_stride = small ? k * size : round_up(k * size, kDataBlock);
  const uint64_t index_stride = small ? k * 4 : round_up(k * 4, kDataBlock);

  Footprint footprint(call, kV);
  const Operand& dst =
      footprint.add(writes(given.dst, Extent::pieces(k * size, rows, value_stride)));
  const Operand& dst_indices =
      footprint.add(writes(given.dst_indices, Extent::pieces(k * 4, rows, index_stride)));
  const Operand& src = footprint.add(reads(given.src, rows * inner * size));
  const Operand* indices =
      has(ASCREF_TOPK_SRC_INDEX)
          ? &footprint.add(reads(given.src_indices, (small ? rows : 1) * inner * 4))
          : nullptr;
  const Operand* finish =
      has(ASCREF_TOPK_FINISH) && !small ? &footprint.add(reads(given.finish, rows)) : nullptr;
  const Operand& tmp =
      add_scratch(call, footprint, given.tmp, has(ASCREF_TOPK_FREE_UB),
                  topk_scratch_bytes(call.chip(), given.flags, size, size, rows, inner));
  judge_scores(call, src, Layout::packed(given.type), rows * inner);
  if (!call.chip().has_pairs && given.type == ASCREF_F16) judge_half_indices(call, indices, inner);

  uint64_t* scratch = call.core.scratch.words(sorted_positions_words(inner) + inner);
  auto* negated = reinterpret_cast<uint8_t*>(scratch + sorted_positions_words(inner));
  const uint64_t minus_one = given.type == ASCREF_F32 ? 0xBF800000 : 0xBC00;
  footprint.run([&] {
    for (uint64_t row = 0; row < rows; ++row) {
      const uint8_t* scores = src.data + row * inner * size;
      uint8_t* top = dst.data + row * value_stride;
      uint8_t* top_indices = dst_indices.data + row * index_stride;
      if (has(ASCREF_TOPK_SMALLEST)) {
        apply_scalar(ScalarOp::kMultiply, given.type, negated, scores, minus_one, inner);
        scores = negated;
      }
      const uint32_t* positions =
          sorted_positions(call.core.isa(), given.type, scores, inner, scratch);
      gather_elements(top, scores, size, positions, k);
      if (has(ASCREF_TOPK_SMALLEST))
        apply_scalar(ScalarOp::kMultiply, given.type, top, top, minus_one, k);
      gather_indices(top_indices,
                     indices != nullptr ? indices->data + (small ? row : 0) * inner * 4 : nullptr,
                     4, positions, k);
      if (finish != nullptr && finish->data[row] != 0)
        fill(top_indices, 0, k * 4, repeated(static_cast<uint64_t>(given.n), 4));
    }
    mark_undefined(tmp);
  });
}

}  // namespace ascref
