#include "device/block_order.h"

namespace ascref {
namespace {

void advance(std::vector<Progress>& known, size_t block, const Progress& progress) {
  if (known.size() <= block) known.resize(block + 1);
  Progress& own = known[block];
  for (const Pipe pipe : kPipes) own.clock[pipe] = std::max(own.clock[pipe], progress.clock[pipe]);
  own.time = std::max(own.time, progress.time);
}

void advance(std::vector<Progress>& known, const Knowledge& other) {
  for (size_t block = other ? other->size() : 0; block-- != 0;)
    advance(known, block, (*other)[block]);
}

bool is_within(const Progress& a, const Progress& b) {
  return a.time <= b.time && std::equal(a.clock.begin(), a.clock.end(), b.clock.begin(),
                                        [](uint64_t x, uint64_t y) { return x <= y; });
}

// The newer usually holds the older, and is then shared and not copied.
Knowledge both(const Knowledge& older, const Knowledge& newer) {
  if (!older || !newer) return older ? older : newer;
  if (older->size() <= newer->size() &&
      std::equal(older->begin(), older->end(), newer->begin(), is_within))
    return newer;
  std::vector<Progress> known = *newer;
  advance(known, older);
  return std::make_shared<const std::vector<Progress>>(std::move(known));
}

bool includes(const Knowledge& knowledge, const Moment& moment) {
  const auto block = static_cast<size_t>(moment.block);
  if (!knowledge || block >= knowledge->size()) return false;
  const Progress& progress = (*knowledge)[block];
  return moment.number <= progress.clock[moment.pipe] || moment.time <= progress.time;
}

}  // namespace

Knowledge join(const Signal* signals, size_t count) {
  std::vector<Progress> known;
  Knowledge merged;
  for (size_t i = count; i-- != 0;) {
    const Signal& signal = signals[i];
    const auto block = static_cast<size_t>(signal.block);
    // Who has heard of a write, as the next holder of a lock has, knows what its writer knew.
    if (signal.own.time != 0 && block < known.size() && signal.own.time <= known[block].time)
      continue;
    if (signal.learnt != merged) advance(known, signal.learnt);
    merged = signal.learnt;
    advance(known, block, signal.own);
  }
  return std::make_shared<const std::vector<Progress>>(std::move(known));
}

Signal BlockOrder::signal(int64_t block, Pipes& pipes, Pipe pipe) const {
  Signal signal{block, {pipes.after(pipe)}, nullptr};
  signal.own.clock[kS] = pipes.issued(kS);  // S has issued the signal
  if (static_cast<size_t>(block) >= blocks_.size()) return signal;
  const Learnt& learnt = blocks_[static_cast<size_t>(block)];
  signal.learnt = learnt.by_all_pipes;
  for (const Lesson& lesson : learnt.lessons) {
    if (lesson.reaches(pipes, pipe)) signal.learnt = both(signal.learnt, lesson.knowledge);
  }
  return signal;
}

Signal BlockOrder::signal_of(const Moment& write) const {
  Signal signal{write.block, {{}, write.time}, nullptr};
  if (static_cast<size_t>(write.block) >= blocks_.size()) return signal;
  const auto& over_time = blocks_[static_cast<size_t>(write.block)].over_time;
  signal.learnt = over_time.front().second;
  for (const auto& [time, knowledge] : over_time) {
    if (time < write.time) signal.learnt = knowledge;
  }
  return signal;
}

void BlockOrder::learn(int64_t block, Pipes& pipes, Pipe pipe, const Knowledge& knowledge,
                       uint64_t time) {
  if (blocks_.size() <= static_cast<size_t>(block)) blocks_.resize(static_cast<size_t>(block) + 1);
  Learnt& learnt = blocks_[static_cast<size_t>(block)];
  std::vector<Lesson>& lessons = learnt.lessons;
  // Only the latest few of a pipe are kept apart; an older one counts as known to all.
  constexpr size_t kMostLessons = 16;
  while (!lessons.empty() &&
         (lessons.front().reaches(pipes, kS) || lessons.size() >= kMostLessons)) {
    learnt.by_all_pipes = both(learnt.by_all_pipes, lessons.front().knowledge);
    lessons.erase(lessons.begin());
  }
  learnt.over_time.emplace_back(time, both(learnt.over_time.back().second, knowledge));
  if (learnt.over_time.size() > kMostLessons) learnt.over_time.pop_front();
  if (pipe == kS) {
    learnt.by_all_pipes = both(learnt.by_all_pipes, knowledge);
  } else {
    lessons.push_back({pipe, pipes.issued(pipe) + 1, knowledge});
    pipes.issue(pipe);
  }
}

bool BlockOrder::precedes(const Moment& earlier, int64_t block, const Pipes& pipes,
                          Pipe pipe) const {
  if (static_cast<size_t>(block) >= blocks_.size()) return false;
  const Learnt& learnt = blocks_[static_cast<size_t>(block)];
  return includes(learnt.by_all_pipes, earlier) ||
         std::any_of(learnt.lessons.begin(), learnt.lessons.end(), [&](const Lesson& lesson) {
           return lesson.reaches(pipes, pipe) && includes(lesson.knowledge, earlier);
         });
}

}  // namespace ascref
