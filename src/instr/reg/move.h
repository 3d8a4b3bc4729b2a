// What loads and stores of registers share: their arguments, and the bytes that they move.
#pragma once

#include "check/vector_function.h"
#include "instr/reg/value.h"

namespace ascref::reg {

using Move = ascref_reg_move;

void load_register(Call& call, const Move& move);
void store_register(Call& call, const Move& move);

// Whether the layout exists in that direction, with these sizes and registers. It reports if not.
bool judge_move(Call& call, const Move& move, bool stores);

// The operand that is `bytes` further on.
ascref_operand shifted(ascref_operand operand, int64_t bytes);

inline bool has_halves(const Move& move) {
  return move.second != nullptr && move.layout != ASCREF_LAYOUT_INTERLEAVED;
}

// Runs of bytes, each of which moves between UB and the image of one register or two.
class Pieces {
 public:
  struct Piece {
    uint64_t in_ub;  // from the operand's address
    uint32_t in_image;
    uint32_t size;
  };

  void add(uint64_t in_ub, size_t in_image, size_t size) {
    if (size != 0)
      pieces_[count_++] = {in_ub, static_cast<uint32_t>(in_image), static_cast<uint32_t>(size)};
  }

  const Piece* begin() const { return pieces_; }
  const Piece* end() const { return pieces_ + count_; }
  bool empty() const { return count_ == 0; }
  void clear() { count_ = 0; }

  // Their bytes in UB, as far as `limit`. The set lasts until the core's next one is built.
  ByteSet bytes(Core& core, uint64_t limit = UINT64_MAX) const {
    if (count_ == 1 && pieces_[0].in_ub + pieces_[0].size <= limit)
      return {{pieces_[0].in_ub, pieces_[0].size}};
    return scattered_bytes(core, limit);
  }

 private:
  ByteSet scattered_bytes(Core& core, uint64_t limit) const;

  size_t count_ = 0;
  Piece pieces_[kBytes];  // left unset, for speed
};

// A piece for each selected element of a gather or a scatter.
void add_indexed(Call& call, const Move& move, const ascref_operand& base, Pieces& pieces);

}  // namespace ascref::reg
