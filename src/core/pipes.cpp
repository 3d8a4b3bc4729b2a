#include "core/pipes.h"

#include <algorithm>

namespace ascref {
namespace {

void join(Clock& clock, const Clock& other) {
  for (const Pipe pipe : kPipes) clock[pipe] = std::max(clock[pipe], other[pipe]);
}

}  // namespace

Clock Pipes::after(Pipe pipe) {
  Clock clock = clocks_[pipe];
  clock[pipe] = published_[pipe] = issued_[pipe];
  return clock;
}

// Two locked sections on one pipe do not order each other.
Clock Pipes::unlocks_by_others(Pipe pipe, size_t id) const {
  Clock clock{};
  for (const Pipe other : kPipes) {
    if (other != pipe) join(clock, mutexes_[id].unlocks[other]);
  }
  return clock;
}

// S issues every instruction, so to hold S is to hold them all.
void Pipes::hold(Pipe pipe, const Clock& until) {
  if (pipe != kS) return join(clocks_[pipe], until);
  for (Clock& clock : clocks_) join(clock, until);
}

void Pipes::notify(FlagId id, const Site& site, const TracePoint& drawn) {
  if (raised_[id.index()]) return;  // the flag is one bit, and the first notify may end the wait
  raised_[id.index()] = true;
  new (flags_[id.index()]) Flag{after(id.from), site, drawn};
}

void Pipes::wait(FlagId id) {
  if (!raised_[id.index()]) return;
  raised_[id.index()] = false;
  hold(id.to, flag(id).clock);
}

void Pipes::lock(Pipe pipe, size_t id, bool blocking, const Site& site) {
  locked_ |= 1U << id;
  mutexes_[id].holder = pipe;
  mutexes_[id].blocking = blocking;
  mutexes_[id].site = site;
  if (blocking) hold(pipe, unlocks_by_others(pipe, id));
}

void Pipes::unlock(Pipe pipe, size_t id, bool blocking) {
  locked_ &= ~(1U << id);
  ever_unlocked_ |= 1U << id;
  Clock& released = mutexes_[id].unlocks[pipe];
  join(released, after(pipe));
  if (!blocking) join(released, unlocks_by_others(pipe, id));
}

void Pipes::collect_marks(Pipe pipe, std::vector<uint64_t>& marks) const {
  marks.assign(1, issued_[pipe]);
  const auto add = [&](const Clock& clock) {
    if (clock[pipe] > done(kS, pipe)) marks.push_back(clock[pipe]);
  };
  for (const Clock& clock : clocks_) add(clock);
  for (size_t i = 0, left = raised_.count(); left != 0; ++i) {
    if (!raised_[i]) continue;
    add(flag(FlagId::at(i)).clock);
    --left;
  }
  for_each_bit(ever_unlocked_, [&](size_t id) {
    for (const Clock& clock : mutexes_[id].unlocks) add(clock);
  });
  std::sort(marks.begin(), marks.end());
}

// The numbering goes on, so the clocks that flags and mutexes keep are simply old news.
void Pipes::reset() {
  barrier_all();
  raised_.reset();
  held_by_queues.reset();
  locked_ = ever_unlocked_ = 0;
}

}  // namespace ascref
