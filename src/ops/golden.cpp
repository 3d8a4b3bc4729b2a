// Golden results: the best of each row of plain scores, on any chip and at any length.
#include "check/place.h"
#include "instr/sort/scores.h"
#include "instr/sort/ties.h"
#include "kernels/sort/radix.h"
#include "kernels/sort/ranked_positions.h"
#include "kernels/sort/sorted_positions.h"
#include "ops/ops.h"

namespace ascref {
namespace {

bool is_device_score(ascref_type type) { return type == ASCREF_F32 || type == ASCREF_F16; }

const Operand& add_anywhere(Call& call, Footprint& footprint, Given operand, uint64_t bytes,
                            bool is_write) {
  Place place;
  locate(call.core, operand, ASCREF_GM, false, place);
  return footprint.add(Use{operand, Extent::bytes(bytes), is_write}.in(place.space).aligned(1));
}

}  // namespace

void golden_topk(Call& call, const ascref_golden& golden) {
  const ascref_type type = golden.type;
  call.has_known_flags(golden.flags, ASCREF_GOLDEN_SMALLEST);
  call.in_range("the type", type, ASCREF_F32, ASCREF_U64);
  const uint64_t count = call.count("count", golden.count);
  const uint64_t k = call.refused() ? 0 : call.count("k", golden.k, golden.count);
  if (k == 0 || count == 0) return;
  const uint64_t rows = call.count("rows", golden.rows, static_cast<int64_t>(kHuge / 8 / count));
  if (rows == 0) return;
  const uint64_t size = type_info(type).size;
  const bool smallest = golden.flags != 0;

  Footprint footprint(call, kS);
  uint8_t* top = add_anywhere(call, footprint, golden.dst, rows * k * size, true).data;
  uint8_t* top_indices = add_anywhere(call, footprint, golden.dst_indices, rows * k * 4, true).data;
  const Operand& scores = add_anywhere(call, footprint, golden.scores, rows * count * size, false);
  const uint8_t* indices =
      golden.indices.address != nullptr
          ? add_anywhere(call, footprint, golden.indices, rows * count * 4, false).data
          : nullptr;
  if (is_device_score(type)) judge_scores(call, scores, Layout::packed(type), rows * count);
  if (is_device_score(type) && !smallest && indices != nullptr && scores.data != nullptr) {
    for (size_t first = 0; first < rows * count; first += count) {
      judge_top_ties(call, type, scores.data + first * size, indices + first * 4, count, k);
      if (call.refused()) break;
    }
  }
  footprint.judge_overlaps();
  if (call.refused()) return;

  // The footprint is not run: a golden result takes no part in the order of the pipes.
  uint64_t* scratch = call.core.scratch.words(ranked_positions_words(count));
  for (size_t row = 0; row < rows; ++row) {
    const uint8_t* keys = scores.data + row * count * size;
    const uint32_t* positions =
        ranked_positions(call.core.isa(), type, smallest, keys, count, k, scratch);
    gather_elements(top + row * k * size, keys, size, positions, k);
    gather_indices(top_indices + row * k * 4,
                   indices != nullptr ? indices + row * count * 4 : nullptr, 4, positions, k);
  }
}

void golden_sort(Call& call, ascref_type type, Given dst, Given dst_indices, Given scores,
                 Given indices, int64_t count, int64_t k) {
  if (!judge_is_score(call, type)) return;
  golden_topk(call,
              {sizeof(ascref_golden), 0, dst, dst_indices, scores, indices, 1, count, k, type, 0});
}

}  // namespace ascref
