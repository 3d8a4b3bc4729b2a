// The loads and stores of SIMT threads. Each is judged at once for its bounds, and against the
// other threads. For the other pipes and blocks, all that one line has touched becomes one
// footprint.
#pragma once

#include <deque>

#include "check/thread_races.h"

namespace ascref {

class ThreadAccesses {
 public:
  static constexpr uint16_t kNoLine = UINT16_MAX;

  explicit ThreadAccesses(ThreadOrder& order) : races_(order, lines_) {}

  void start(Core& core);

  // The number of the line that was added for this kind of access, or kNoLine.
  uint16_t find_line(const ScalarKind& kind) {
    const uint16_t hint = hints_[hint_for(kind)];
    return hint < uses_.size() && uses_[hint].kind == kind ? hint : search_for_line(kind);
  }
  uint16_t add_line(const ScalarKind& kind, const ThreadLine& line);
  const ThreadLine& line(uint16_t number) const { return lines_[number]; }

  // Whether an address is in the host's own memory, so far as this line has seen.
  bool is_ignored(uint16_t line, uintptr_t address) const {
    const ByteRange& ignored = uses_[line].ignored;
    return address - ignored.begin < ignored.end - ignored.begin;
  }

  // Before the access. Returns false if it is in the host's own memory.
  bool note(uint16_t line, uint32_t thread, const ByteRange& bytes);

  // After a poll or an atomic that could tell this block of another one.
  void listen_to_other_blocks(uint16_t line, const ByteRange& bytes);

  void settle() { races_.settle(); }

  // Judges and records the footprints so far.
  void flush();

 private:
  using Bytes = std::array<uint8_t, kPageBytes>;
  struct Page;

  // The bytes of one page and one region that one line has touched.
  struct Window {
    ByteRange range;
    Page* page;
    Window* next_in_page;
    uint16_t line;
    bool has_old_bytes;
    ascref_space space;
    const Region* region;
    PageBits touched;
    std::unique_ptr<Bytes> old_bytes;  // if other blocks or a cache may care what a store changes
  };

  struct Page {
    Window* windows = nullptr;
    ThreadRaces::Shadow shadow;
  };

  struct LineUse {
    ScalarKind kind;
    Window* latest = nullptr;
    ByteRange ignored{0, 0};
    bool has_strayed = false;
  };

  static size_t hint_for(const ScalarKind& kind) {
    const uint64_t key =
        reinterpret_cast<uintptr_t>(kind.origin) + uint64_t{64} * kind.line + kind.traits;
    return key * 0x9E3779B97F4A7C15 >> 54;
  }

  uint16_t search_for_line(const ScalarKind& kind);
  Window* find_window(uint16_t line, const ByteRange& bytes);
  [[gnu::noinline]] bool note_anew(uint16_t line, uint32_t thread, const ByteRange& bytes);
  Window& open_window(uint16_t line, const Place& place, uintptr_t address);
  void touch(Window& window, uint32_t thread, const ByteRange& bytes);
  [[gnu::cold]] void report_bounds(uint16_t line, const Place& place, const ByteRange& bytes);
  void flush(Window* const* begin, Window* const* end);

  Core* core_ = nullptr;
  bool watches_races_ = true;
  ThreadLines lines_;
  std::vector<LineUse> uses_;
  std::array<uint16_t, 1024> hints_{};
  ThreadRaces races_;

  std::unordered_map<uint64_t, Page> pages_;
  std::deque<Window> windows_;
  std::vector<Window*> open_;  // the first of `windows_`, in any order
  std::vector<ByteRange> ranges_;
};

}  // namespace ascref
