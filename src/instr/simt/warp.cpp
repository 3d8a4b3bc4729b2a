// Votes, reductions and shuffles among the lanes of a warp.
#include "instr/copy/atomic.h"
#include "instr/simt/function.h"

namespace ascref {
namespace {

using Errand = SimtFunction::Errand;

bool is_shuffle(ascref_warp_op operation) { return operation >= ASCREF_WARP_SHUFFLE; }
bool is_vote(ascref_warp_op operation) { return operation <= ASCREF_WARP_BALLOT; }

void judge_shuffle(Call& call, const Exchange& given) {
  if (given.width < 1 || given.width > kWarpLanes || (given.width & (given.width - 1)) != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "width is %" PRId64 ", but must be a power of two up to 32", given.width)
        .help("leave it out for the whole warp");
  }
  if (given.operation == ASCREF_WARP_SHUFFLE_XOR) {
    call.in_range("lane_mask", given.lane, 0, kWarpLanes - 1);
  } else if (given.operation != ASCREF_WARP_SHUFFLE) {
    call.in_range("delta", given.lane, 0, UINT32_MAX);
  }
}

void judge_reduction(Call& call, ascref_type type) {
  if (type == ASCREF_I32 || type == ASCREF_U32 || type == ASCREF_F32 || type == ASCREF_F16) return;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "a warp cannot reduce %s", type_info(type).name)
      .help("use int32, uint32, float or half");
}

// A lane whose source is outside its group keeps its own value. XOR may reach a lower group.
int64_t source_lane(const Exchange& given, int64_t lane) {
  const int64_t first = lane / given.width * given.width;
  const int64_t end = first + given.width;
  switch (given.operation) {
    case ASCREF_WARP_SHUFFLE: return first + (given.lane & (given.width - 1));
    case ASCREF_WARP_SHUFFLE_UP: return lane - given.lane >= first ? lane - given.lane : lane;
    case ASCREF_WARP_SHUFFLE_DOWN: return lane + given.lane < end ? lane + given.lane : lane;
    default: return (lane ^ given.lane) < end ? lane ^ given.lane : lane;
  }
}

uint64_t vote(ascref_warp_op operation, uint32_t mask, const Errand* warp) {
  uint32_t ayes = 0;
  for_each_bit(mask, [&](size_t lane) { ayes |= warp[lane].exchange.value != 0 ? 1U << lane : 0; });
  if (operation == ASCREF_WARP_BALLOT) return ayes;
  return (operation == ASCREF_WARP_ALL ? ayes == mask : ayes != 0) ? 1 : 0;
}

// Neighbours first, and then neighbouring pairs.
uint64_t reduce(const Exchange& given, uint32_t mask, const Errand* warp) {
  const ascref_atomic step = given.operation == ASCREF_WARP_SUM   ? ASCREF_ATOMIC_ADD
                             : given.operation == ASCREF_WARP_MAX ? ASCREF_ATOMIC_MAX
                                                                  : ASCREF_ATOMIC_MIN;
  const uint64_t all_bits = 2 * type_info(given.type).sign_bit() - 1;
  std::array<uint64_t, kWarpLanes> values{};
  for_each_bit(mask, [&](size_t lane) { values[lane] = warp[lane].exchange.value & all_bits; });
  for (uint32_t apart = 1; apart < kWarpLanes; apart *= 2) {
    for (uint32_t lane = 0; lane < kWarpLanes; lane += 2 * apart) {
      if ((mask >> (lane + apart) & 1) == 0) continue;
      const uint64_t other = values[lane + apart];
      values[lane] = (mask >> lane & 1) != 0
                         ? atomic_result(step, given.type, values[lane], other, 0) & all_bits
                         : other;
      mask |= 1U << lane;
    }
  }
  return values[0];
}

}  // namespace

void exchange_in_warp(Call& call, const Exchange& given, uint64_t& result) {
  SimtFunction* const function = SimtFunction::of_thread(call);
  if (!call.in_range("the operation", given.operation, ASCREF_WARP_ALL, ASCREF_WARP_SHUFFLE_XOR))
    return;
  if (is_shuffle(given.operation)) {
    judge_shuffle(call, given);
  } else if (!is_vote(given.operation)) {
    judge_reduction(call, given.type);
  }
  if (function != nullptr && !call.refused())
    result = function->stop(Warps::Stop::kExchange, call.site, {Errand::Kind::kExchange, given});
}

void answer_exchanges(Lanes lanes, Errand* errands) {
  const Exchange& first = errands[__builtin_ctz(lanes.mask)].exchange;
  if (!is_shuffle(first.operation)) {
    const uint64_t result = is_vote(first.operation) ? vote(first.operation, lanes.mask, errands)
                                                     : reduce(first, lanes.mask, errands);
    return for_each_bit(lanes.mask, [&](size_t lane) { errands[lane].result = result; });
  }
  for_each_bit(lanes.mask, [&](size_t lane) {
    const Exchange& own = errands[lane].exchange;
    const auto self = static_cast<int64_t>(lane);
    const int64_t source = is_shuffle(own.operation) ? source_lane(own, self) : self;
    errands[lane].result =
        (lanes.mask >> source & 1) != 0 ? errands[source].exchange.value : kUnwritten;
  });
}

}  // namespace ascref
