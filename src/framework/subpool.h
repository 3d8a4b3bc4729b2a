// TBufPool: a part of a TPipe's UB that is handed out by itself, and that others may share.
#pragma once

#include "ascref/pool.h"
#include "core/call.h"

namespace ascref {

// The subpool, or null after reporting that there is none.
Pool::Subpool* live_subpool(Call& call, uint32_t id);

bool judge_subpool_room(Call& call, const Pool::Subpool& subpool, uint64_t bytes);
void take_from_subpool(Call& call, Pool::Subpool& subpool, int64_t buffers, uint64_t bytes);

void add_subpool(Call& call, const ascref_subpool_spec& spec, uint32_t& id, int64_t& offset);
void reset_subpool(Call& call, uint32_t id);
void close_subpool(Call& call, uint32_t id);

}  // namespace ascref
