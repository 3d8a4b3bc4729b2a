// asc_bitsort and Sort32: each group of 32 scores and indices becomes 32 records, best first.
#include "instr/sort/scores.h"
#include "instr/sort/sorts.h"
#include "instr/sort/ties.h"

namespace ascref {

void bitsort(Call& call, ascref_type type, Given dst, Given scores, Given indices, int64_t repeat) {
  if (!judge_score_type(call, type, RecordFamily::kPairs, "RpSort16, or Sort")) return;
  const size_t groups = judge_repeat(call, repeat);
  if (repeat == 0) return judge_zero_repeat(call);
  const size_t count = groups * kPairGroup;

  Footprint footprint(call, kV);
  const Operand& out =
      footprint.add(writes(dst, count * kPairBytes).because(record_size_help(Layout::pairs(type))));
  const Operand& keys = footprint.add(reads(scores, count * type_info(type).size));
  const Operand& payload = footprint.add(reads(indices, count * sizeof(uint32_t)));
  judge_scores(call, keys, Layout::packed(type), count);
  judge_input_ties(call, type, keys.data, payload.data, count, kPairGroup);

  footprint.run([&] { call.core.isa().bitsort(type, out.data, keys.data, payload.data, groups); });
}

}  // namespace ascref
