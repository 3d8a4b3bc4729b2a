#include "device/meetings.h"

namespace ascref {

bool Meetings::arrive(Channel channel, const Group& group, const Arrival& arrival) {
  const auto count = static_cast<size_t>(group.count);
  Meeting& meeting = meetings_[{channel, group.first, group.count}];
  meeting.ahead.resize(count);
  size_t& ahead = meeting.ahead[static_cast<size_t>(arrival.signal.block - group.first)];
  if (ahead == meeting.rounds.size()) meeting.rounds.emplace_back();
  Round& round = meeting.rounds[ahead];
  round.signals.push_back(arrival.signal);
  round.is_barrier &= arrival.is_barrier;
  ++ahead;
  if (round.signals.size() < count) return false;

  const Message message{join(round.signals.data(), count), arrival.site, arrival.drawn};
  const bool is_barrier = round.is_barrier;
  for (int64_t core = 0; core < group.count; ++core)
    inbox(channel, group.first + core).push_back(message);
  meeting.rounds.pop_front();
  for (size_t& rounds : meeting.ahead) --rounds;
  return is_barrier;
}

int64_t Meetings::latecomer(Channel channel, const Group& group) const {
  const auto found = meetings_.find({channel, group.first, group.count});
  if (found == meetings_.end() || found->second.rounds.empty()) return -1;
  const std::vector<size_t>& ahead = found->second.ahead;
  return group.first + (std::min_element(ahead.begin(), ahead.end()) - ahead.begin());
}

void Meetings::clear() {
  meetings_.clear();
  inboxes_.clear();
  notes.clear();
  soft_counts.clear();
  waiting.clear();
}

}  // namespace ascref
