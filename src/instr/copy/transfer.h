// What every copy shares once its units are bytes.
#pragma once

#include "ascref/copy.h"
#include "check/footprint.h"
#include "instr/copy/walk.h"

namespace ascref {

// Pieces of one size at the offsets of a walk: what a copy touches through one operand.
struct Side {
  Given operand;
  const Walk& walk;
  uint64_t size;
  uint64_t spare = 0;  // bytes at the very end that a host array need not have
};

// The footprint of a copy. Pieces of its destination may not overlap. One whose arguments were
// refused touches nothing, and its operands are still judged.
class CopyFootprint {
 public:
  CopyFootprint(Call& call, ascref_direction direction, const Side& dst, const Side& src);

  Footprint footprint;
  Operand* out;
  Operand* in;
};

// What surrounds each row that a copy brings into UB. A row is padded up to a whole block.
struct Padding {
  uint64_t left = 0;  // bytes
  uint64_t right = 0;
  uint64_t element_size = 1;
  bool is_constant = false;  // otherwise a row with no padding ends in its own first element
  std::optional<uint64_t> new_value{};  // becomes the core's pad value, if the copy stands

  bool takes_pad_value() const { return is_constant || left + right != 0; }
};

struct Transfer {
  uint64_t size;  // of each burst
  Walk src;       // the bursts
  Walk dst;       // the rows
  uint64_t bursts_in_row = 1;
  Padding padding{};
};

// Every copy into global memory goes through here, and so takes the core's atomic mode.
void transfer(Call& call, ascref_direction direction, Given dst, Given src, const Transfer& shape);

// The transfer that one instruction makes, within the loops of loop mode if that is on. Bursts
// whose stride in UB is their size make one row.
struct Bursts {
  uint64_t size;
  uint64_t count = 1;
  uint64_t dst_stride = 0;
  uint64_t src_stride = 0;
  Padding padding{};
};
void transfer_bursts(Call& call, ascref_direction direction, Given dst, Given src,
                     const Bursts& bursts);

// Eight bytes of a pad value, as a copy of such elements writes it.
uint64_t pad_pattern(uint64_t value, uint64_t element_size);

}  // namespace ascref
