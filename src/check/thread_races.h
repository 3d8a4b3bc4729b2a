// thread-race: two SIMT threads of a block share a byte, one writes it, and nothing orders them.
#pragma once

#include <set>

#include "check/thread_lines.h"
#include "check/thread_order.h"

namespace ascref {

class ThreadRaces {
 public:
  // An access to one cell.
  struct Stamp {
    uint32_t time;
    uint16_t thread : 15;
    uint16_t is_repeated : 1;  // several threads have stored the same value
    uint16_t line;
  };

  // What has touched each cell of a page. It has two planes of stamps for each kind of access,
  // made when they are first needed, and its cells are as large as its accesses allow.
  struct Shadow {
    std::array<Stamp*, 8> planes{};
    uint8_t present = 0;  // a bit for each plane
    uint8_t shift = 2;    // of the size of a cell
  };

  ThreadRaces(ThreadOrder& order, const ThreadLines& lines) : order_(order), lines_(lines) {}

  // Every shadow is void after this.
  void start(Core& core);

  // Before the access. The bytes lie in one page.
  void judge(Shadow& shadow, const ByteRange& bytes, uint32_t thread, uint16_t line);

  // A store that leaves the bytes as they were is no race, so it is judged after it has happened:
  // before the next store, and before any other thread runs.
  void settle() {
    if (!doubts_.empty()) judge_doubts();
  }

 private:
  struct Doubt {
    Shadow* shadow;
    ByteRange cell;
    uint32_t old_bytes;
    Stamp earlier, later;
  };

  Stamp* new_plane(uint8_t shift);
  void split_cells(Shadow& shadow, uint8_t shift);
  void see_flags(const Shadow& shadow, const ByteRange& bytes, uint32_t thread);
  void remember(Shadow& shadow, size_t plane, size_t cell, const Stamp& stamp);
  [[gnu::noinline]] void judge_rival(Shadow& shadow, const ByteRange& cell, const Stamp& earlier,
                                     const Stamp& later);
  [[gnu::noinline]] void judge_doubts();
  [[gnu::cold]] void report(const ByteRange& cell, const Stamp& earlier, const Stamp& later);

  ThreadOrder& order_;
  const ThreadLines& lines_;
  Core* core_ = nullptr;

  // The planes are cut from these. An earlier function's stamps are in the past, so they stay.
  std::vector<std::vector<Stamp>> slabs_;
  size_t stamps_in_use_ = 0;

  std::vector<Doubt> doubts_;
  std::set<std::pair<uint16_t, uint16_t>> reported_;
};

}  // namespace ascref
