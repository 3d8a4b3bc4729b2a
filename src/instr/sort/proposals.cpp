// The Region Proposal instructions of the 310p, each on 16 records a repeat.
#include "instr/sort/proposals.h"

#include "instr/sort/scores.h"
#include "instr/sort/sorts.h"

namespace ascref {
namespace {

// Copies between packed elements and one field of each record.
void move_field(Call& call, ascref_type type, Given records, Given packed, int64_t repeat,
                int64_t field, bool into_records, bool is_scratch) {
  const bool known_field = call.in_range("modeNumber", field, 0, kLabelField);
  const size_t count = judge_repeat(call, repeat) * kProposalGroup * (known_field ? 1 : 0);
  if (call.has_no_work(count)) return;
  const size_t size = type_info(type).size;
  const size_t stride = Layout::proposals(type).stride;

  Footprint footprint(call, kV);
  Use use{records, Extent::bytes(count * stride), into_records};
  Operand& whole = footprint.add(is_scratch ? use.as_scratch() : use);
  const Operand& elements = footprint.add({packed, Extent::bytes(count * size), !into_records});
  whole.extent =
      field_extent(size, count, static_cast<size_t>(field));  // all must fit; this is touched

  footprint.run([&] {
    uint8_t* first = whole.data + whole.extent.begin;
    if (into_records) {
      copy_strided(first, stride, elements.data, size, size, count);
    } else {
      copy_strided(elements.data, size, first, stride, size, count);
    }
  });
}

}  // namespace

void proposal_concat(Call& call, ascref_type type, Given dst, Given src, int64_t repeat,
                     int64_t field, bool dst_is_scratch) {
  if (judge_score_type(call, type, RecordFamily::kProposals, "Concat"))
    move_field(call, type, dst, src, repeat, field, true, dst_is_scratch);
}

void proposal_extract(Call& call, ascref_type type, Given dst, Given src, int64_t repeat,
                      int64_t field) {
  if (judge_score_type(call, type, RecordFamily::kProposals, "Extract"))
    move_field(call, type, src, dst, repeat, field, false, false);
}

void proposal_sort16(Call& call, ascref_type type, Given dst, Given src, int64_t repeat) {
  if (!judge_score_type(call, type, RecordFamily::kProposals, "Sort32, or Sort")) return;
  const size_t count = judge_repeat(call, repeat) * kProposalGroup;
  if (call.has_no_work(count)) return;
  const Layout layout = Layout::proposals(type);

  Footprint footprint(call, kV);
  Operand& out =
      footprint.add(writes(dst, count * layout.stride).because(record_size_help(layout)));
  Operand& in = footprint.add(reads(src, count * layout.stride).because(record_size_help(layout)));
  if (dst.address == src.address) footprint.allow_overlap(out, in);
  judge_scores(call, in, layout, count);

  uint64_t* scratch = call.core.scratch.words(kProposalGroup * (1 + layout.stride / 8));
  footprint.run([&] { sort_runs(layout, out.data, in.data, count, kProposalGroup, scratch); });
}

}  // namespace ascref
