#include "instr/copy/arguments.h"

namespace ascref {

bool judge_element_size(Call& call, int64_t size, int64_t most) {
  if (size > 0 && size <= most && (size & (size - 1)) == 0) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT,
              "elements have %" PRId64 " bytes, and must have a power of two up to %" PRId64, size,
              most)
      .help("use ReinterpretCast to copy them as a narrower type");
  return false;
}

bool judge_copy_type(Call& call, ascref_type type, uint32_t most_bytes) {
  const uint32_t size = type_info(type).size;
  if (size != 0 && size <= most_bytes && type != ASCREF_BOOL) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "elements cannot be %s", type_info(type).name)
      .help(format("use a number of at most %u bits", 8 * most_bytes));
  return false;
}

uint64_t judge_copy_size(Call& call, uint64_t size, uint64_t unit, const char* help) {
  if (size % unit != 0) {
    call.report(ASCREF_RULE_COPY_SIZE,
                "the size is %" PRIu64 " bytes, not a multiple of %" PRIu64
                "; a device moves only %" PRIu64,
                size, unit, size - size % unit)
        .help(help);
  }
  return size - size % unit;
}

uint64_t judge_burst_count(Call& call, const char* name, int64_t value, int64_t most) {
  const ascref_rule rule = value == 0 ? ASCREF_RULE_TOLERATED_LIMIT : ASCREF_RULE_BAD_ARGUMENT;
  return call.in_range(name, value, 1, most, rule) ? static_cast<uint64_t>(value) : 0;
}

void judge_ub_stride(Call& call, Given in_ub, uint64_t count, uint64_t size, uint64_t stride) {
  if (call.refused() || count <= 1 || size == 0 || stride == size || stride % kDataBlock == 0)
    return;
  call.report(ASCREF_RULE_MISALIGNED,
              "the UB stride is %" PRIu64 ", neither len_burst nor a multiple of 32", stride)
      .operand(in_ub.name)
      .help("on a 950 the UB stride is the last argument, in bytes from start to start");
}

void judge_l2_cache_mode(Call& call, ascref_direction direction, int64_t mode) {
  const int64_t last = direction == ASCREF_GM_TO_UB ? 6 : 4;
  if (mode >= 0 && mode <= last && mode != 3) return;
  call.report(ASCREF_RULE_BAD_ARGUMENT,
              "l2_cache_mode is %" PRId64 ", and must be 0 to %" PRId64 " but not 3", mode, last)
      .help("use a value of asc_load_l2_cache_mode or asc_store_l2_cache_mode");
}

bool judge_is_composable(Call& call, ascref_direction direction) {
  if (!call.on_chip(call.chip().widest_sliced_element != 0, "use DataCopy with DataCopyParams") ||
      !judge_direction(call, direction))
    return false;
  const auto& [inner, outer] = call.core.registers.copy_loops[direction];
  if (inner.count == 1 && outer.count == 1) return true;
  call.report_unsupported("a copy of slices or matrices while loop mode is on");
  return false;
}

}  // namespace ascref
