// The plain loads and stores of threads, and those of the kernel while it talks to its threads.
#include "ascref/access.h"
#include "instr/simt/function.h"

namespace ascref {
namespace {

ThreadTouch touch_of(const SimtFunction& function, uint32_t flags) {
  const bool is_write = (flags & ASCREF_PLAIN_WRITE) != 0;
  if ((flags & ASCREF_PLAIN_VOLATILE) != 0)
    return is_write ? ThreadTouch::kSignal : ThreadTouch::kPoll;
  if (!is_write) return ThreadTouch::kRead;
  return function.order.has_fenced(function.thread()) ? ThreadTouch::kPublish : ThreadTouch::kWrite;
}

void access_flag(SimtFunction& function, uint16_t line, const ByteRange& bytes) {
  ThreadAccesses& accesses = function.accesses;
  const ThreadLine own = accesses.line(line);
  const bool is_in_step = function.keep_in_step(own.site);
  if (own.touch == ThreadTouch::kPoll)
    function.spend(bytes.begin, SimtFunction::kPollWeight, own.site, is_in_step);
  if (accesses.note(line, function.thread(), bytes) && own.touch == ThreadTouch::kPoll)
    accesses.listen_to_other_blocks(line, bytes);
}

}  // namespace

bool access_in_thread(SimtFunction& function, const PlainAccess& access, const Site* site) {
  ThreadAccesses& accesses = function.accesses;
  const ThreadTouch touch = touch_of(function, access.flags);
  const bool is_for_other_blocks =
      is_on_flag(touch) || (is_store(touch) && function.has_fenced_device());
  const ScalarKind kind{access.instruction, 0, 0,
                        static_cast<uint32_t>(touch) << 1 | (is_for_other_blocks ? 1U : 0U)};
  uint16_t line = accesses.find_line(kind);
  if (line == ThreadAccesses::kNoLine) {
    if (site == nullptr) return false;
    line = accesses.add_line(kind, {*site, touch, Atomic::kNone, is_for_other_blocks});
  }
  if (accesses.is_ignored(line, access.address)) return true;

  const Unhooked unhooked(function);
  const ByteRange bytes{access.address, access.address + std::min(access.size, kHuge)};
  if (is_on_flag(touch)) {
    access_flag(function, line, bytes);
  } else {
    if (!is_store(touch)) function.spend(access.address, 1, accesses.line(line).site, false);
    accesses.note(line, function.thread(), bytes);
  }
  if (is_store(touch)) function.note_work();
  return true;
}

bool access_beside_threads(Core& core, const PlainAccess& access) {
  // The kernel has time to do a little work before it is taken to wait.
  constexpr uint32_t kLoadsInTurn = 16;
  Threads& threads = core.threads;
  const bool is_write = (access.flags & ASCREF_PLAIN_WRITE) != 0;
  if (core.pipes.is_awaited(kV)) threads.finish();
  if (auto* const function = static_cast<SimtFunction*>(threads.unfinished.get())) {
    function->kernel_has_stored |= is_write;
    if (!is_write && ++function->kernel_loads >= kLoadsInTurn)
      SimtFunction::give_turn(core, function->kernel_has_stored);
  }
  if ((access.flags & ASCREF_PLAIN_VOLATILE) == 0 || !threads.use_flags_in_ub ||
      !core.memory.ub.claims(access.address))
    return false;

  if (is_write) {
    core.pipes.order(kS, kV);
  } else if (threads.have_fenced) {
    core.pipes.order(kV, kS);
    if (threads.unfinished) core.pipes.issue(kV);  // the rest of the function is still to come
  }
  return true;
}

}  // namespace ascref
