"""The faults that `./dev faults` plants. Each replaces one piece of one file in src/."""

from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    target: str
    file: str
    right: str
    wrong: str

    def plant(self, source: str) -> str:
        if source.count(self.right) != 1:
            raise ValueError(f"{self.name}: src/{self.file} must hold {self.right!r} just once")
        return source.replace(self.right, self.wrong)


# fmt: off
FAULTS = [
    Fault("ties-reversed", "results", "kernels/sort/portable.cpp",
          "rival < i ? 1 : 0", "rival > i ? 1 : 0"),
    Fault("zeros-do-not-tie", "results", "kernels/sort/records.h",
          "0x80000000 - bits", "0x7FFFFFFF - bits"),
    Fault("suspension-one-record-late", "results", "kernels/sort/records.cpp",
          "index < rival ? 1 : 0", "index != rival ? 1 : 0"),
    Fault("simd-merge-drops-its-middle", "results", "kernels/sort/simd_merge.inc",
          "if (front < back) {", "if (front + 1 < back) {"),
    Fault("ties-by-address", "results", "kernels/sort/pair_sort.cpp",
          "offset >= end &&", "offset + end >= end &&"),
    Fault("padding-wins-over-nan", "results", "kernels/sort/sorted_positions.cpp",
          "size, 0xFF)", "size, 0xFE)"),
    Fault("radix-ignores-float-sign", "results", "kernels/sort/radix.cpp",
          "type.is_float() ? negative : 0", "type.is_float() ? 0 : negative & 0"),
    Fault("cast-overflows-to-infinity", "results", "kernels/lanes/formats.cpp",
          "saturates || (number.finite && inwards)", "(number.finite && inwards)"),
    Fault("copy-strides-swapped", "results", "instr/copy/copy.cpp",
          "inward ? local : global, inward ? global : local", "local, global"),
    Fault("tail-ignores-is-pad", "results", "instr/copy/copy_padded.cpp",
          "by_stride && padding.new_value", "false"),
    Fault("atomic-max-is-min", "results", "instr/copy/atomic.cpp",
          "Atomic::kMax ? lane::maximum", "Atomic::kMin ? lane::maximum"),
    Fault("finished-row-gets-inner", "results", "ops/topk.cpp",
          "static_cast<uint64_t>(given.n)", "inner"),
    Fault("repeat-256-accepted", "constraints", "instr/sort/scores.cpp",
          "least, kMaxRepeat,", "least, kMaxRepeat + 1,"),
    Fault("length-4096-accepted", "constraints", "instr/sort/merge.cpp",
          "> int64_t{kMaxQueueLength}", "> int64_t{kMaxQueueLength} + 1"),
    Fault("bound-off-by-one", "constraints", "check/footprint_place.cpp",
          "if (needed > room)", "if (needed > room + 1)"),
    Fault("16-byte-alignment-accepted", "constraints", "check/footprint_place.cpp",
          "(operand.alignment - 1))", "(operand.alignment - 1) & 15)"),
    Fault("one-byte-of-overlap-missed", "constraints", "check/footprint_place.cpp",
          "b->address() >= a_end", "b->address() + 1 >= a_end"),
    Fault("use-after-free-dropped", "constraints", "check/footprint_place.cpp",
          "if (place.released) report_released(operand);", ""),
    Fault("last-record-may-rise", "constraints", "kernels/sort/records.cpp",
          "i = from; i < queue.length", "i = from; i + 1 < queue.length"),
    Fault("repeat-may-suspend", "constraints", "instr/sort/mrgsort4.cpp",
          'if (merge.suspend != 0) return fail("suspension is on");', ""),
    Fault("refused-wait-orders", "sequences", "instr/sync/sync.cpp",
          "if (!call.refused()) wait(", "if (call.refused()) barrier_all(call); else wait("),
    Fault("wait-orders-too-much", "sequences", "core/pipes.cpp",
          "hold(id.to, flag(id).clock)", "hold(id.to, after(id.from))"),
    Fault("order-is-not-transitive", "sequences", "core/pipes.cpp",
          "Clock clock = clocks_[pipe];", "Clock clock{};"),
    Fault("a-mutex-orders-its-own-pipe", "sequences", "core/pipes.cpp",
          "if (other != pipe) join", "join"),
    Fault("write-after-read-missed", "sequences", "core/history.cpp",
          "!can_race ||", "!can_race || earlier == Touch::kRead ||"),
    Fault("joined-across-a-notify", "sequences", "core/history.h",
          "old->number <= mark", "old->number < mark"),
    Fault("a2-vector-pipe-ordered", "sequences", "check/auto_sync.h",
          "call.chip().orders_vector_calls", "call.chip().has_c_api"),
    Fault("auto-sync-off-is-ignored", "sequences", "check/auto_sync.h",
          "&& call.core.options.auto_sync", ""),
    Fault("global-set-value-waits", "sequences", "check/auto_sync.h",
          "!stores_globally ||", "stores_globally || !stores_globally ||"),
    Fault("counter-mask-may-be-left", "sequences", "core/locks.cpp",
          "if (registers.mask_counts)", "if (false)"),
    Fault("queue-one-too-deep", "sequences", "framework/queue.cpp",
          ">= queue->depth", "> queue->depth"),
    Fault("queue-hands-over-to-its-sender", "sequences", "framework/queue.cpp",
          "await_mutex(call, route.to,", "await_mutex(call, route.from,"),
    Fault("subpool-reset-waits-for-nothing", "sequences", "framework/subpool.cpp",
          "if (queue.subpool == id) await", "if (queue.subpool != id) await"),
    Fault("barrier-opens-one-block-early", "blocks", "device/meetings.cpp",
          "size() < count) return false;", "size() < count) return true;"),
    Fault("atomics-of-any-kind-commute", "blocks", "device/block_history.h",
          "kNone && atomic == other.atomic", "kNone && other.atomic != Atomic::kNone"),
    Fault("latest-access-is-unordered", "blocks", "device/block_order.cpp",
          "moment.number <= progress", "moment.number < progress"),
    Fault("a-wait-holds-every-pipe", "blocks", "device/block_order.cpp",
          "if (pipe == kS) {", "if (pipe != kV) {"),
    Fault("same-value-is-a-race", "blocks", "check/block_race.cpp",
          "if (is_plain && own.writes &&", "if (is_plain && own.writes && own.pipe == kS &&"),
    Fault("a-line-has-32-bytes", "blocks", "device/global_use.h",
          "return {64,", "return {32,"),
    Fault("stores-leave-other-caches-fresh", "blocks", "check/data_cache.cpp",
          "held.block != access.block || access.path", "access.path"),
    Fault("write-back-is-not-recorded", "blocks", "check/data_cache.cpp",
          "device.launch.cores() > 1", "device.launch.cores() > 4"),
    Fault("a-new-block-empties-an-old-cache", "blocks", "host/launch.cpp",
          "if (std::exchange(core.block, task) >= 0) core.reset();",
          "if (core.block >= 0) core.reset();\n core.block = task;"),
    Fault("copies-lose-what-is-unwritten", "blocks", "check/unwritten.cpp",
          "if (!is_empty(bytes))", "if (is_empty(bytes))"),
    Fault("json-backslash-unescaped", "options", "report/text.cpp",
          """next.code == '"' || next.code == '\\\\'""", """next.code == '"'"""),
    Fault("ub-bytes-of-16-accepted", "options", "core/options.cpp",
          "bytes % kDataBlock != 0", "bytes % 16 != 0"),
]
# fmt: on
