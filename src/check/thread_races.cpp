#include "check/thread_races.h"

#include "check/place.h"
#include "check/race.h"
#include "core/call.h"

namespace ascref {
namespace {

constexpr size_t kSlabStamps = 16 * kPageBytes;
constexpr size_t kKeptSlabs = 128;

// By ThreadTouch: the first of its two planes, and the planes that it can race with.
constexpr size_t kOwnPlane[] = {0, 2, 4, 6, 2};
constexpr uint32_t kReadPlanes = 0x03, kWritePlanes = 0x0C, kSignalPlanes = 0xC0;
constexpr uint32_t kRivalPlanes[] = {kWritePlanes | kSignalPlanes, 0xFF, kWritePlanes,
                                     kReadPlanes | kWritePlanes, kReadPlanes | kWritePlanes};

uint32_t bytes_of_cell(const ByteRange& cell) {
  return static_cast<uint32_t>(
      load_bits(reinterpret_cast<const void*>(cell.begin), cell.end - cell.begin));
}

const char* verb_of(const ThreadLine& line) {
  if (line.atomic != Atomic::kNone) return "updates atomically";
  return is_store(line.touch) ? "writes" : "reads";
}

const char* fix_for_threads(const ThreadLine& one, const ThreadLine& other) {
  if (is_on_flag(one.touch) || is_on_flag(other.touch))
    return "put asc_syncthreads() between the two; if this is a flag, make every access to it "
           "volatile or atomic";
  return "put asc_syncthreads() between the two, give each thread its own bytes, or use an atomic";
}

}  // namespace

void ThreadRaces::start(Core& core) {
  core_ = &core;
  slabs_.resize(std::min(slabs_.size(), kKeptSlabs));
  stamps_in_use_ = 0;
  doubts_.clear();
  reported_.clear();
}

ThreadRaces::Stamp* ThreadRaces::new_plane(uint8_t shift) {
  const size_t count = kPageBytes >> shift;
  const size_t begin = round_up(stamps_in_use_, count);
  if (begin / kSlabStamps == slabs_.size()) slabs_.emplace_back(kSlabStamps);
  stamps_in_use_ = begin + count;
  return &slabs_[begin / kSlabStamps][begin % kSlabStamps];
}

void ThreadRaces::split_cells(Shadow& shadow, uint8_t shift) {
  Shadow finer = shadow;
  finer.shift = shift;
  for_each_bit(shadow.present, [&](size_t plane) {
    finer.planes[plane] = new_plane(shift);
    for (size_t cell = 0; cell < kPageBytes >> shift; ++cell)
      finer.planes[plane][cell] = shadow.planes[plane][cell >> (shadow.shift - shift)];
  });
  shadow = finer;
}

// An access to a flag is itself ordered after what the flag carries, so this comes before its
// races.
void ThreadRaces::see_flags(const Shadow& shadow, const ByteRange& bytes, uint32_t thread) {
  order_.see_flag(thread, bytes.begin);
  for (uint64_t at = bytes.begin; at < bytes.end; at += uint64_t{1} << shadow.shift) {
    for_each_bit(shadow.present & kWritePlanes, [&](size_t plane) {
      const Stamp& store = shadow.planes[plane][at % kPageBytes >> shadow.shift];
      if (!order_.precedes(store.thread, store.time, thread) &&
          lines_[store.line].touch == ThreadTouch::kPublish)
        order_.see_store(thread, store.thread, store.time);
    });
  }
}

void ThreadRaces::judge(Shadow& shadow, const ByteRange& bytes, uint32_t thread, uint16_t line) {
  const auto fitting = static_cast<uint8_t>(__builtin_ctzll(bytes.begin | bytes.end));
  if (fitting < shadow.shift) split_cells(shadow, fitting);
  const ThreadTouch touch = lines_[line].touch;
  if (is_on_flag(touch) && order_.has_fences()) see_flags(shadow, bytes, thread);
  if (touch == ThreadTouch::kSignal) order_.set_flag(thread, bytes.begin);

  const auto kind = static_cast<size_t>(touch);
  const Stamp own{order_.now(), static_cast<uint16_t>(thread & 0x7FFF), 0, line};
  const uint64_t step = uint64_t{1} << shadow.shift;
  for (uint64_t at = bytes.begin; at < bytes.end; at += step) {
    const size_t cell = at % kPageBytes >> shadow.shift;
    for_each_bit(shadow.present & kRivalPlanes[kind], [&](size_t plane) {
      const Stamp& earlier = shadow.planes[plane][cell];
      if (!order_.precedes(earlier.thread, earlier.time, thread))
        judge_rival(shadow, {at, at + step}, earlier, own);
    });
    remember(shadow, kOwnPlane[kind], cell, own);
  }
}

// An access stands for those before it. Of three that nothing orders, two of different warps stay.
void ThreadRaces::remember(Shadow& shadow, size_t plane, size_t cell, const Stamp& stamp) {
  for (const size_t each : {plane, plane + 1}) {
    if (shadow.planes[each] == nullptr) {
      shadow.planes[each] = new_plane(shadow.shift);
      shadow.present |= 1U << each;
    }
    Stamp& kept = shadow.planes[each][cell];
    if (order_.precedes(kept.thread, kept.time, stamp.thread) ||
        (each != plane &&
         kept.thread / kWarpLanes == shadow.planes[plane][cell].thread / kWarpLanes)) {
      kept = stamp;
      return;
    }
  }
}

void ThreadRaces::judge_rival(Shadow& shadow, const ByteRange& cell, const Stamp& earlier,
                              const Stamp& later) {
  const ThreadLine& rival = lines_[earlier.line];
  const ThreadLine& own = lines_[later.line];
  if (is_store(own.touch) && own.atomic == Atomic::kNone &&
      !(rival.touch == ThreadTouch::kPublish && is_on_flag(own.touch)))
    return doubts_.push_back({&shadow, cell, bytes_of_cell(cell), earlier, later});

  // Even a plain load of a flag orders what follows, so that one mistake gives one report.
  if (rival.touch == ThreadTouch::kPublish)
    order_.see_store(later.thread, earlier.thread, earlier.time);
  if (rival.touch == ThreadTouch::kSignal) order_.see_flag(later.thread, cell.begin);
  const bool shares_flag = rival.touch == ThreadTouch::kPublish && is_on_flag(own.touch);
  if (!shares_flag && (is_store(own.touch) || earlier.is_repeated == 0))
    report(cell, earlier, later);
}

void ThreadRaces::judge_doubts() {
  for (const Doubt& doubt : doubts_) {
    if (bytes_of_cell(doubt.cell) != doubt.old_bytes) {
      report(doubt.cell, doubt.earlier, doubt.later);
      continue;
    }
    const Shadow& shadow = *doubt.shadow;
    for_each_bit(shadow.present & (kWritePlanes | kSignalPlanes), [&](size_t plane) {
      for (uint64_t at = doubt.cell.begin; at < doubt.cell.end; at += 1U << shadow.shift)
        shadow.planes[plane][at % kPageBytes >> shadow.shift].is_repeated = 1;
    });
  }
  doubts_.clear();
}

void ThreadRaces::report(const ByteRange& cell, const Stamp& earlier, const Stamp& later) {
  if (!reported_.insert(std::minmax(earlier.line, later.line)).second) return;
  const ThreadLine& rival = lines_[earlier.line];
  const ThreadLine& own = lines_[later.line];
  const RaceSide first{rival.site, rival.operand(), kV, is_store(rival.touch)};
  const RaceSide second{own.site, own.operand(), kV, is_store(own.touch)};
  const unsigned first_thread = earlier.thread;
  const unsigned second_thread = later.thread;
  Place place;
  locate(*core_, ascref_operand_at(reinterpret_cast<const void*>(cell.begin)), ASCREF_GM, true,
         place);
  Call call(*core_, own.site, ASCREF_DIALECT_C);
  call.report(ASCREF_RULE_THREAD_RACE,
              "thread %u %s bytes that thread %u %s in %s, and nothing orders the two",
              second_thread, verb_of(own), first_thread, verb_of(rival),
              describe_call(rival.site).c_str())
      .operand(second.operand)
      .race(first, second)
      .detail(describe_side(format("thread %u", first_thread), first))
      .detail(describe_side(format("thread %u", second_thread), second))
      .detail("they share " + describe_bytes(place, cell.begin, cell))
      .help(fix_for_threads(rival, own));
  call.finish();
}

}  // namespace ascref
