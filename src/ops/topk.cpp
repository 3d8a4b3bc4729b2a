// TopK: the first k of a full sort of each row.
#include "instr/sort/scores.h"
#include "instr/sort/ties.h"
#include "kernels/sort/best_positions.h"
#include "kernels/sort/radix.h"
#include "ops/ops.h"
#include "ops/tmp_buffer.h"
#include "ops/topk_tiling.h"

namespace ascref {
namespace {

constexpr int64_t kDocumentedInner = 4096;

// The vendor's code for a2 works on for as long as one Sort32 takes the row, and a queue the best
// k.
constexpr int64_t kMaxInner = 255 * kPairGroup;

// A 310p carries a half score's index as a half, which is exact only this far.
constexpr int32_t kMaxHalfIndex = 2048;

bool judge_shape(Call& call, const ascref_topk& given) {
  const bool small = (given.flags & ASCREF_TOPK_NSMALL) != 0;
  call.in_range("outter", given.rows, 1, !small ? INT32_MAX : call.chip().has_pairs ? 255 : 127);
  const bool takes_more =
      call.chip().has_pairs && !call.chip().emulates_masks && given.k < kDocumentedInner;
  const int64_t most = small ? kPairGroup : takes_more ? kMaxInner : kDocumentedInner;
  if (call.in_range("inner", given.inner, kPairGroup, most) && given.inner % kPairGroup != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "inner is %" PRId64 ", not a multiple of 32", given.inner)
        .help("pad each row with values that lose");
  }
  if (!call.refused() && call.in_range("n", given.n, 1, given.inner))
    call.in_range("k", given.k, 1, given.n);
  if (!call.refused() && given.inner > kDocumentedInner) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT, "inner is %" PRId64 ", above the manual's 4096",
                given.inner)
        .help("take the best of each part of the row, and then the best of those");
  }
  if (small && (given.flags & ASCREF_TOPK_FINISH) != 0) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT, "isHasfinish is true, and TOPK_NSMALL ignores it")
        .help("use TOPK_NORMAL to mark finished rows");
  }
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

// As a multiplication by -1, after which every NaN is positive.
void negate(ascref_type type, uint8_t* dst, const uint8_t* src, size_t count) {
  const TypeInfo& info = type_info(type);
  for (size_t at = 0; at < count * info.size; at += info.size) {
    const uint64_t bits = load_bits(src + at, info.size);
    const bool is_nan = (bits & ~info.sign_bit()) > info.infinity();
    store_bits(dst + at, info.size, is_nan ? info.sign_bit() - 1 : bits ^ info.sign_bit());
  }
}

// Indices that TopK makes itself rise with position, and a finished row outputs none of its own.
void judge_row_ties(Call& call, ascref_type type, const TopkShape& shape, const Operand& src,
                    const Operand* indices, const Operand* finish) {
  if (!call.watches(ASCREF_RULE_TIE_ORDER) || src.data == nullptr || indices == nullptr ||
      indices->data == nullptr || (finish != nullptr && finish->data == nullptr))
    return;
  const bool smallest = shape.has(ASCREF_TOPK_SMALLEST);
  uint8_t negated[kMaxInner * sizeof(float)];
  for (uint64_t row = 0; row < shape.rows; ++row) {
    if (finish != nullptr && finish->data[row] != 0) continue;
    const uint8_t* scores = src.data + row * shape.inner * shape.score_size;
    if (smallest) negate(type, negated, scores, shape.inner);
    const uint64_t first_index = shape.has(ASCREF_TOPK_NSMALL) ? row * shape.inner : 0;
    judge_top_ties(call, type, smallest ? negated : scores, indices->data + 4 * first_index,
                   shape.inner, shape.k, smallest);
  }
}

// What the vendor's TopK does besides sorting, on the chips where pipe S makes its masks.
void leave_hidden_effects(Call& call, const TopkShape& shape,
                          std::initializer_list<const Operand*> outputs) {
  Registers& registers = call.core.registers;
  registers.mask = Registers{}.mask;
  registers.mask_counts = false;
  const bool waits =
      shape.has(ASCREF_TOPK_NSMALL) || (shape.has(ASCREF_TOPK_FINISH) && !call.chip().has_pairs);
  if (!waits) return;
  // S waits for V once the inputs are sorted, and V writes the outputs after that.
  call.core.pipes.order(kV, kS);
  Footprint after_wait(call, kV);
  for (const Operand* output : outputs) after_wait.add(*output);
  after_wait.run([] {});
}

}  // namespace

