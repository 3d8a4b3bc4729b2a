#include "instr/sort/ties.h"

#include "instr/sort/scores.h"

namespace ascref {
namespace {

constexpr const char* kTieHelp =
    "ties go by queue and position, never by index; let indices rise with position";

// The sorted records, in scratch memory; null if there is nothing to judge.
uint8_t* preview_sort(Call& call, ascref_type type, const uint8_t* scores, const uint8_t* indices,
                      size_t count, size_t run) {
  if (scores == nullptr || indices == nullptr || count == 0 || !call.watches(ASCREF_RULE_TIE_ORDER))
    return nullptr;
  uint64_t* pairs = call.core.scratch.words(count + 2 * run);
  for (size_t i = 0; i < count; ++i) {
    pairs[i] =
        uint64_t{load<uint32_t>(indices + 4 * i)} << 32 | Layout::packed(type).score(scores, i);
  }
  auto* records = reinterpret_cast<uint8_t*>(pairs);
  sort_runs(Layout::pairs(type), records, records, count, run, pairs + count);
  return records;
}

}  // namespace

bool judge_ties(Call& call, ascref_type type, const uint8_t* records, size_t count, size_t run) {
  for (size_t first = 0; first < count; first += run) {
    const size_t length = std::min(run, count - first);
    const size_t at = first + find_index_inversion(type, records + first * kPairBytes, length);
    if (at == first + length) continue;
    call.report(ASCREF_RULE_TIE_ORDER,
                "output records %zu and %zu tie at %s, and index %u comes before index %u", at - 1,
                at, show_score(Layout::pairs(type), records, at).c_str(),
                pair_index(records, at - 1), pair_index(records, at))
        .help(kTieHelp);
    return false;
  }
  return true;
}

void judge_cut_ties(Call& call, ascref_type type, const Queue& kept,
                    std::initializer_list<Queue> left) {
  if (kept.length == 0 || !judge_ties(call, type, kept.records, kept.length, kept.length)) return;
  const Layout layout = Layout::pairs(type);
  const size_t last = kept.length - 1;  // of the kept ties, this one now has the largest index
  const uint32_t key = layout.key(kept.records, last);
  const uint32_t index = pair_index(kept.records, last);
  for (const Queue& rest : left) {
    for (size_t i = 0; i < rest.length && layout.key(rest.records, i) == key; ++i) {
      if (pair_index(rest.records, i) >= index) continue;
      call.report(ASCREF_RULE_TIE_ORDER,
                  "the output ends at record %zu, within a tie at %s: it takes index %u and leaves "
                  "index %u",
                  last, show_score(layout, kept.records, last).c_str(), index,
                  pair_index(rest.records, i))
          .help(kTieHelp);
      return;
    }
  }
}

void judge_input_ties(Call& call, ascref_type type, const uint8_t* scores, const uint8_t* indices,
                      size_t count, size_t run) {
  if (const uint8_t* records = preview_sort(call, type, scores, indices, count, run))
    judge_ties(call, type, records, count, run);
}

void judge_top_ties(Call& call, ascref_type type, const uint8_t* scores, const uint8_t* indices,
                    size_t count, size_t k, bool negated) {
  uint8_t* records = preview_sort(call, type, scores, indices, count, count);
  if (records == nullptr) return;
  for (size_t i = 0; negated && i < count; ++i)
    records[i * kPairBytes + type_info(type).size - 1] ^= 0x80;
  judge_cut_ties(call, type, {records, k}, {{records + k * kPairBytes, count - k}});
}

}  // namespace ascref
