// GroupBarrier: one group of blocks waits until another has arrived. Each block has 512 bytes of
// the workspace, with a count of arrivals and a count of finished waits, to which the others add.
#include "check/footprint.h"
#include "check/spin.h"
#include "core/memory_map.h"
#include "instr/sync/blocks.h"

namespace ascref {
namespace {

constexpr int64_t kMostMembers = 50;
constexpr uint64_t kSlotBytes = ASCREF_GROUP_SLOT_BYTES;
constexpr uint64_t kArrivals = 0;
constexpr uint64_t kWaits = 64;
constexpr uint64_t kBytesInUb = kMostMembers * kDataBlock;  // the ones that a device adds from

void judge_end_of_ub(Call& call) {
  const Memory& memory = call.core.memory;
  const Region* buffer =
      memory.buffers.find(memory.ub.begin() + memory.ub.size() - kBytesInUb, kBytesInUb);
  if (buffer == nullptr || buffer->released) return;
  call.report(ASCREF_RULE_UB_OVERFLOW, "the barrier takes the last %" PRIu64 " bytes of UB from %s",
              kBytesInUb, buffer->label.c_str())
      .detail(draw_buffers(memory, memory.ub.size() - kBytesInUb, memory.ub.size()))
      .help("leave those bytes out of every buffer");
}

bool await(Call& call, const uint8_t* counter, uint64_t slot, uint64_t count, const char* whom) {
  Device& device = call.core.device;
  const auto so_far = [&] { return load<uint32_t>(counter + slot * kSlotBytes); };
  const auto is_ready = [&] { return so_far() >= count; };
  note_progress(call.core);
  if (!is_ready() && !wait_for_blocks(call, is_ready)) {
    if (!device.scheduler.is_stopped()) {
      call.report(ASCREF_RULE_BARRIER_DEADLOCK, "no block is left that could call %s", whom)
          .help("in each round, arriveSize blocks call Arrive and waitSize blocks call Wait");
    }
    return false;
  }
  if (so_far() != count) {
    call.report(ASCREF_RULE_BARRIER_DEADLOCK,
                "the workspace counts %u calls of %s where %" PRIu64
                " are due, so the barrier hangs or opens early",
                so_far(), whom, count)
        .help("clear the workspace first, and let only the members of a group make its call");
    return false;
  }
  const auto note = device.meetings.notes.find(reinterpret_cast<uintptr_t>(counter));
  if (note != device.meetings.notes.end()) receive(call, note->second, kS);
  return true;
}

// The ones go out by a copy, so they follow only what MTE3 has done or has waited for.
void add_ones(Call& call, uint8_t* counter, uint64_t slots) {
  Core& core = call.core;
  Message& note = core.device.meetings.notes[reinterpret_cast<uintptr_t>(counter)];
  const Signal signals[] = {core.device.order.signal(own_index(core), core.pipes, kMte3),
                            {0, {}, note.knowledge}};
  note = {join(signals, std::size(signals)), call.site, call.trace(kMte3)};
  for (uint64_t at = 0; at < slots * kSlotBytes; at += kSlotBytes)
    store(counter + at, load<uint32_t>(counter + at) + 1);
  core.registers.atomic = Atomic::kNone;
}

}  // namespace

void step_group_barrier(Call& call, ascref_group_barrier& group, ascref_group_step step,
                        int64_t index) {
  if (!call.on_chip(call.chip().has_cross_core_flags, "use IBSet and IBWait") ||
      !call.in_range("the step", step, ASCREF_GROUP_START, ASCREF_GROUP_WAIT))
    return;
  const int64_t most = std::min(call.core.block_count, kMostMembers);
  call.in_range("arriveSize", group.arrivers, 1, most);
  call.in_range("waitSize", group.waiters, 1, most);
  if (call.refused()) return;
  const bool waits = step == ASCREF_GROUP_WAIT;
  if (step != ASCREF_GROUP_START) {
    call.in_range(waits ? "waitIndex" : "arriveIndex", index, 0,
                  (waits ? group.waiters : group.arrivers) - 1);
  }
  judge_end_of_ub(call);
  const auto slots = static_cast<uint64_t>(std::max(group.arrivers, group.waiters));
  const Extent counts = Extent::pieces(kWaits + kDataBlock, slots, kSlotBytes);
  Footprint places(call, kS);
  uint8_t* const workspace =
      places.add(writes(group.workspace, counts).in(ASCREF_GM).aligned(kSlotBytes)).data;
  if (call.refused()) return;

  const auto slot = static_cast<uint64_t>(index);
  if (step == ASCREF_GROUP_START) {
    group.arrivals = group.waits = 0;
  } else if (waits) {
    const uint64_t count = (group.waits + 1) * static_cast<uint64_t>(group.arrivers);
    if (!await(call, workspace + kArrivals, slot, count, "Arrive")) return;
    add_ones(call, workspace + kWaits, slots);
    ++group.waits;
  } else {
    const uint64_t count = group.arrivals * static_cast<uint64_t>(group.waiters);
    if (count != 0 && !await(call, workspace + kWaits, slot, count, "Wait")) return;
    add_ones(call, workspace + kArrivals, slots);
    ++group.arrivals;
  }
}

}  // namespace ascref
