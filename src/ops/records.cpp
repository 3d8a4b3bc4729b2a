// Concat, Sort, MrgSort and Extract, in the record family of the chip.
#include "instr/sort/proposals.h"
#include "instr/sort/scores.h"
#include "instr/sort/sorts.h"
#include "instr/sort/ties.h"
#include "kernels/sort/pair_sort.h"
#include "ops/ops.h"

namespace ascref {
namespace {

bool is_left_out(Given operand) {
  return operand.address == nullptr ||
         ((operand.flags & ASCREF_OPERAND_NOMINAL) != 0 && operand.size == 0);
}

// Calls copy(offset in a record, offset in an index, bytes) for each piece of a proposal's index.
template <class Copy>
void for_each_index_piece(ascref_type type, const Copy& copy) {
  if (type == ASCREF_F32) return copy(kLabelField * 4, 0, 4);
  copy(kLowIndexField * 2, 0, 2);
  copy(kLabelField * 2, 2, 2);
}

// A full sort leaves a copy of dst in tmp, which may lie on the inputs that it has consumed.
const Operand* add_full_sort_scratch(Footprint& footprint, Given tmp, const Operand& dst,
                                     std::initializer_list<Operand*> inputs) {
  Operand& scratch = footprint.add(writes(tmp, dst.extent).as_scratch());
  for (Operand* input : inputs) {
    if (input != nullptr) footprint.allow_overlap(scratch, *input);
  }
  return &scratch;
}

void sort_whole_pairs(Call& call, ascref_type type, Given dst, Given concat, Given indices,
                      Given tmp, size_t groups) {
  const size_t count = groups * kPairGroup;
  Footprint footprint(call, kV);
  const Operand& out =
      footprint.add(writes(dst, count * kPairBytes).because(record_size_help(Layout::pairs(type))));
  Operand& keys = footprint.add(reads(concat, count * type_info(type).size));
  Operand& payload = footprint.add(reads(indices, count * sizeof(uint32_t)));
  const Operand* copy = add_full_sort_scratch(footprint, tmp, out, {&keys, &payload});
  judge_scores(call, keys, Layout::packed(type), count);
  judge_input_ties(call, type, keys.data, payload.data, count, count);

  footprint.run([&] {
    sort_pairs(call.core.isa(), type, out.data, keys.data, payload.data, groups,
               call.core.scratch.words(kPairScratchWords));
    std::memcpy(copy->data, out.data, count * kPairBytes);
    if (groups > 1) call.core.merge = {};  // its own merges have replaced the counts
  });
}

void sort_proposals(Call& call, ascref_type type, Given dst, Given concat, Given indices, Given tmp,
                    size_t count, bool full) {
  const Layout layout = Layout::proposals(type);
  const bool is_half = type == ASCREF_F16;
  Footprint footprint(call, kV);
  Operand& out =
      footprint.add(writes(dst, count * layout.stride).because(record_size_help(layout)));
  Operand& in =
      footprint.add(reads(concat, count * layout.stride).because(record_size_help(layout)));
  Operand* payload = nullptr;
  Operand* stored = nullptr;
  if (!is_left_out(indices)) {
    payload = &footprint.add(reads(indices, count * sizeof(uint32_t)));
    stored = &footprint.add_part(
        in,
        field_extent(type_info(type).size, count, is_half ? kLowIndexField : kLabelField, is_half),
        true);
    footprint.allow_overlap(out, *payload);
    footprint.allow_overlap(out, *stored);  // `in` stands for it
  }
  if (dst.address == concat.address && !(is_half && stored != nullptr))
    footprint.allow_overlap(out, in);
  const Operand* copy =
      full ? add_full_sort_scratch(footprint, tmp, out, {&in, payload, stored}) : nullptr;
  judge_scores(call, in, layout, count);

  uint64_t* scratch = call.core.scratch.words(count * (1 + layout.stride / 8));
  footprint.run([&] {
    for_each_index_piece(type, [&](size_t field, size_t piece, size_t size) {
      if (payload != nullptr)
        copy_strided(in.data + field, layout.stride, payload->data + piece, 4, size, count);
    });
    sort_runs(layout, out.data, in.data, count, full ? count : kProposalGroup, scratch);
    if (full) std::memcpy(copy->data, out.data, count * layout.stride);
    if (full && count > kProposalGroup) call.core.merge = {};
  });
}

// The vendor's Extract gathers the indices of half records for twice its repeats. Nothing depends
// on the further records, so a device gets away with reading them from beyond the buffer.
bool has_further_records(Call& call, const Operand& sorted) {
  if (sorted.data == nullptr || sorted.place.room == kUnknown) return false;
  if (2 * sorted.extent.size <= sorted.place.room) return true;
  about(call.report(ASCREF_RULE_TOLERATED_LIMIT,
                    "%s has %" PRIu64 " bytes, and this chip reads %" PRIu64 " for half records",
                    sorted.name(), sorted.place.room, 2 * sorted.extent.size),
        sorted)
      .help("give it room for twice as many records as are extracted");
  return false;
}

void extract_further_indices(uint8_t* indices, const uint8_t* records, size_t count) {
  if (records == nullptr) return fill(indices, 4 * count, 8 * count, kUnwritten);
  copy_strided(indices + 4 * count, 4, records + count * kPairBytes + 4, kPairBytes, 4, count);
}

}  // namespace

void concat_records(Call& call, ascref_type type, Given src, Given tmp, int64_t repeat,
                    uint32_t& in_tmp) {
  if (!judge_score_type(call, type, RecordFamily::kEither)) return;
  if (!call.chip().has_pairs) {
    proposal_concat(call, type, tmp, src, repeat, kProposalScoreField, true);
  } else {  // nothing is done, so the repeat can do no harm
    call.in_range("repeat", repeat, 0, kMaxRepeat, ASCREF_RULE_TOLERATED_LIMIT);
  }
  if (!call.refused()) in_tmp = call.chip().has_pairs ? 0 : 1;
}

void sort_records(Call& call, ascref_type type, Given dst, Given concat, Given indices, Given tmp,
                  int64_t repeat, bool full) {
  if (call.chip().has_pairs && !full && repeat != 0)
    return bitsort(call, type, dst, concat, indices, repeat);
  if (!judge_score_type(call, type, RecordFamily::kEither)) return;
  const size_t groups = judge_repeat(call, repeat);
  if (call.has_no_work(groups)) return;
  if (call.chip().has_pairs) return sort_whole_pairs(call, type, dst, concat, indices, tmp, groups);
  sort_proposals(call, type, dst, concat, indices, tmp, groups * kProposalGroup, full);
}

void merge_records(Call& call, const ascref_merge& merge, uint32_t* counts) {
  if (!judge_score_type(call, merge.type, RecordFamily::kEither)) return;
  if (merge.suspend != 0) call.is_given(counts, "sortedNum", ASCREF_RULE_NULL_OPERAND);
  mrgsort4(call, merge, 1);
  if (call.refused() || merge.suspend == 0) return;
  call.core.pipes.order(kV, kS);  // no kernel could put this wait inside the call
  std::array<uint16_t, 4> taken{};
  read_merge_counts(call, taken.data());
  std::copy(taken.begin(), taken.end(), counts);
}

void extract_records(Call& call, ascref_type type, Given scores, Given indices, Given sorted,
                     int64_t repeat) {
  if (!judge_score_type(call, type, RecordFamily::kEither)) return;
  const size_t count = judge_repeat(call, repeat) * call.chip().group();
  if (call.has_no_work(count)) return;
  const Layout layout = call.chip().records(type);
  const size_t size = type_info(type).size;

  Footprint footprint(call, kV);
  Operand& keys = footprint.add(writes(scores, count * size));
  Operand& in =
      footprint.add(reads(sorted, count * layout.stride).because(record_size_help(layout)));
  const bool doubles = type == ASCREF_F16 && call.chip().doubles_half_indices;
  const char* help = doubles ? "on this chip, half records give twice as many indices" : nullptr;
  uint8_t* payload =
      layout.is_pairs() || !is_left_out(indices)
          ? footprint.add(writes(indices, count * (doubles ? 8 : 4)).because(help)).data
          : nullptr;
  const uint8_t* further = doubles && has_further_records(call, in) ? in.data : nullptr;
  if (scores.address == sorted.address && call.chip().extracts_in_place)
    footprint.allow_overlap(keys, in);

  footprint.run([&] {
    if (layout.is_pairs()) {
      split_pairs(type, keys.data, payload, in.data, count);
      if (doubles) extract_further_indices(payload, further, count);
      return;
    }
    copy_strided(keys.data, size, in.data + layout.score_offset, layout.stride, size, count);
    for_each_index_piece(type, [&](size_t field, size_t piece, size_t bytes) {
      if (payload != nullptr)
        copy_strided(payload + piece, 4, in.data + field, layout.stride, bytes, count);
    });
  });
}

}  // namespace ascref
