// The event ids and mutex ids that a TPipe hands out, to its queues and to the kernel.
#pragma once

#include "core/call.h"

namespace ascref {

// The lowest flag of a route, from id `first` on, that nothing holds. It reports that there is
// none.
std::optional<FlagId> unheld_flag(Call& call, Pool::Route route, uint8_t first = 0);

// Sets the lowest clear bit and returns it, or 0 if all are set. A device counts on past its last
// mutex in the same way, and fails only when such an id is used.
inline uint64_t take_lowest_mutex(uint64_t& taken) {
  const uint64_t bit = ~taken & (taken + 1);
  taken |= bit;
  return bit;
}
inline size_t mutex_of_bit(uint64_t bits) {
  return bits != 0 ? static_cast<size_t>(__builtin_ctzll(bits)) : 64;
}

bool judge_mutex_exists(Call& call, size_t id);

void fetch_event(Call& call, ascref_pipe from, ascref_pipe to, bool take, int32_t& id);
void release_event(Call& call, ascref_pipe from, ascref_pipe to, int64_t id);
void take_mutex(Call& call, int32_t& id);
void release_mutex(Call& call, int64_t id);

}  // namespace ascref
