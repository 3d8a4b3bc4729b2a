#include "report/rules.h"

#include <iterator>

namespace ascref {
namespace {

struct Level {
  ascref_severity severity;
  uint32_t fixed;
};

constexpr Level kFixed = {ASCREF_SEVERITY_ERROR, 1};
constexpr Level kError = {ASCREF_SEVERITY_ERROR, 0};
constexpr Level kWarning = {ASCREF_SEVERITY_WARNING, 0};
constexpr Level kOff = {ASCREF_SEVERITY_OFF, 0};

constexpr ascref_rule_info rule(ascref_rule number, const char* name, Level level,
                                const char* standing, const char* summary) {
  return {sizeof(ascref_rule_info), number, level.severity, level.fixed, name, standing, summary};
}

constexpr ascref_rule_info kRules[] = {
    rule(ASCREF_RULE_BAD_ARGUMENT, "bad-argument", kFixed, "documented",
         "An enum, struct size, count or handle is not one that the call takes."),
    rule(ASCREF_RULE_NULL_OPERAND, "null-operand", kFixed, "documented",
         "An operand that is used is null."),
    rule(ASCREF_RULE_NOT_IN_UB, "not-in-ub", kFixed, "documented",
         "A UB operand is in no memory that the core may use as UB."),
    rule(ASCREF_RULE_NOT_IN_GM, "not-in-gm", kFixed, "documented",
         "A global-memory operand is not in global memory."),
    rule(ASCREF_RULE_UB_OVERFLOW, "ub-overflow", kError, "documented",
         "An operand or allocation runs past the end of UB."),
    rule(ASCREF_RULE_BUFFER_OVERRUN, "buffer-overrun", kError, "documented",
         "An operand runs past its buffer, tensor, tile or host array."),
    rule(ASCREF_RULE_USE_AFTER_FREE, "use-after-free", kError, "assumed",
         "An operand is in a buffer that was released."),
    rule(ASCREF_RULE_MISALIGNED, "misaligned", kFixed, "documented",
         "An operand misses the alignment that the hardware needs."),
    rule(ASCREF_RULE_OPERAND_OVERLAP, "operand-overlap", kError, "documented",
         "A destination overlaps another operand where that is forbidden."),
    rule(ASCREF_RULE_REPEAT_RANGE, "repeat-range", kFixed, "documented",
         "A repeat is outside its range."),
    rule(ASCREF_RULE_REPEAT_ZERO, "repeat-zero", kWarning, "documented",
         "A sort or a merge has a repeat of 0 on a 950, where no manual promises a no-op."),
    rule(ASCREF_RULE_REPEAT_SHAPE, "repeat-shape", kFixed, "documented",
         "A merge repeats without one of its four conditions."),
    rule(ASCREF_RULE_VALID_BIT, "valid-bit", kFixed, "documented", "valid_bit is not 3, 7 or 15."),
    rule(ASCREF_RULE_QUEUE_LENGTH, "queue-length", kFixed, "documented",
         "An enabled queue is longer than 4095 records."),
    rule(ASCREF_RULE_QUEUE_EMPTY, "queue-empty", kError, "measured",
         "An enabled queue is empty, so the merge writes nothing."),
    rule(ASCREF_RULE_QUEUE_UNSORTED, "queue-unsorted", kError, "measured",
         "An enabled queue is not in descending order."),
    rule(ASCREF_RULE_MERGE_SOURCE_ALIGN, "merge-source-align", kError, "documented",
         "An asc_mrgsort4 queue is aligned to 8 bytes but not to 32."),
    rule(ASCREF_RULE_SUSPEND_ROOM, "suspend-room", kWarning, "assumed",
         "A suspended merge fits with this data but would not with other data."),
    rule(ASCREF_RULE_COUNTS_UNAVAILABLE, "counts-unavailable", kWarning, "assumed",
         "Merge counts are read, and the latest merge was not suspended."),
    rule(ASCREF_RULE_UNWRITTEN_KEY, "unwritten-key", kWarning, "assumed",
         "A score being sorted or merged was never written."),
    rule(ASCREF_RULE_NAN_KEY, "nan-key", kOff, "measured", "A score is +NaN, which sorts first."),
    rule(ASCREF_RULE_TIE_ORDER, "tie-order", kOff, "measured",
         "Ties by position and ties by index would give different output."),
    rule(ASCREF_RULE_UNSUPPORTED_ON_CHIP, "unsupported-on-chip", kFixed, "documented",
         "The call or type does not exist on this chip."),
    rule(ASCREF_RULE_COPY_SIZE, "copy-size", kError, "documented",
         "A copy's size is not a whole number of the units that it moves."),
    rule(ASCREF_RULE_MISSING_SYNC, "missing-sync", kError, "documented",
         "Two accesses, one a write, touch the same bytes with nothing ordering them."),
    rule(ASCREF_RULE_MISSING_VECTOR_BARRIER, "missing-vector-barrier", kWarning, "documented",
         "A race between two pipe V calls of the C API on a2."),
    rule(ASCREF_RULE_WAIT_WITHOUT_NOTIFY, "wait-without-notify", kError, "documented",
         "A wait has no earlier notify, so the device would hang."),
    rule(ASCREF_RULE_DOUBLE_NOTIFY, "double-notify", kError, "documented",
         "A flag is raised twice with no wait between."),
    rule(ASCREF_RULE_NOTIFY_UNCONSUMED, "notify-unconsumed", kWarning, "documented",
         "A kernel ends with a flag raised."),
    rule(ASCREF_RULE_EVENTS_EXHAUSTED, "events-exhausted", kFixed, "documented",
         "Queues hold every id of an event and need one more."),
    rule(ASCREF_RULE_MUTEX_MISUSE, "mutex-misuse", kError, "documented",
         "Locks of one id nest, an unlock has no lock, or a kernel ends holding one."),
    rule(ASCREF_RULE_QUEUE_STATE, "queue-state", kFixed, "documented",
         "A TQue is full, empty or has no free buffer, or a tensor is not its to take."),
    rule(ASCREF_RULE_TMP_SIZE, "tmp-size", kError, "documented",
         "Scratch space is smaller than the call needs."),
    rule(ASCREF_RULE_COUNT_OVER_SIZE, "count-over-size", kWarning, "documented",
         "The count of a SortConfig sort is above an operand's GetSize()."),
    rule(ASCREF_RULE_TILE_SHAPE, "tile-shape", kFixed, "documented",
         "A tile's space, layout, type, shape or valid shape does not suit the call."),
    rule(ASCREF_RULE_TILE_GROUP, "tile-group", kFixed, "documented",
         "A tile group's addresses, depth, mutex ids or subscript are wrong."),
    rule(ASCREF_RULE_UNWRITTEN_OUTPUT, "unwritten-output", kOff, "documented",
         "A result includes records that the merge did not write."),
    rule(ASCREF_RULE_BARRIER_DEADLOCK, "barrier-deadlock", kFixed, "documented",
         "Some blocks wait at a barrier that others will never reach."),
    rule(ASCREF_RULE_TAIL_ROOM, "tail-room", kWarning, "documented",
         "sort32 has a partial group, and the whole group would not fit dst."),
    rule(ASCREF_RULE_TRACE_FAILED, "trace-failed", kFixed, "assumed",
         "The trace file can no longer be written."),
    rule(ASCREF_RULE_UNSUPPORTED, "unsupported", kFixed, "assumed",
         "A call is legal on a device, and ascref does not implement it."),
    rule(ASCREF_RULE_BLOCK_RACE, "block-race", kWarning, "documented",
         "Two blocks share a byte of global memory, one writes it, and nothing orders them."),
    rule(ASCREF_RULE_SHARED_CACHE_LINE, "shared-cache-line", kWarning, "documented",
         "Scalar stores of two blocks share a 64-byte cache line."),
    rule(ASCREF_RULE_STALE_CACHE, "stale-cache", kWarning, "documented",
         "A core's data cache and global memory disagree about bytes that are then read."),
    rule(ASCREF_RULE_UNWRITTEN_GLOBAL, "unwritten-global", kWarning, "assumed",
         "Device memory that nothing wrote is used as a key, an index or a size, or goes to the "
         "host."),
    rule(ASCREF_RULE_MODE_LEFT_SET, "mode-left-set", kWarning, "documented",
         "A kernel ends with an atomic mode, loop mode or the counter mask still on."),
    rule(ASCREF_RULE_TOLERATED_LIMIT, "tolerated-limit", kWarning, "documented",
         "A call breaks a limit of the manual in a way that a device lets pass."),
    rule(ASCREF_RULE_MISSING_MEM_BAR, "missing-mem-bar", kWarning, "documented",
         "Within a vector function, a load or a store may overtake another on the same bytes."),
    rule(ASCREF_RULE_UNFLUSHED_STORE, "unflushed-store", kWarning, "documented",
         "The last bytes of an unaligned store never leave its unalign register."),
    rule(ASCREF_RULE_STRAY_LANES, "stray-lanes", kWarning, "assumed",
         "Lanes that a register loaded from past the end of a buffer are used."),
    rule(ASCREF_RULE_KERNEL_FAULT, "kernel-fault", kFixed, "assumed",
         "In a contained launch, a kernel traps, crashes or is interrupted."),
    rule(ASCREF_RULE_THREAD_RACE, "thread-race", kWarning, "documented",
         "Two SIMT threads of a block share a byte, one writes it, and nothing orders them."),
    rule(ASCREF_RULE_DIVERGENT_BARRIER, "divergent-barrier", kWarning, "documented",
         "Only some SIMT threads of a block reach a barrier."),
};

static_assert(std::size(kRules) == kLastRule);

}  // namespace

const ascref_rule_info* find_rule(ascref_rule rule) {
  return rule >= 1 && rule <= kLastRule ? &kRules[rule - 1] : nullptr;
}

}  // namespace ascref
