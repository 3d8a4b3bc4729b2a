#include "instr/sort/merge.h"

#include "instr/sort/ties.h"
#include "kernels/sort/pair_sort.h"

namespace ascref {
namespace {

// Such as "2 sorted runs of 32".
std::string describe_runs(const Layout& layout, const Queue& queue, size_t first_rise) {
  size_t runs = 1;
  bool regular = queue.length % first_rise == 0;
  for (size_t rise = first_rise; rise < queue.length; rise = find_rise(layout, queue, rise + 1)) {
    regular &= rise == runs++ * first_rise;
  }
  const std::string text = format("%zu sorted runs", runs);
  return regular && runs * first_rise == queue.length ? text + format(" of %zu", first_rise) : text;
}

}  // namespace

bool judge_lengths(Call& call, const int64_t* lengths, size_t count) {
  bool sound = true;
  for (size_t k = 0; k < count; ++k) {
    if (lengths[k] < 0 || lengths[k] > int64_t{kMaxQueueLength}) {
      sound = false;
      call.report(ASCREF_RULE_QUEUE_LENGTH,
                  "queue %zu has length %" PRId64 ", but must have 1 to 4095 records", k,
                  lengths[k])
          .help("lengths count records; merge longer queues in pieces, with suspension");
    }
  }
  const auto first_empty = static_cast<size_t>(std::find(lengths, lengths + count, 0) - lengths);
  if (first_empty != count) {
    const auto filled = static_cast<size_t>(count - std::count(lengths, lengths + count, 0));
    call.report(ASCREF_RULE_QUEUE_EMPTY,
                "queue %zu is enabled but empty, so a device writes nothing at all", first_empty)
        .help(filled < 2 ? "there is nothing to merge; copy the one queue, if any"
                         : format("%spass valid_bit %d",
                                  filled == first_empty ? "" : "put the filled queues first, and ",
                                  (1 << filled) - 1));
  }
  return sound;
}

bool Merge::judge_sorted(size_t k, const Operand& source, const Queue& queue, size_t repeat) {
  if (layout_.is_pairs() && call_.core.isa().is_sorted(layout_.type, queue)) return true;
  const size_t rise = find_rise(layout_, queue);
  if (rise == queue.length) return true;
  sorted_ = false;
  const std::string which =
      format(repeats_ > 1 ? "queue %zu of repeat %zu" : "queue %zu", k, repeat);
  about(call_.report(ASCREF_RULE_QUEUE_UNSORTED,
                     "%s is not sorted: record %zu (%s) is above record %zu (%s)", which.c_str(),
                     rise, show_score(layout_, queue.records, rise).c_str(), rise - 1,
                     show_score(layout_, queue.records, rise - 1).c_str()),
        source)
      .detail(format("its %zu records are %s", queue.length,
                     describe_runs(layout_, queue, rise).c_str()))
      .help("merge those runs first; on a device an unsorted queue can hang the core");
  return false;
}

// A sorted queue can have a +NaN, the fill pattern included, only if it starts with one.
static bool starts_with_nan(const Layout& layout, const Queue& queue) {
  const uint32_t score = layout.score(queue.records, 0);
  return score > type_info(layout.type).infinity() && score < type_info(layout.type).sign_bit();
}

void Merge::add_queue(size_t k, const Operand& source, size_t length) {
  sources_[k] = &source;
  queues_[k] = {source.data, length};
  if (!judge_sorted(k, source, queues_[k], 0) || starts_with_nan(layout_, queues_[k])) {
    judge_scores(call_, source, layout_, length);
  }
}

void Merge::add_repeats(const Operand& source, size_t length, size_t repeats) {
  sources_[0] = &source;
  repeats_ = repeats;
  bool suspect = false;
  for (size_t i = 0; i < 4 * repeats; ++i) {
    const Queue queue = {source.data + i * length * layout_.stride, length};
    if (i < 4) queues_[i] = queue;
    // One report stands for the whole call: a skipped level would otherwise raise a thousand.
    suspect |=
        !sorted_ || !judge_sorted(i % 4, source, queue, i / 4) || starts_with_nan(layout_, queue);
  }
  if (suspect) judge_scores(call_, source, layout_, 4 * repeats * length);
}

void Merge::suspend() {
  suspended_ = true;
  left_ = queues_;
  queues_ =
      sorted_ ? suspended_prefixes(layout_, queues_) : merge_heads(layout_, nullptr, queues_, true);
  for (size_t k = 0; k < 4; ++k) {
    left_[k].records += queues_[k].length * layout_.stride;
    left_[k].length -= queues_[k].length;
  }
}

uint8_t* Merge::preview() const {
  uint64_t* scratch = call_.core.scratch.words(kPairScratchWords + 3 * output_length());
  auto* records = reinterpret_cast<uint8_t*>(scratch + kPairScratchWords);
  write(records);
  return records;
}

void Merge::judge_tie_order() const {
  if (!layout_.is_pairs() || !call_.watches(ASCREF_RULE_TIE_ORDER)) return;
  if (suspended_) return judge_tie_order(preview(), output_length());
  judge_ties(call_, layout_.type, preview(), output_length(), total_length(queues_));
}

void Merge::judge_tie_order(const uint8_t* records, size_t kept) const {
  if (!call_.watches(ASCREF_RULE_TIE_ORDER)) return;
  const Queue dropped = {records + kept * kPairBytes, output_length() - kept};
  judge_cut_ties(call_, layout_.type, {records, kept},
                 {dropped, left_[0], left_[1], left_[2], left_[3]});
}

void Merge::write(uint8_t* dst) const {
  const size_t step = total_length(queues_) * layout_.stride;
  const Isa& isa = call_.core.isa();
  const bool has_short_cut = isa.try_merge_groups != nullptr && sorted_ && layout_.is_pairs() &&
                             repeats_ > 1 && queues_[0].length == kPairGroup;
  const size_t done =
      has_short_cut ? isa.try_merge_groups(layout_.type, dst, sources_[0]->data, repeats_) : 0;
  for (size_t repeat = done; repeat < repeats_; ++repeat) {
    Queues queues = queues_;
    for (size_t k = 0; k < 4 && queues_[k].records != nullptr; ++k) {
      // A source's data is looked up anew, since it moves if an overlap is accepted.
      queues[k].records = sources_[k] != nullptr ? sources_[k]->data + repeat * step
                                                 : queues[0].records + k * step / 4;
    }
    if (sorted_ && layout_.is_pairs()) {
      merge_pairs(isa, layout_.type, dst + repeat * step, queues,
                  call_.core.scratch.words(kPairScratchWords));
    } else {
      merge_heads(layout_, dst + repeat * step, queues, false);
    }
  }
}

void Merge::set_status() const {
  MergeStatus& status = call_.core.merge;
  status.suspended = suspended_;
  for (size_t k = 0; k < 4; ++k) status.counts[k] = static_cast<uint16_t>(queues_[k].length);
}

}  // namespace ascref
