// SyncAll in software, IBSet and IBWait, and the calls that make blocks take turns. Each polls a
// workspace in global memory, which has a data block for each flag, through a workspace in UB.
#include "check/footprint.h"
#include "check/spin.h"
#include "check/unwritten.h"
#include "core/locks.h"
#include "instr/sync/blocks.h"

namespace ascref {
namespace {

class Flags {
 public:
  // Judges the workspaces for `count` flags from number `first` on. UB has `spare` blocks more.
  Flags(Call& call, const SyncWorkspaces& given, uint64_t first, uint64_t count, uint64_t spare)
      : call_(call), given_(given), first_(first), count_(count) {
    Footprint places(call, kS);
    const Operand& gm =
        places.add(reads(given.gm, Extent{first * kDataBlock, count * kDataBlock}).in(ASCREF_GM));
    ub_ = places.add(writes(given.ub, (count + spare) * kDataBlock)).data;
    gm_ = gm.data;
    region_ = tracked_region(gm.place);
  }

  uintptr_t address() const { return reinterpret_cast<uintptr_t>(gm_) + first_ * kDataBlock; }
  int32_t flag(uint64_t i) const { return load<int32_t>(gm_ + (first_ + i) * kDataBlock); }
  uint8_t* in_ub(uint64_t i) const { return ub_ + i * kDataBlock; }

  void judge_cleared(uint64_t i) const {
    if (region_ == nullptr) return;
    const uintptr_t at = address() + i * kDataBlock;
    judge_written(call_, *region_, set_of({at, at + 4}), given_.gm.name, "must start as zeros");
  }

  void fetch() const { std::memmove(ub_, gm_ + first_ * kDataBlock, count_ * kDataBlock); }

  // Copies these flags out of UB, and leaves every pipe done.
  void publish(uint64_t i, uint64_t count) const {
    const Extent bytes{(first_ + i) * kDataBlock, count * kDataBlock};
    Footprint footprint(call_, kMte3);
    footprint.add(writes(given_.gm, bytes).in(ASCREF_GM).as_flag());
    footprint.run([&] { std::memmove(gm_ + bytes.begin, in_ub(i), bytes.size); });
    barrier_all(call_);
  }

  // Whoever next waits for these flags is ordered after all that this block has done.
  void leave_note() const {
    Core& core = call_.core;
    const Signal signal = core.device.order.signal(own_index(core), core.pipes, kS);
    core.device.meetings.notes[address()] = {join(&signal, 1), call_.site, call_.trace(kS)};
  }

  template <class Condition>
  bool await(const Condition& is_ready, const char* wanted, const char* help) const {
    Device& device = call_.core.device;
    barrier_all(call_);
    note_progress(call_.core);
    if (!is_ready() && !wait_for_blocks(call_, is_ready)) {
      if (!device.scheduler.is_stopped()) {
        call_.report(ASCREF_RULE_BARRIER_DEADLOCK, "no block is left that could %s", wanted)
            .operand(given_.gm.name)
            .help(help);
      }
      return false;
    }
    const auto note = device.meetings.notes.find(address());
    if (note != device.meetings.notes.end()) receive(call_, note->second, kS);
    fetch();
    return true;
  }

