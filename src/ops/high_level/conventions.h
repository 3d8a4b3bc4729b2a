// What the high-level calls have in common: their types, their tmp, and the state that they leave.
#pragma once

#include "instr/vector/table.h"
#include "ops/high_level/high_level.h"
#include "ops/tmp_buffer.h"

namespace ascref {

// The vendor has three implementations of each call.
enum class Library {
  kRegisters,  // loops over vector registers, which seldom need tmp and leave the mask alone
  kBlocks,     // calls on UB
  kEarly,      // calls on UB, with no Brcb
};

inline Library library_of(const Chip& chip) {
  constexpr Library kByChip[kChipCount] = {Library::kRegisters, Library::kBlocks, Library::kEarly,
                                           Library::kRegisters};
  return kByChip[chip.id];
}

inline bool works_on_registers(const Chip& chip) { return library_of(chip) == Library::kRegisters; }

inline constexpr uint32_t kSharedFlags = ASCREF_HIGH_FREE_UB | ASCREF_HIGH_REUSE_SOURCE;

template <class Description>
bool has_flag(const Description& given, uint32_t flag) {
  return (given.flags & flag) != 0;
}

// No UB holds this many of anything, and products of a few such numbers do not wrap.
inline constexpr int64_t kMaxLength = 1 << 24;

constexpr bool is_length(int64_t length) { return length >= 1 && length <= kMaxLength; }

constexpr uint64_t divide_up(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit; }

// On the 950, a2, 310p and kirin.
using TypesByChip = std::array<TypeSet, kChipCount>;

inline constexpr TypeSet kFp8 = 1U << ASCREF_FP8_E4M3 | 1U << ASCREF_FP8_E5M2;

bool judge_listed_type(Call& call, ascref_type type, const TypesByChip& types);

constexpr bool is_element_size(int64_t size) {
  return size == 1 || size == 2 || size == 4 || size == 8;
}
bool judge_element_size(Call& call, int64_t size);

// A row of `count` elements must end where a 32-byte block does.
bool judge_whole_blocks(Call& call, const char* name, int64_t count, uint64_t element_size);

// A call needs `least` bytes of tmp, and uses as much of `most` as there is.
struct TmpUse {
  uint64_t least = 0;
  uint64_t most = 0;
};

// The part of tmp that a call overwrites. A call that uses none does not look at it.
class Tmp {
 public:
  Tmp(Call& call, Footprint& footprint, uint32_t flags, Given tmp, const TmpUse& use);

  void clobber() const {
    if (used_ != nullptr) mark_undefined(*used_);
  }

 private:
  const Operand* used_ = nullptr;
};

// mark_undefined() for an operand of several pieces.
inline void mark_pieces_undefined(const Operand& operand) {
  const Extent& extent = operand.extent;
  for (uint64_t i = 0; i < extent.count; ++i)
    fill(operand.data, i * extent.stride, i * extent.stride + extent.size, kUnwritten);
}

// Working memory on the host. Ask once the operands are known to fit.
inline uint8_t* scratch_bytes(Call& call, uint64_t size) {
  return reinterpret_cast<uint8_t*>(
      call.core.scratch.words(call.refused() ? 0 : divide_up(size, 8)));
}

uint64_t free_ub_bytes(const Core& core);

// The manual forbids working in place, though the vendor's code for this call survives it.
void excuse_in_place(Call& call, Footprint& footprint, Operand& dst, Operand& src);

void allow_in_place(Footprint& footprint, Operand& dst, Operand& src);

// The vendor's calls on UB end in normal mode, with every lane selected.
void leave_full_mask(Core& core);

}  // namespace ascref
