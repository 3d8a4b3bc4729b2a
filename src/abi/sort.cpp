// The entry points of sort.h and composed.h.
#include "abi/entry.h"
#include "instr/sort/scores.h"
#include "instr/sort/sorts.h"
#include "ops/ops.h"

using namespace ascref;

namespace {

// A copy with a name for each operand, and nothing of the disabled queues.
ascref_merge with_names(const ascref_merge& merge) {
  constexpr const char* kNames[] = {"src[0]", "src[1]", "src[2]", "src[3]"};
  ascref_merge copy = {
      merge.struct_size, merge.type,   named(merge.dst, "dst"), {}, {}, merge.valid_bit,
      merge.repeat,      merge.suspend};
  for (int k = 0; k < ascref_merge_queue_count(merge.valid_bit); ++k) {
    copy.queues[k] = named(merge.queues[k], kNames[k]);
    copy.lengths[k] = merge.lengths[k];
  }
  return copy;
}

}  // namespace

ascref_status ascref_pairs_bitsort(ascref_core* core, const ascref_call* call, ascref_type type,
                                   ascref_operand dst, ascref_operand scores,
                                   ascref_operand indices, int64_t repeat) {
  return run_call(core, call, Api::kAny, "asc_bitsort", [&](Call& c) {
    bitsort(c, type, named(dst, "dst"), named(scores, "src0"), named(indices, "src1"), repeat);
  });
}

ascref_status ascref_pairs_mrgsort4(ascref_core* core, const ascref_call* call,
                                    const ascref_merge* merge) {
  return run_call(core, call, Api::kAny, "asc_mrgsort4", [&](Call& c) {
    if (c.is_valid(merge, "the merge") &&
        judge_score_type(c, merge->type, RecordFamily::kPairs, "MrgSort4")) {
      mrgsort4(c, with_names(*merge), 0);
    }
  });
}

ascref_status ascref_merge_read_counts(ascref_core* core, const ascref_call* call,
                                       uint16_t counts[4]) {
  return run_call(core, call, Api::kAny, "asc_get_vms4_sr", [&](Call& c) {
    if (c.is_given(counts, "sorted_num", ASCREF_RULE_NULL_OPERAND)) read_merge_counts(c, counts);
  });
}

ascref_status ascref_proposals_concat(ascref_core* core, const ascref_call* call, ascref_type type,
                                      ascref_operand dst, ascref_operand src, int64_t repeat,
                                      int64_t field) {
  return run_call(core, call, Api::kAscendC, "ProposalConcat", [&](Call& c) {
    proposal_concat(c, type, named(dst, "dst"), named(src, "src"), repeat, field);
  });
}

ascref_status ascref_proposals_extract(ascref_core* core, const ascref_call* call, ascref_type type,
                                       ascref_operand dst, ascref_operand src, int64_t repeat,
                                       int64_t field) {
  return run_call(core, call, Api::kAscendC, "ProposalExtract", [&](Call& c) {
    proposal_extract(c, type, named(dst, "dst"), named(src, "src"), repeat, field);
  });
}

ascref_status ascref_proposals_sort16(ascref_core* core, const ascref_call* call, ascref_type type,
                                      ascref_operand dst, ascref_operand src, int64_t repeat) {
  return run_call(core, call, Api::kAscendC, "RpSort16", [&](Call& c) {
    proposal_sort16(c, type, named(dst, "dst"), named(src, "src"), repeat);
  });
}

ascref_status ascref_proposals_mrgsort4(ascref_core* core, const ascref_call* call,
                                        const ascref_merge* merge) {
  return run_call(core, call, Api::kAscendC, "MrgSort4", [&](Call& c) {
    if (c.is_valid(merge, "the merge") &&
        judge_score_type(c, merge->type, RecordFamily::kProposals, "MrgSort")) {
      mrgsort4(c, with_names(*merge), 1);
    }
  });
}