void topk(Call& call, const ascref_topk& given) {
  if (!judge_score_type(call, given.type, RecordFamily::kEither) ||
      !call.has_known_flags(given.flags, 2 * ASCREF_TOPK_FREE_UB - 1) || !judge_shape(call, given))
    return;
  const TopkShape shape = {given.flags, type_info(given.type).size,
                           static_cast<uint64_t>(given.rows), static_cast<uint64_t>(given.inner),
                           static_cast<uint64_t>(given.k)};
  if (given.tiling != nullptr) judge_topk_tiling(call, *given.tiling, shape);
  const bool small = shape.has(ASCREF_TOPK_NSMALL);
  const bool smallest = shape.has(ASCREF_TOPK_SMALLEST);
  const uint64_t size = shape.score_size;
  const uint64_t rows = shape.rows;
  const uint64_t inner = shape.inner;
  const uint64_t k = shape.k;
  const uint64_t value_stride = small ? k * size : round_up(k * size, kDataBlock);
  const uint64_t index_stride = small ? k * 4 : round_up(k * 4, kDataBlock);

  Footprint footprint(call, kV);
  const Operand& dst =
      footprint.add(writes(given.dst, Extent::pieces(k * size, rows, value_stride)));
  const Operand& dst_indices =
      footprint.add(writes(given.dst_indices, Extent::pieces(k * 4, rows, index_stride)));
  // An accepted overlap reads from a copy of src, so src cannot be negated where it is.
  const bool negates_src =
      smallest && call.chip().topk_negates_in_place &&
      !(given.dst.address == given.src.address && call.accepts(ASCREF_RULE_OPERAND_OVERLAP));
  const Operand& src = footprint.add({given.src, Extent::bytes(rows * inner * size), negates_src});
  const Operand* indices =
      shape.has(ASCREF_TOPK_SRC_INDEX)
          ? &footprint.add(reads(given.src_indices, (small ? rows : 1) * inner * 4))
          : nullptr;
  Operand* finish = shape.has(ASCREF_TOPK_FINISH) && !small
                        ? &footprint.add(reads(given.finish, rows).aligned(1))
                        : nullptr;
  const Operand& tmp = add_tmp(call, footprint, given.tmp, shape.has(ASCREF_TOPK_FREE_UB),
                               topk_tmp_bytes(call.chip(), given.flags, size, size, rows, inner));
  judge_scores(call, src, Layout::packed(given.type), rows * inner);
  judge_row_ties(call, given.type, shape, src, indices, finish);
  if (!call.chip().has_pairs && given.type == ASCREF_F16) judge_half_indices(call, indices, inner);

  // It is pipe S that reads the finish flags.
  footprint.judge_overlaps();
  Footprint flags(call, kS);
  if (finish != nullptr) finish->extent = {};
  if (finish != nullptr && finish->data != nullptr) {
    flags.add(reads(given.finish, rows).aligned(1));
    flags.check();
  }

  uint64_t* scratch = call.core.scratch.words(best_positions_words(inner) + inner);
  auto* negated = reinterpret_cast<uint8_t*>(scratch + best_positions_words(inner));
  footprint.run([&] {
    for (uint64_t row = 0; row < rows; ++row) {
      uint8_t* const scores = src.data + row * inner * size;
      uint8_t* top = dst.data + row * value_stride;
      uint8_t* top_indices = dst_indices.data + row * index_stride;
      if (smallest) negate(given.type, negated, scores, inner);
      if (src.is_write) negate(given.type, scores, negated, inner);
      const uint8_t* keys = smallest ? negated : scores;
      const uint32_t* positions =
          best_positions(call.core.isa(), given.type, keys, inner, k, scratch);
      gather_elements(top, keys, size, positions, k);
      if (smallest) negate(given.type, top, top, k);
      gather_indices(top_indices,
                     indices != nullptr ? indices->data + (small ? row : 0) * inner * 4 : nullptr,
                     4, positions, k);
      if (finish != nullptr && finish->data[row] != 0)
        fill(top_indices, 0, k * 4, repeated(static_cast<uint64_t>(given.n), 4));
    }
    mark_undefined(tmp);
    if (inner > call.chip().group()) call.core.merge = {};
  });
  if (call.refused()) return;
  if (finish != nullptr) {
    flags.run([] {});
    call.core.pipes.order(kS, kV);
  }
  if (!call.chip().topk_negates_in_place)
    leave_hidden_effects(call, shape, {&dst, &dst_indices, &tmp});
}

}  // namespace ascref
