#include "check/thread_accesses.h"

#include <tuple>
#include <utility>

#include "check/block_race.h"
#include "check/footprint.h"
#include "check/place.h"
#include "check/unwritten.h"

namespace ascref {
namespace {

constexpr size_t kKeptWindows = 8192;

ascref_operand operand_of(const ThreadLine& line, uintptr_t address) {
  ascref_operand operand = ascref_operand_at(reinterpret_cast<const void*>(address));
  operand.name = line.operand();
  return operand;
}

// Where the UB that the kernel has asked for ends, if that is known. The rest is the threads'
// cache.
uint64_t end_of_claimed_ub(const Core& core) {
  const Locals& locals = core.locals;
  if (core.pool.is_open || (locals.uses_dynamic && locals.dynamic_bytes == 0)) return kUnknown;
  const uint64_t end = locals.array_bytes() + round_up(locals.dynamic_bytes, kDataBlock);
  return end != 0 ? end : kUnknown;
}

bool is_unclaimed(const Core& core, const Place& place) {
  return place.kind == Place::kUb && place.region == nullptr &&
         place.offset >= end_of_claimed_ub(core);
}

}  // namespace

void ThreadAccesses::start(Core& core) {
  core_ = &core;
  watches_races_ = core.options.severities[ASCREF_RULE_THREAD_RACE] != ASCREF_SEVERITY_OFF;
  lines_.clear();
  uses_.clear();
  open_.clear();
  if (windows_.size() > kKeptWindows) windows_.resize(kKeptWindows);
  if (!pages_.empty()) pages_ = decltype(pages_)();  // clear() would wipe every bucket each time
  races_.start(core);
}

uint16_t ThreadAccesses::search_for_line(const ScalarKind& kind) {
  const auto found = std::find_if(uses_.begin(), uses_.end(),
                                  [&](const LineUse& use) { return use.kind == kind; });
  if (found == uses_.end()) return kNoLine;
  return hints_[hint_for(kind)] = static_cast<uint16_t>(found - uses_.begin());
}

uint16_t ThreadAccesses::add_line(const ScalarKind& kind, const ThreadLine& line) {
  if (uses_.size() == kNoLine) throw std::bad_alloc();
  lines_.resize(uses_.size() + 1);
  lines_.back() = line;
  uses_.push_back({kind});
  return static_cast<uint16_t>(uses_.size() - 1);
}

ThreadAccesses::Window* ThreadAccesses::find_window(uint16_t line, const ByteRange& bytes) {
  Window*& latest = uses_[line].latest;
  if (latest != nullptr && covers(latest->range, bytes)) return latest;
  const auto page = pages_.find(bytes.begin / kPageBytes);
  if (page == pages_.end()) return nullptr;
  for (Window* window = page->second.windows; window != nullptr; window = window->next_in_page) {
    if (window->line == line && covers(window->range, bytes)) return latest = window;
  }
  return nullptr;
}

void ThreadAccesses::touch(Window& window, uint32_t thread, const ByteRange& bytes) {
  window.touched.set(bytes);
  if (watches_races_) races_.judge(window.page->shadow, bytes, thread, window.line);
}

bool ThreadAccesses::note(uint16_t line, uint32_t thread, const ByteRange& bytes) {
  // A copy of a struct announces its store before its load, and then does both.
  if (is_store(lines_[line].touch)) races_.settle();
  Window* const window = find_window(line, bytes);
  if (window == nullptr) return note_anew(line, thread, bytes);
  touch(*window, thread, bytes);
  return true;
}

bool ThreadAccesses::note_anew(uint16_t line, uint32_t thread, const ByteRange& bytes) {
  Place place;
  locate(*core_, operand_of(lines_[line], bytes.begin), ASCREF_GM, false, place);
  if (place.kind == Place::kNowhere) {
    uses_[line].ignored = surroundings(*core_, place, bytes.begin);
    return false;
  }
  if (!place.exists() || place.released || bytes.end - bytes.begin > place.room ||
      is_unclaimed(*core_, place)) {
    if (!std::exchange(uses_[line].has_strayed, true)) report_bounds(line, place, bytes);
    return true;
  }
  for_each_page(bytes, [&](uint64_t /*number*/, const ByteRange& part) {
    Window* const window = find_window(line, part);
    touch(window != nullptr ? *window : open_window(line, place, part.begin), thread, part);
  });
  return true;
}

void ThreadAccesses::report_bounds(uint16_t line, const Place& place, const ByteRange& bytes) {
  const ThreadLine& own = lines_[line];
  Call call(*core_, own.site, ASCREF_DIALECT_C);
  if (place.room >= bytes.end - bytes.begin && is_unclaimed(*core_, place)) {
    call.report({ASCREF_RULE_BUFFER_OVERRUN, true},
                "%s is at UB offset %" PRIu64 ", and the kernel has asked for only %" PRIu64
                " bytes",
                own.operand(), place.offset, end_of_claimed_ub(*core_))
        .operand(own.operand())
        .help("stay within the kernel's arrays and dynamic UB; the rest is the threads' cache");
  } else {
    Footprint(call, kV).add(Use{operand_of(own, bytes.begin),
                                Extent::bytes(bytes.end - bytes.begin), is_store(own.touch)}
                                .in(place.space)
                                .aligned(1)
                                .because("the index is past the end"));
  }
  call.finish();
}

ThreadAccesses::Window& ThreadAccesses::open_window(uint16_t line, const Place& place,
                                                    uintptr_t address) {
  Core& core = *core_;
  Page& page = pages_[address / kPageBytes];
  if (open_.size() == windows_.size()) windows_.emplace_back();
  Window& window = windows_[open_.size()];
  window.range = surroundings(core, place, address);
  if (place.kind == Place::kUb && place.region == nullptr) {
    const uint64_t end = std::min(end_of_claimed_ub(core), core.memory.ub.size());
    window.range = overlap(window.range, {0, core.memory.ub.begin() + end});
  }
  window.has_old_bytes = is_store(lines_[line].touch) && place.space == ASCREF_GM &&
                         (core.device.launch.cores() > 1 || !core.caches.empty() ||
                          lines_[line].atomic != Atomic::kNone);
  if (window.has_old_bytes) {
    if (!window.old_bytes) window.old_bytes = std::make_unique<Bytes>();
    std::memcpy(window.old_bytes->data() + window.range.begin % kPageBytes,
                reinterpret_cast<const void*>(window.range.begin),
                window.range.end - window.range.begin);
  }
  open_.push_back(&window);
  window.page = &page;
  window.next_in_page = std::exchange(page.windows, &window);
  window.line = line;
  window.space = place.space;
  window.region = place.region;
  window.touched = {};
  uses_[line].latest = &window;
  return window;
}

void ThreadAccesses::listen_to_other_blocks(uint16_t line, const ByteRange& bytes) {
  const ThreadLine& own = lines_[line];
  if (own.atomic != Atomic::kNone && own.atomic != Atomic::kSwap) return;
  bool has_news = false;
  for_each_unordered_write(
      *core_, {core_->block, kV, Path::kPastCache, false, Atomic::kNone, own.site, nullptr},
      set_of(bytes), [&](const BlockHistory::Rival& /*write*/) { has_news = true; });
  if (has_news) flush();
}

// Data goes before flags, so that a block that sees a flag is ordered after the data.
void ThreadAccesses::flush() {
  races_.settle();
  const auto rank = [&](const Window* window) {
    return std::tuple(lines_[window->line].is_for_other_blocks, window->line, window->range.begin);
  };
  std::sort(open_.begin(), open_.end(),
            [&](const Window* a, const Window* b) { return rank(a) < rank(b); });
  for (const Window* window : open_) {
    window->page->windows = nullptr;
    uses_[window->line].latest = nullptr;
  }
  Window* const* const end = open_.data() + open_.size();
  for (Window* const* first = open_.data(); first != end;) {
    Window* const* const last = std::find_if(first, end, [&](const Window* window) {
      return window->line != (*first)->line || window->region != (*first)->region;
    });
    flush(std::exchange(first, last), last);
  }
  open_.clear();
  core_->spins_at.reset();  // the threads notice their own spins
}

// The stores are taken back and made again, so that the footprint sees what they change.
void ThreadAccesses::flush(Window* const* begin, Window* const* end) {
  const auto for_each_run = [&](const auto& visit) {
    std::for_each(begin, end, [&](Window* window) {
      window->touched.for_each_run(window->range,
                                   [&](const ByteRange& run) { visit(*window, run); });
    });
  };
  ranges_.clear();
  uintptr_t start = 0;
  for_each_run([&](const Window& /*window*/, const ByteRange& run) {
    if (ranges_.empty()) start = run.begin;
    if (ranges_.empty() || ranges_.back().end != run.begin - start)
      ranges_.push_back({run.begin - start, 0});
    ranges_.back().end = run.end - start;
  });
  if (ranges_.empty()) return;
  const auto put_back = [&](bool swaps) {
    if (!(*begin)->has_old_bytes) return;
    for_each_run([&](Window& window, const ByteRange& run) {
      uint8_t* const kept = window.old_bytes->data() + run.begin % kPageBytes;
      auto* const memory = reinterpret_cast<uint8_t*>(run.begin);
      if (swaps) {
        std::swap_ranges(kept, kept + (run.end - run.begin), memory);
      } else {
        std::memcpy(memory, kept, run.end - run.begin);
      }
    });
  };

  const ThreadLine& line = lines_[(*begin)->line];
  const ascref_space space = (*begin)->space;
  Use use{operand_of(line, start), Extent::bytes(ranges_.back().end), is_store(line.touch)};
  use.in(space).aligned(1).atomically(use.is_write ? line.atomic : Atomic::kNone);
  if (ranges_.size() > 1) use.ranges = {ranges_.data(), ranges_.size()};
  if (line.is_for_other_blocks) use.past_cache();
  if (space == ASCREF_UB && is_on_flag(line.touch)) {
    use.atomically(Atomic::kSwap);  // as the kernel's own volatile accesses are
    core_->threads.use_flags_in_ub = true;
  }
  Call call(*core_, line.site, ASCREF_DIALECT_C);
  Footprint footprint(call, kV);
  const Operand& operand = footprint.add(use);
  if (const GlobalRegion* region = tracked_region(operand.place);
      region != nullptr && line.touch == ThreadTouch::kPoll)
    judge_written(call, *region, operand.bytes(), operand.name(), "a thread takes it for a flag");
  put_back(true);
  footprint.run([&] { put_back(false); });
  if (call.refused()) put_back(false);
  call.finish();
}

}  // namespace ascref
