// asc_mrgsort4, MrgSort and MrgSort4: 2 to 4 sorted queues become one. Also the counts it leaves.
#include "instr/sort/merge.h"
#include "instr/sort/sorts.h"

namespace ascref {
namespace {

bool judge_repeat_shape(Call& call, const ascref_merge& merge, size_t record_bytes) {
  const auto fail = [&](const std::string& reason) {
    call.report(ASCREF_RULE_REPEAT_SHAPE, "repeat is %" PRId64 ", but %s", merge.repeat,
                reason.c_str())
        .help(
            "a merge repeats only over four adjacent queues of one length, without suspension; "
            "otherwise loop with repeat 1");
    return false;
  };
  if (merge.valid_bit != 15)
    return fail(format("valid_bit is %" PRId64 ", not 15", merge.valid_bit));
  if (merge.suspend != 0) return fail("suspension is on");
  const auto address = [&](size_t k) {
    return reinterpret_cast<uintptr_t>(merge.queues[k].address);
  };
  for (size_t k = 1; k < 4; ++k) {
    if (merge.lengths[k] != merge.lengths[0]) {
      return fail(format("queue %zu has length %" PRId64 " and queue 0 has %" PRId64, k,
                         merge.lengths[k], merge.lengths[0]));
    }
  }
  for (size_t k = 1; k < 4; ++k) {
    const uint64_t expected = k * static_cast<uint64_t>(merge.lengths[0]) * record_bytes;
    if (address(k) - address(0) != expected) {
      return fail(format("queue %zu starts %" PRId64 " bytes after queue 0, not %" PRIu64, k,
                         static_cast<int64_t>(address(k) - address(0)), expected));
    }
  }
  return true;
}

// The hardware needs 8 bytes; the manual of the C API asks for 32.
void judge_source_alignment(Call& call, const Operand& source, size_t k, uint64_t distance) {
  if (call.dialect != ASCREF_DIALECT_C || source.data == nullptr || source.place.offset == kUnknown)
    return;
  const uint64_t past = (source.place.offset + distance) % kDataBlock;
  if (past == 0 || past % kPairBytes != 0 || !call.watches(ASCREF_RULE_MERGE_SOURCE_ALIGN)) return;
  about(call.report(ASCREF_RULE_MERGE_SOURCE_ALIGN,
                    "queue %zu is %" PRIu64 " bytes past a multiple of 32", k, past),
        source)
      .help(
          "newer toolkits allow 8-byte alignment; if yours does, put merge-source-align=off in "
          "ASCREF_OPTIONS");
}

// With other scores, a suspended merge stops only when each other queue is down to its last record.
void judge_suspend_room(Call& call, const Operand& dst, const Queues& queues, size_t record_bytes) {
  uint64_t room = dst.place.room;
  uint64_t most = 1;
  for (const Queue& queue : queues) {
    if (queue.length == 0) continue;
    most += queue.length - 1;
    if (queue.records >= dst.data) room = std::min<uint64_t>(room, queue.records - dst.data);
  }
  if (dst.extent.size > room || most * record_bytes <= room) return;
  about(call.report(ASCREF_RULE_SUSPEND_ROOM,
                    "%s has room for %" PRIu64 " records, and other scores could give %" PRIu64,
                    dst.name(), room / record_bytes, most),
        dst)
      .help("size it for all the queues together");
}

}  // namespace

void mrgsort4(Call& call, const ascref_merge& given, int64_t least_repeat) {
  const size_t repeats = judge_repeat(call, given.repeat, least_repeat);
  if (given.repeat == 0 && least_repeat == 0) return judge_zero_repeat(call);
  const Layout layout = call.chip().records(given.type);
  const auto enabled = static_cast<size_t>(ascref_merge_queue_count(given.valid_bit));
  if (enabled == 0) {
    call.report(ASCREF_RULE_VALID_BIT, "valid_bit is %" PRId64 ", but must be 3, 7 or 15",
                given.valid_bit)
        .help("it is a mask and not a count: 3 enables two queues, 7 three and 15 four");
  }
  const bool sized = judge_lengths(call, given.lengths, enabled) && enabled != 0;
  const bool shaped =
      repeats == 1 || (repeats > 1 && sized && judge_repeat_shape(call, given, layout.stride));
  bool merges = sized && shaped && std::count(given.lengths, given.lengths + enabled, 0) == 0;

  Footprint footprint(call, kV);
  Merge merge(call, layout);
  const auto add_source = [&](size_t k, size_t records) -> const Operand& {
    const Operand& source = footprint.add(reads(given.queues[k], records * layout.stride)
                                              .aligned(static_cast<uint32_t>(layout.stride))
                                              .because(record_size_help(layout)));
    merges &= source.data != nullptr;
    return source;
  };
  if (merges && repeats > 1) {  // the first queue's memory holds the whole input
    const auto length = static_cast<size_t>(given.lengths[0]);
    const Operand& source = add_source(0, 4 * repeats * length);
    for (size_t k = 0; k < 4; ++k)
      judge_source_alignment(call, source, k, k * length * layout.stride);
    if (merges) merge.add_repeats(source, length, repeats);
  } else {
    for (size_t k = 0; k < enabled; ++k) {
      if (given.lengths[k] == 0) continue;
      const auto length = static_cast<size_t>(given.lengths[k]);
      const Operand& source = add_source(k, length <= kMaxQueueLength ? length : 0);
      judge_source_alignment(call, source, k, 0);
      if (source.data != nullptr && length <= kMaxQueueLength) merge.add_queue(k, source, length);
    }
  }

  // How much is written depends on the scores only under suspension.
  const Queues whole = merge.queues();
  if (merges && given.suspend != 0) merge.suspend();
  const uint32_t alignment = layout.is_pairs() ? kDataBlock : static_cast<uint32_t>(layout.stride);
  const Operand& dst =
      footprint.add(writes(given.dst, merges ? merge.output_length() * layout.stride : 0)
                        .aligned(alignment)
                        .because(record_size_help(layout)));
  if (merges && given.suspend != 0 && dst.data != nullptr)
    judge_suspend_room(call, dst, whole, layout.stride);
  if (merges) merge.judge_tie_order();

  footprint.touch_merge_status();
  footprint.run([&] {
    if (merges) {
      merge.write(dst.data);
      merge.set_status();
    } else {  // queue-empty was lowered
      call.core.merge = {{}, given.suspend != 0};
    }
  });
}

void read_merge_counts(Call& call, uint16_t* counts) {
  Core& core = call.core;
  if (!core.merge.suspended) {
    call.report(ASCREF_RULE_COUNTS_UNAVAILABLE,
                "there was no merge, or the latest was not suspended")
        .help(
            "read the counts only after a merge with suspension; any other takes its whole queues");
  }
  Footprint footprint(call, kS);
  footprint.touch_merge_status();
  footprint.run([&] {
    if (call.dialect == ASCREF_DIALECT_ASCENDC) core.pipes.order(kV, kS);
    std::memcpy(counts, core.merge.counts.data(), sizeof core.merge.counts);
  });
}

}  // namespace ascref
