#include "core/locks.h"

#include <cstdio>

namespace ascref {
namespace {

std::string describe(FlagId flag) {
  return format("flag (%s to %s, id %d)", kPipeNames[flag.from], kPipeNames[flag.to], flag.id);
}

std::string describe(const Site& kept) {
  const Site site = surviving(kept);
  return printable(site.call) + " at " + location(site.file, site.line);
}

bool is_locked(const Call& call, size_t id) { return (call.core.pipes.locked() >> id & 1) != 0; }

std::string describe_holder(const Call& call, size_t id) {
  const Pipes::Mutex& mutex = call.core.pipes.mutex(id);
  return format("pipe %s locked it in %s", kPipeNames[mutex.holder], describe(mutex.site).c_str());
}

}  // namespace

void judge_notify(Call& call, FlagId flag) {
  const Pipes& pipes = call.core.pipes;
  if (!pipes.raised()[flag.index()]) return;
  call.report(ASCREF_RULE_DOUBLE_NOTIFY, "%s is already raised", describe(flag).c_str())
      .detail("it was raised by " + describe(pipes.flag(flag).site))
      .earlier(pipes.flag(flag).site)
      .help(
          "wait for it first, or use another id; a flag is one bit, so the second notify is lost");
}

void judge_wait(Call& call, FlagId flag) {
  if (call.core.pipes.raised()[flag.index()]) return;
  call.report(ASCREF_RULE_WAIT_WITHOUT_NOTIFY, "nothing has raised %s, so a device would hang",
              describe(flag).c_str())
      .help(
          "notify with the same pipes and id first; a loop that starts with a wait needs a notify "
          "before it");
}

void judge_lock(Call& call, size_t id) {
  if (!is_locked(call, id)) return;
  call.report(ASCREF_RULE_MUTEX_MISUSE, "mutex %zu is already locked", id)
      .detail(describe_holder(call, id))
      .help("unlock it first; locks of one id do not nest");
}

void judge_unlock(Call& call, Pipe pipe, size_t id) {
  if (is_locked(call, id) && call.core.pipes.mutex(id).holder == pipe) return;
  call.report(ASCREF_RULE_MUTEX_MISUSE, "pipe %s does not hold mutex %zu", kPipeNames[pipe], id)
      .detail(is_locked(call, id) ? describe_holder(call, id) : "it is not locked")
      .help("unlock with the pipe and id of the lock");
}

void notify(Call& call, FlagId flag) {
  call.keep_stack();
  call.core.pipes.notify(flag, call.site, call.trace(flag.from));
}

void wait(Call& call, FlagId flag) {
  Pipes& pipes = call.core.pipes;
  const TracePoint drawn = call.trace(flag.to);
  if (pipes.raised()[flag.index()]) call.trace_arrow("flag", pipes.flag(flag).drawn, drawn);
  pipes.wait(flag);
}

void trace_lock(const Call& call, size_t id, const TracePoint& drawn) {
  if (!call.core.tracing) return;
  const TracePoint unlock = call.core.pipes.last_unlock(id);
  char name[16];
  std::snprintf(name, sizeof name, "mutex %zu", id);
  if (unlock.pipe != drawn.pipe) call.trace_arrow(name, unlock, drawn);
}

void barrier_all(Call& call) {
  call.trace(kS);
  call.core.pipes.barrier_all();
  call.core.history.clear();
}

void end_kernel(Call& call) {
  const Pipes& pipes = call.core.pipes;
  const auto report = [&](ascref_rule rule, const Site& site, const std::string& what) {
    return call.report_as(rule, call.severity(rule), site, "the kernel ends with " + what);
  };
  const Pipes::FlagSet left = pipes.raised() & ~pipes.held_by_queues;
  for (size_t i = 0; left.any() && i < left.size(); ++i) {
    if (!left[i]) continue;
    report(ASCREF_RULE_NOTIFY_UNCONSUMED, pipes.flag(FlagId::at(i)).site,
           describe(FlagId::at(i)) + " raised")
        .help(
            "wait for it before the kernel ends, or the next kernel's first wait passes too early");
  }
  for_each_bit(pipes.locked(), [&](size_t id) {
    report(ASCREF_RULE_MUTEX_MISUSE, pipes.mutex(id).site, format("mutex %zu locked", id))
        .help("unlock it before the kernel ends");
  });
  const Registers& registers = call.core.registers;
  if (registers.atomic != Atomic::kNone) {
    report(ASCREF_RULE_MODE_LEFT_SET, registers.atomic_site, "an atomic mode on")
        .help("turn it off after the last copy, or the next kernel's copies are atomic too");
  }
  for (size_t direction = 0; direction < registers.copy_loops.size(); ++direction) {
    const auto& [inner, outer] = registers.copy_loops[direction];
    if (inner.count == 1 && outer.count == 1) continue;
    report(ASCREF_RULE_MODE_LEFT_SET, registers.copy_loop_sites[direction], "loop mode on")
        .help("reset it after the last copy, or the next kernel's copies loop too");
  }
  if (registers.mask_counts) {
    report(ASCREF_RULE_MODE_LEFT_SET, registers.mask_mode_site, "the mask in counter mode")
        .help("go back to the normal mode, or the next kernel misreads its masks");
  }
  judge_flushed(call, "the kernel ends");
  call.core.forget_kernel();
}

}  // namespace ascref
