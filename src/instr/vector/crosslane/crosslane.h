// The rows in vector_ops/crosslane.def: the function of each shape, and the checks that they share.
#pragma once

#include "instr/vector/lanes.h"

namespace ascref {

using RunShape = void(Call& call, const Row& row, const Op& op);
RunShape run_compare, run_compare_to_mask, run_set_compare_mask, run_get_compare_mask, run_select;
RunShape run_reduce_pairs, run_reduce_blocks, run_reduce_repeats, run_reduce_whole, run_read_result;
RunShape run_gather, run_scatter, run_gather_blocks, run_gather_mask;
RunShape run_broadcast, run_padding, run_interleave, run_interpolate;
RunShape run_transpose, run_transpose_images, run_transpose_blocks;

void set_address_register(Call& call, int64_t number, const ascref_operand* blocks);

inline constexpr uint64_t kRepeatBlocks = kRepeatBytes / kDataBlock;

inline uint64_t element_size(const Op& op) { return type_info(op.type).size; }
inline uint64_t lanes_per_repeat(const Op& op) { return kRepeatBytes / element_size(op); }

// Calls `visit` with a zero of the unsigned type that has `size` bytes.
template <class Visit>
void with_size(uint64_t size, const Visit& visit) {
  switch (size) {
    case 1: return visit(uint8_t{});
    case 2: return visit(uint16_t{});
    case 4: return visit(uint32_t{});
    default: return visit(uint64_t{});
  }
}

// Calls `visit` with the repeat, the first lane and the end of each run of selected lanes.
template <class Visit>
void for_each_run(const Lanes& lanes, const Visit& visit) {
  for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat)
    lanes.for_each_run(0, lanes.end(repeat),
                       [&](uint64_t first, uint64_t stop) { visit(repeat, first, stop); });
}

// The repeat of a call that has no mask, or 0 if it is refused.
uint64_t judge_repeats(Call& call, int64_t repeat, int64_t most = kMaxRepeat);

// A stride in bytes, or 0 if it is refused.
uint64_t judge_stride(Call& call, const char* name, int64_t stride, int64_t most,
                      uint64_t unit = kDataBlock);

// The lanes and the stepping of a dst that gets eight whole blocks in each repeat, as if each block
// were one element. A block stride of 0 means 1.
struct Blocks {
  Lanes lanes;
  Stepping stepping;
};
Blocks judge_blocks(Call& call, const Op& op, int64_t most_block_stride);

// Judges the byte offsets of the selected lanes, whose elements have `size` bytes.
class Offsets {
 public:
  Offsets(Call& call, const Operand& list, const Lanes& lanes, uint64_t size, uint64_t base);

  // The bytes that they name; none if they are refused. It lasts until `builder` is next cleared.
  ByteSet bytes(ByteSetBuilder& builder) const;
  uint64_t count() const { return count_; }
  // In the order of the selected lanes. They are a copy, so a call may overwrite its list.
  const uint32_t* values() const { return values_; }

 private:
  void report_misaligned(Call& call, const Operand& list) const;

  uint32_t* values_ = nullptr;
  uint64_t count_ = 0;
  uint64_t size_, base_;
};

// For a dst that fills more slowly than src is read. They may overlap unless a repeat reads what an
// earlier one wrote. `written_in(repeat)` gives the bytes of dst that are written up to its end.
template <class Written>
void judge_trailing_overlap(Call& call, Footprint& footprint, const Lanes& lanes, Operand& dst,
                            const Strided& src, const Written& written_in) {
  Operand& in = *src.operand;
  footprint.allow_overlap(dst, in);
  if (dst.data == nullptr || in.data == nullptr || !first_shared(dst.bytes(), in.bytes())) return;
  for (uint64_t repeat = 1; repeat < lanes.repeats; ++repeat) {
    const Extent written = written_in(repeat - 1).at(dst.address());
    bool is_clobbered = false;
    src.stepping.for_each_piece(
        lanes, repeat, 0, lanes.end(repeat), [&](uint64_t /*lane*/, uint64_t at, uint64_t size) {
          is_clobbered |= written.size != 0 && first_shared(written, {in.address() + at, size});
        });
    if (is_clobbered) return report_clobbered_input(call, dst, in, repeat);
  }
}

// A scalar that comes first or from a tensor is for the 950 alone.
bool judge_scalar_flags(Call& call, const Op& op);

// The operand that holds the scalar, or null if the scalar is in `op`.
const Operand* add_scalar(Footprint& footprint, const Op& op);

// Some calls work in the last 8 KB of UB. If a buffer is at the start of those, this warns and
// returns that place.
uint8_t* judge_reserved_ub(Call& call);

// For a call that ran, and whose vendor's code turns every lane of the mask on.
void reset_mask(Call& call);

inline void touch_result(Footprint& footprint, const VectorResult& result) {
  footprint.touch_register(&result, "the result register");
}

}  // namespace ascref
