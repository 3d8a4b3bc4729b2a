#include "device/warps.h"

#include <algorithm>
#include <utility>

#include "core/pipes.h"

namespace ascref {
namespace {

// A device gives a thread about a kilobyte. The rest is for unoptimised code, and for reports.
constexpr size_t kThreadStackBytes = size_t{512} << 10;

}  // namespace

void Warps::start(uint32_t thread_count) {
  if (threads_.size() < thread_count) threads_.resize(thread_count);
  idle_fibers_.reserve(thread_count);
  warps_.assign((thread_count + kWarpLanes - 1) / kWarpLanes, {UINT32_MAX, {}});
  warps_.back().ready >>= warps_.size() * kWarpLanes - thread_count;
  thread_count_ = thread_count;
  turn_ = 0;
  has_ended_ = false;
}

bool Warps::run() {
  caller_.adopt_caller(Context::Kind::kFiber);
  caller_.switch_to(context_for(choose_next()));
  if (has_ended_ || is_out_of_memory_) abandon();
  if (std::exchange(is_out_of_memory_, false)) throw std::bad_alloc();
  return has_ended_;
}

void Warps::abandon() {
  for (uint32_t thread = 0; !has_ended_ && thread < thread_count_; ++thread)
    threads_[thread].fiber = nullptr;
  for (size_t i = 0; i < fibers_in_use_; ++i) fibers_[i]->finish();
  fibers_in_use_ = 0;
  idle_fibers_.clear();
  has_ended_ = true;
}

void Warps::skip_unstarted_threads() {
  for (uint32_t thread = 0; thread < thread_count_; ++thread) {
    if (threads_[thread].fiber == nullptr)
      warps_[thread / kWarpLanes].ready &= ~(1U << thread % kWarpLanes);
  }
}

Context& Warps::run_fiber(void* warps) {
  Warps& self = *static_cast<Warps*>(warps);
  uint32_t next = self.running_;
  while (next != kNobody && self.threads_[next].fiber == nullptr) {
    self.running_ = next;
    self.client_.run_thread(next);
    next = self.choose_next();
  }
  self.idle_fibers_.push_back(self.current_);
  return self.context_for(next);
}

Context& Warps::context_for(uint32_t thread) noexcept {
  running_ = thread;
  if (thread == kNobody) return caller_;
  current_ = std::exchange(threads_[thread].fiber, nullptr);
  if (current_ != nullptr) return *current_;
  try {
    if (!idle_fibers_.empty()) {
      current_ = idle_fibers_.back();
      idle_fibers_.pop_back();
      current_->finish();
      current_->start(Context::Kind::kFiber, run_fiber, this, kThreadStackBytes);
      return *current_;
    }
    if (fibers_in_use_ == fibers_.size()) fibers_.push_back(std::make_unique<Context>());
    current_ = fibers_[fibers_in_use_].get();
    current_->make_light();
    if (fibers_in_use_ >= kWarpLanes) current_->do_without_guard();
    current_->start(Context::Kind::kFiber, run_fiber, this, kThreadStackBytes);
    ++fibers_in_use_;
    return *current_;
  } catch (const std::bad_alloc&) {
    is_out_of_memory_ = true;
    return caller_;
  }
}

void Warps::stop(Stop kind, const Site& site, const ascref_simt_frame* frames) {
  Thread& self = threads_[running_];
  self.path.clear();
  for (; frames != nullptr; frames = frames->outer)
    self.path.push_back(uint64_t{frames->laps} << 32 | frames->statement);
  std::reverse(self.path.begin(), self.path.end());
  self.site = site;
  Context& fiber = *current_;
  self.fiber = &fiber;
  warps_[running_ / kWarpLanes].at(kind) |= 1U << running_ % kWarpLanes;
  fiber.switch_to(context_for(choose_next()));
}

uint32_t Warps::choose_next() noexcept {
  try {
    while (turn_ == warps_.size() || warps_[turn_].ready == 0) {
      if (turn_ == warps_.size()) {
        turn_ = 0;
      } else if (++turn_ == warps_.size()) {
        if (!begin_round()) return kNobody;
        turn_ = 0;
      }
      begin_turn(turn_);
    }
  } catch (const std::bad_alloc&) {
    is_out_of_memory_ = true;
    return kNobody;
  }
  uint32_t& ready = warps_[turn_].ready;
  const auto lane = static_cast<uint32_t>(__builtin_ctz(ready));
  ready &= ready - 1;
  return turn_ * kWarpLanes + lane;
}

bool Warps::begin_round() {
  uint32_t unsettled = 0;
  uint32_t at_barrier = 0;
  for (const Warp& warp : warps_) {
    unsettled |= warp.unsettled();
    at_barrier |= warp.at(Stop::kBarrier);
  }
  if (unsettled != 0) return client_.end_round();
  has_ended_ = at_barrier == 0;
  if (has_ended_) return false;
  client_.pass_barrier();
  for (Warp& warp : warps_) warp.ready = std::exchange(warp.at(Stop::kBarrier), 0);
  return true;
}

// Within one statement, a thread that is still in a function has yet to use its result.
bool Warps::is_behind(const Thread& a, const Thread& b) {
  const auto [in_a, in_b] =
      std::mismatch(a.path.begin(), a.path.end(), b.path.begin(), b.path.end());
  if (in_a != a.path.end() && in_b != b.path.end()) return *in_a < *in_b;
  return a.path.size() != b.path.size() ? a.path.size() > b.path.size() : a.site.line < b.site.line;
}

// The lanes that are furthest behind go on, so those that have gone different ways meet again.
void Warps::begin_turn(uint32_t number) {
  Warp& warp = warps_[number];
  const Thread* const lanes = &threads_[size_t{number} * kWarpLanes];
  const uint32_t spinning = std::exchange(warp.at(Stop::kSpin), 0);
  warp.ready |= spinning;
  const uint32_t waiting = warp.at(Stop::kExchange) | warp.at(Stop::kStep);
  if (waiting == 0) return;

  size_t last = __builtin_ctz(waiting);
  for_each_bit(waiting, [&](size_t lane) {
    if (is_behind(lanes[lane], lanes[last])) last = lane;
  });
  const Stop kind = (warp.at(Stop::kExchange) >> last & 1) != 0 ? Stop::kExchange : Stop::kStep;
  bool awaits_a_spinner = false;
  for_each_bit(kind == Stop::kExchange ? spinning : 0, [&](size_t lane) {
    awaits_a_spinner |= lanes[last].path.empty() || !is_behind(lanes[last], lanes[lane]);
  });
  if (awaits_a_spinner) return;

  uint32_t together = 0;
  for_each_bit(warp.at(kind), [&](size_t lane) {
    if (lanes[lane].site == lanes[last].site && lanes[lane].path == lanes[last].path)
      together |= 1U << lane;
  });
  warp.at(kind) &= ~together;
  warp.ready |= together;
  client_.meet({number * kWarpLanes, together});
}

}  // namespace ascref