ascref_status ascref_records_concat(ascref_core* core, const ascref_call* call, ascref_type type,
                                    ascref_operand src, ascref_operand tmp, int64_t repeat,
                                    uint32_t* in_tmp) {
  return run_call(core, call, Api::kAscendC, "Concat", [&](Call& c) {
    if (c.is_given(in_tmp, "the in_tmp argument")) {
      concat_records(c, type, named(src, "src"), named(tmp, "tmp"), repeat, *in_tmp);
    }
  });
}

ascref_status ascref_records_sort(ascref_core* core, const ascref_call* call, ascref_type type,
                                  ascref_operand dst, ascref_operand concat, ascref_operand indices,
                                  ascref_operand tmp, int64_t repeat, uint32_t full) {
  return run_call(core, call, Api::kAscendC, "Sort", [&](Call& c) {
    sort_records(c, type, named(dst, "dst"), named(concat, "concat"), named(indices, "indices"),
                 named(tmp, "tmp"), repeat, full != 0);
  });
}

ascref_status ascref_records_merge(ascref_core* core, const ascref_call* call,
                                   const ascref_merge* merge, uint32_t counts[4]) {
  return run_call(core, call, Api::kAscendC, "MrgSort", [&](Call& c) {
    if (c.is_valid(merge, "the merge")) merge_records(c, with_names(*merge), counts);
  });
}

ascref_status ascref_records_extract(ascref_core* core, const ascref_call* call, ascref_type type,
                                     ascref_operand scores, ascref_operand indices,
                                     ascref_operand sorted, int64_t repeat) {
  return run_call(core, call, Api::kAscendC, "Extract", [&](Call& c) {
    extract_records(c, type, named(scores, "scores"), named(indices, "indices"),
                    named(sorted, "sorted"), repeat);
  });
}

ascref_status ascref_values_sort(ascref_core* core, const ascref_call* call,
                                 const ascref_value_sort* sort) {
  return run_call(core, call, Api::kAscendC, "Sort", [&](Call& c) {
    if (!c.is_valid(sort, "the sort")) return;
    auto given = *sort;
    given.dst = named(given.dst, "dst");
    given.dst_indices = named(given.dst_indices, "dst_indices");
    given.src = named(given.src, "src");
    given.src_indices = named(given.src_indices, "src_indices");
    given.tmp = named(given.tmp, "tmp");
    sort_values(c, given);
  });
}

ascref_status ascref_values_topk(ascref_core* core, const ascref_call* call,
                                 const ascref_topk* topk) {
  return run_call(core, call, Api::kAscendC, "TopK", [&](Call& c) {
    const auto whole = c.read(topk, "the topk");
    if (!whole) return;
    auto given = *whole;
    given.dst = named(given.dst, "dst");
    given.dst_indices = named(given.dst_indices, "dst_indices");
    given.src = named(given.src, "src");
    given.src_indices = named(given.src_indices, "src_indices");
    given.finish = named(given.finish, "finish");
    given.tmp = named(given.tmp, "tmp");
    ascref::topk(c, given);
  });
}

ascref_status ascref_golden_topk(ascref_core* core, const ascref_call* call,
                                 const ascref_golden* golden) {
  return run_call(core, call, Api::kAscendC, __func__, [&](Call& c) {
    if (!c.is_valid(golden, "the description")) return;
    ascref_golden given = *golden;
    given.dst = named(given.dst, "dst");
    given.dst_indices = named(given.dst_indices, "dst_indices");
    given.scores = named(given.scores, "scores");
    given.indices = named(given.indices, "indices");
    golden_topk(c, given);
  });
}

ascref_status ascref_golden_sort(ascref_core* core, const ascref_call* call, ascref_type type,
                                 ascref_operand dst, ascref_operand dst_indices,
                                 ascref_operand scores, ascref_operand indices, int64_t count,
                                 int64_t k) {
  return run_call(core, call, Api::kAscendC, __func__, [&](Call& c) {
    golden_sort(c, type, named(dst, "dst"), named(dst_indices, "dst_indices"),
                named(scores, "scores"), named(indices, "indices"), count, k);
  });
}
