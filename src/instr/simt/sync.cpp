// asc_syncthreads, asc_threadfence and asc_threadfence_block.
#include "check/race.h"
#include "instr/simt/function.h"

namespace ascref {

void wait_for_threads(Call& call) {
  if (SimtFunction* function = SimtFunction::of_thread(call))
    function->stop(Warps::Stop::kBarrier, call.site, {});
}

// A warp makes a fence as one, so it covers the stores of every lane that is there.
void fence_thread(Call& call, bool across_blocks) {
  using Kind = SimtFunction::Errand::Kind;
  if (SimtFunction* function = SimtFunction::of_thread(call))
    function->stop(Warps::Stop::kStep, call.site,
                   {across_blocks ? Kind::kDeviceFence : Kind::kBlockFence});
}

void judge_barrier(Core& core, const Warps& warps, std::vector<Site>& reported) {
  const auto waits = [&](uint32_t thread) { return warps.is_at(thread, Warps::Stop::kBarrier); };
  uint32_t first = 0;
  while (!waits(first)) ++first;
  const Site& site = warps.site_of(first);
  uint32_t arrived = 0;
  std::optional<uint32_t> absent;
  for (uint32_t thread = 0; thread < warps.thread_count(); ++thread) {
    const bool is_here = waits(thread) && warps.site_of(thread) == site;
    arrived += is_here ? 1 : 0;
    if (!is_here && !absent) absent = thread;
  }
  if (!absent || std::count(reported.begin(), reported.end(), site) != 0) return;
  reported.push_back(site);
  Call call(core, site, ASCREF_DIALECT_C);
  call.report(ASCREF_RULE_DIVERGENT_BARRIER, "only %u of %u threads reach this barrier", arrived,
              warps.thread_count())
      .detail(waits(*absent) ? format("thread %u waits in %s", *absent,
                                      describe_call(warps.site_of(*absent)).c_str())
                             : format("thread %u has returned", *absent))
      .help("move the barrier out of the branch, and let threads without work come to it too");
  call.finish();
}

}  // namespace ascref
