#include "check/thread_order.h"

#include <functional>
#include <utility>

#include "core/pipes.h"

namespace ascref {

void ThreadOrder::start(uint32_t thread_count) {
  pass_barrier();
  if (threads_.size() < thread_count) threads_.resize(thread_count);
  thread_count_ = thread_count;
}

void ThreadOrder::pass_barrier() {
  last_barrier_ = ++now_;
  if (!std::exchange(has_fences_, false)) return;
  flags_.clear();
  for (Thread& thread : threads_) {
    thread.view.others = nullptr;
    thread.fences.clear();
  }
}

ThreadOrder::Times ThreadOrder::both(const Times& older, const Times& newer) {
  if (!older || !newer || older == newer) return older ? older : newer;
  if (std::equal(older->begin(), older->end(), newer->begin(), std::less_equal())) return newer;
  if (std::equal(newer->begin(), newer->end(), older->begin(), std::less_equal())) return older;
  std::vector<uint32_t> times = *newer;
  for (size_t i = 0; i < times.size(); ++i) times[i] = std::max(times[i], (*older)[i]);
  return std::make_shared<const std::vector<uint32_t>>(std::move(times));
}

void ThreadOrder::meet(Lanes lanes) {
  Thread* const warp = &threads_[lanes.first];
  View joint;
  joint.lanes.fill(++now_);
  for_each_bit(~lanes.mask, [&](size_t absent) {
    uint32_t known = 0;
    for_each_bit(lanes.mask,
                 [&](size_t lane) { known = std::max(known, warp[lane].view.lanes[absent]); });
    joint.lanes[absent] = known;
  });
  Times latest;
  for_each_bit(has_fences_ ? lanes.mask : 0, [&](size_t lane) {
    if (warp[lane].view.others == latest) return;
    latest = warp[lane].view.others;
    joint.others = both(joint.others, latest);
  });
  for_each_bit(lanes.mask, [&](size_t lane) { warp[lane].view = joint; });
}

void ThreadOrder::fence(Lanes lanes) {
  // A store from before these is taken to follow the oldest of them.
  constexpr size_t kKeptFences = 64;
  meet(lanes);
  has_fences_ = true;
  Thread* const warp = &threads_[lanes.first];
  const auto made = std::make_shared<Fence>(
      Fence{now_, lanes.first, warp[__builtin_ctz(lanes.mask)].view, nullptr});
  for_each_bit(lanes.mask, [&](size_t lane) {
    auto& fences = warp[lane].fences;
    if (fences.size() == 2 * kKeptFences) fences.erase(fences.begin(), fences.end() - kKeptFences);
    fences.push_back(made);
  });
}

const ThreadOrder::Times& ThreadOrder::times_of(Fence& fence) const {
  if (fence.whole) return fence.whole;
  std::vector<uint32_t> times =
      fence.view.others ? *fence.view.others : std::vector<uint32_t>(thread_count_);
  for (uint32_t lane = 0; lane < kWarpLanes && fence.first + lane < thread_count_; ++lane)
    times[fence.first + lane] = std::max(times[fence.first + lane], fence.view.lanes[lane]);
  return fence.whole = std::make_shared<const std::vector<uint32_t>>(std::move(times));
}

void ThreadOrder::set_flag(uint32_t thread, uintptr_t address) {
  if (!has_fenced(thread)) return;
  Times& carried = flags_[address];
  carried = both(carried, times_of(*threads_[thread].fences.back()));
}

void ThreadOrder::see_flag(uint32_t thread, uintptr_t address) {
  const auto flag = flags_.find(address);
  Times& known = threads_[thread].view.others;
  if (flag != flags_.end()) known = both(known, flag->second);
}

void ThreadOrder::see_store(uint32_t thread, uint32_t writer, uint32_t time) {
  const auto& fences = threads_[writer].fences;
  auto fence = fences.end() - 1;
  while (fence != fences.begin() && (*fence)->time > time) --fence;
  Times& known = threads_[thread].view.others;
  known = both(known, times_of(**fence));
}

}  // namespace ascref
