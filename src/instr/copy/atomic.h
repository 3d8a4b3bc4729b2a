// Atomic writes to global memory: the mode of copies, and the scalar atomics.
#pragma once

#include "ascref/atomic.h"
#include "core/call.h"
#include "instr/copy/walk.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/work.h"

namespace ascref {

struct Operand;

void set_atomic_mode(Call& call, ascref_atomic mode, ascref_type type);
void set_atomic_type(Call& call, ascref_type type);
void set_store_atomic(Call& call, int64_t version, int64_t type, int64_t op);
void get_store_atomic(Call& call, uint16_t* config);

void update_atomically(Call& call, ascref_atomic operation, ascref_type type, Given element,
                       uint64_t value, uint64_t expected, uint64_t& old);

// What an atomic leaves in an element. Bits above the type's may be set.
uint64_t atomic_result(ascref_atomic operation, ascref_type type, uint64_t old, uint64_t value,
                       uint64_t expected);
Atomic atomic_kind(ascref_atomic operation);
void judge_atomic_alignment(Call& call, const Operand& element, uint32_t size);

// An atomic copy writes whole elements of the mode's type.
void judge_atomic_copy(Call& call, Given dst, const Walk& walk, uint64_t size);

// Combines the bytes of a copy with those of global memory, in the core's atomic mode.
class AtomicWriter {
 public:
  explicit AtomicWriter(const Core& core);
  void operator()(uint8_t* dst, const uint8_t* src, size_t size) const;

 private:
  DefaultFloatMode float_mode_;
  LaneFunction function_;
  ascref_type type_;
  LaneModes modes_;
};

}  // namespace ascref