 private:
  Call& call_;
  const SyncWorkspaces& given_;
  const uint64_t first_;
  const uint64_t count_;
  uint8_t* gm_;
  uint8_t* ub_;
  const GlobalRegion* region_;
};

void fill_flags(uint8_t* ub, uint64_t count, int32_t value) {
  fill(ub, 0, count * kDataBlock, repeated(static_cast<uint32_t>(value), 4));
}

bool has_flags_in_memory(Call& call) {
  return call.on_chip(call.chip().has_flags_in_memory, "use SyncAll");
}

}  // namespace

// Each core adds 1 to its own flag, and waits until all the flags have come as far.
void soft_sync_all(Call& call, const SyncWorkspaces& given, uint32_t flags, int64_t used_cores) {
  Core& core = call.core;
  const int64_t cores = core.block >= 0 ? core.device.launch.cores() : 1;
  call.has_known_flags(flags, ASCREF_SYNC_WITH_CUBE);
  if (!call.in_range("usedCores", used_cores, 0, cores)) return;
  const Meetings::Group group{0, used_cores != 0 ? used_cores : cores};
  if (own_index(core) >= group.count) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "usedCores is %" PRId64 ", so block %" PRId64 " has no flag", used_cores,
                core.block)
        .help("let only the blocks below usedCores reach this call");
  }
  if (!judge_group(call, group) || call.refused()) return;
  const auto own = static_cast<uint64_t>(own_index(core));
  const Flags workspace(call, given, 0, static_cast<uint64_t>(group.count), 0);
  if (call.refused()) return;
  workspace.judge_cleared(own);

  Meetings& meetings = core.device.meetings;
  const int32_t count = workspace.flag(own);
  int32_t& expected = meetings.soft_counts[workspace.address()];
  if (meetings.latecomer(workspace.address(), group) >= 0 && count != expected) {
    call.report(ASCREF_RULE_BARRIER_DEADLOCK,
                "this block's flag is %d and another's is %d, so the barrier hangs or opens early",
                count, expected)
        .operand(given.gm.name)
        .help("clear the whole workspace before the first SyncAll");
  }
  if (call.refused()) return;
  expected = count;

  barrier_all(call);
  if (!meet(call, workspace.address(), group, kS, kS, true)) return;
  workspace.fetch();
  for (int64_t i = 0; i < group.count; ++i)
    store(workspace.in_ub(static_cast<uint64_t>(i)), static_cast<uint32_t>(count) + 1);
  workspace.publish(own, 1);
}

// IBSet waits for 0 and writes 1, and IBWait does the reverse.
void pass_token(Call& call, const SyncWorkspaces& given, uint32_t flags, bool sets, int64_t block,
                int64_t id) {
  if (!has_flags_in_memory(call) || !call.has_known_flags(flags, ASCREF_SYNC_WITH_CUBE)) return;
  const bool counts_two = flags != 0 && call.chip().has_cross_core_flags;
  const int64_t cores = call.core.block_count * (counts_two ? 2 : 1);
  call.in_range("blockIdx", block, 0, std::max(cores, call.core.device.launch.cores()) - 1);
  call.in_range("eventID", id, 0, INT32_MAX);
  if (call.refused()) return;
  const Flags workspace(call, given, static_cast<uint64_t>(cores * id + block), 1, 0);
  if (call.refused()) return;
  if (sets) workspace.judge_cleared(0);

  const auto is_ready = [&] { return workspace.flag(0) == (sets ? 0 : 1); };
  if (call.refused() ||
      !workspace.await(is_ready, sets ? "clear this flag" : "set this flag",
                       "clear the workspace first, and give IBSet and IBWait the same arguments"))
    return;
  store(workspace.in_ub(0), int32_t{sets ? 1 : 0});
  workspace.publish(0, 1);
  workspace.leave_note();
}

// A block's flag holds the round in which it has had its turn, and the last block clears them all.
// Each core keeps its round in UB, after the flags.
void take_turn(Call& call, const SyncWorkspaces& given, ascref_turn turn) {
  if (!has_flags_in_memory(call) ||
      !call.in_range("the step", turn, ASCREF_TURN_INIT, ASCREF_TURN_PASS))
    return;
  const auto count = static_cast<uint64_t>(call.core.block_count);
  const auto own = static_cast<uint64_t>(own_index(call.core));
  const Flags workspace(call, given, 0, count, 1);
  if (!call.in_range("the block", own_index(call.core), 0, call.core.block_count - 1) ||
      call.refused())
    return;
  const auto round = turn == ASCREF_TURN_INIT ? 0 : load<uint32_t>(workspace.in_ub(count));

  if (turn == ASCREF_TURN_WAIT) {
    const auto is_own_turn = [&] {
      for (uint64_t i = 0; i < count; ++i) {
        if (static_cast<uint32_t>(workspace.flag(i)) != (i < own ? round : 0)) return false;
      }
      return true;
    };
    workspace.await(is_own_turn, "give this block its turn",
                    "call InitDetermineComputeWorkspace first, and NotifyNextBlock once after each "
                    "WaitPreBlock in every block");
    return;
  }
  barrier_all(call);
  store(workspace.in_ub(count), round + 1);
  const bool clears = own == (turn == ASCREF_TURN_INIT ? 0 : count - 1);
  if (!clears && turn == ASCREF_TURN_INIT) return;
  fill_flags(workspace.in_ub(clears ? 0 : own), clears ? count : 1,
             clears ? 0 : static_cast<int32_t>(round));
  workspace.publish(clears ? 0 : own, clears ? count : 1);
  workspace.leave_note();
}

}  // namespace ascref
