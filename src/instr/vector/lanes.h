// Which lanes a vector call works on, and which bytes of an operand those are. A count, each kind
// of mask and the mask register all become one Lanes.
#pragma once

#include "check/footprint.h"
#include "instr/vector/table.h"

namespace ascref {

struct Lanes {
  uint64_t width = 0;  // the lanes of a whole repeat
  uint64_t repeats = 0;
  uint64_t used = 0;  // no lane from here on is selected
  uint64_t last = 0;  // the same for the last repeat
  bool has_gaps = false;
  std::array<uint64_t, 2> bits{};  // the selected lanes, if there are gaps

  static Lanes counted(uint64_t width, uint64_t count) {
    if (count == 0) return {width};
    const uint64_t repeats = (count + width - 1) / width;
    return {width, repeats, std::min(count, width), count - (repeats - 1) * width};
  }

  uint64_t end(uint64_t repeat) const { return repeat + 1 == repeats ? last : used; }
  // Whether they are the first total() of all the repeats' lanes.
  bool is_dense() const { return !has_gaps && (used == width || repeats == 1); }
  uint64_t total() const { return repeats == 0 ? 0 : (repeats - 1) * used + last; }

  // Calls `visit` with the first lane and the end of each run of selected lanes in [first, stop).
  template <class Visit>
  void for_each_run(uint64_t first, uint64_t stop, const Visit& visit) const {
    if (!has_gaps) return visit(first, stop);
    std::array<uint64_t, 2> words = bits;
    take_runs(words.data(), 0, 2, [&](const ByteRange& run) { visit(run.begin, run.end); });
  }
};

// Where the lanes of one operand are, in bytes from its address.
struct Stepping {
  uint64_t bits = 0;         // of an element
  uint64_t block_lanes = 0;  // a power of two
  uint64_t block_stride = kDataBlock;
  uint64_t repeat_stride = 0;
  uint64_t start = 0;  // of the elements within their block

  static Stepping packed(uint64_t bits, uint64_t width) {
    return {bits, lanes_in(kDataBlock, bits), kDataBlock, width * bits / 8};
  }
  static uint64_t lanes_in(uint64_t bytes, uint64_t bits) {
    return 8 * bytes >> __builtin_ctzll(bits);
  }

  uint64_t bytes(uint64_t lanes) const { return lanes * bits / 8; }
  uint64_t offset(uint64_t repeat, uint64_t lane) const {
    return start + repeat * repeat_stride + (lane >> __builtin_ctzll(block_lanes)) * block_stride +
           bytes(lane & (block_lanes - 1));
  }
  // Whether the lanes of a repeat follow one another, and whether all of them do.
  bool is_unbroken(const Lanes& lanes) const {
    return !lanes.has_gaps && (lanes.used <= block_lanes || block_stride == bytes(block_lanes));
  }
  bool is_packed(const Lanes& lanes) const {
    return lanes.is_dense() && is_unbroken(lanes) &&
           (lanes.repeats == 1 || repeat_stride == bytes(lanes.width));
  }

  // Calls `visit` with the first lane, the offset and the size of each piece of adjacent bytes that
  // the selected lanes in [first, stop) of a repeat take.
  template <class Visit>
  void for_each_piece(const Lanes& lanes, uint64_t repeat, uint64_t first, uint64_t stop,
                      const Visit& visit) const {
    const bool blocks_touch = block_stride == bytes(block_lanes);
    lanes.for_each_run(first, stop, [&](uint64_t lane, uint64_t run_end) {
      while (lane < run_end) {
        const uint64_t next =
            blocks_touch ? run_end : std::min(run_end, (lane | (block_lanes - 1)) + 1);
        visit(lane, offset(repeat, lane), bytes(next - lane));
        lane = next;
      }
    });
  }
};

// The largest strides that a call's parameters hold.
struct StrideLimits {
  int64_t block, repeat;
};

// The lanes that `op` selects, with `width` in a repeat. There are none if that is refused. In
// counter mode the mask counts the elements of the whole call, or with `counts_each_repeat` of one.
Lanes judge_lanes(Call& call, const Op& op, uint64_t width, bool counts_each_repeat = false);

// A call with a count has packed operands, whatever the strides say.
Stepping judge_stepping(Call& call, const Op& op, const Lanes& lanes,
                        const ascref_vector_operand& operand, const char* name, uint64_t bits,
                        StrideLimits limits);

// The set lasts until `builder` is next cleared.
ByteSet bytes_of(const Lanes& lanes, const Stepping& stepping, ByteSetBuilder& builder);

// Leaves the mask register and its mode as the vendor's code does after a call that ran.
void leave_mask(Call& call, const Op& op, uint64_t width);

// The bits of the first `count` lanes, up to 128.
std::array<uint64_t, 2> first_lanes(uint64_t count);

// An operand of a footprint, and how the lanes step through it.
struct Strided {
  Operand* operand = nullptr;
  Stepping stepping;
};

// Each repeat reads before it writes, so dst may overlap a source unless a repeat writes what a
// later one reads. With `folds` even that is allowed. Returns whether each lane that is written
// holds, at most, the source's own lane.
bool judge_overlap(Call& call, Footprint& footprint, const Lanes& lanes, const Strided& dst,
                   const Strided& src, bool folds = false);

void report_clobbered_input(Call& call, const Operand& dst, const Operand& src, uint64_t repeat);

}  // namespace ascref
