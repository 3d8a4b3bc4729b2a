// Loop mode (950): two loops that the copy engine runs around each later copy of a direction.
#include "instr/copy/arguments.h"
#include "instr/copy/copies.h"

namespace ascref {
namespace {

constexpr int64_t kMaxLoopField = (1 << 21) - 1;

bool judge_has_loops(Call& call, ascref_direction direction) {
  return call.on_chip(call.chip().has_copy_loops, "write the loops in the kernel") &&
         judge_direction(call, direction);
}

}  // namespace

void set_loop_counts(Call& call, ascref_direction direction, int64_t inner, int64_t outer) {
  if (!judge_has_loops(call, direction)) return;
  const uint64_t inner_count = call.count("the size of loop 1", inner, kMaxLoopField);
  const uint64_t outer_count = call.count("the size of loop 2", outer, kMaxLoopField);
  if (call.refused()) return;
  auto& loops = call.core.registers.copy_loops[direction];
  loops[0].count = inner_count;
  loops[1].count = outer_count;
  call.core.registers.copy_loop_sites[direction] = call.site;
}

void set_loop_strides(Call& call, ascref_direction direction, int64_t loop, int64_t src_stride,
                      int64_t dst_stride) {
  if (!judge_has_loops(call, direction) || !call.in_range("the loop", loop, 1, 2)) return;
  const bool inward = direction == ASCREF_GM_TO_UB;
  const uint64_t src =
      call.count("the source stride", src_stride, inward ? kMaxGlobalStride : kMaxLoopField);
  const uint64_t dst =
      call.count("the destination stride", dst_stride, inward ? kMaxLoopField : kMaxGlobalStride);
  const uint64_t local = inward ? dst : src;
  if (local % kDataBlock != 0) {
    call.report(ASCREF_RULE_MISALIGNED,
                "the UB stride of loop %" PRId64 " is %" PRIu64 ", not a multiple of 32", loop,
                local)
        .help("the source stride comes first, and both are bytes");
  }
  if (call.refused()) return;
  CopyLoop& set = call.core.registers.copy_loops[direction][loop - 1];
  set.src_stride = src;
  set.dst_stride = dst;
}

}  // namespace ascref
