// The modes and values that a core keeps from one call to the next.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/lanes/fill.h"
#include "report/site.h"

namespace ascref {

// How a write to global memory combines with what is there.
enum class Atomic : uint8_t {
  kNone,
  kAdd,
  kMax,
  kMin,
  kAnd,
  kOr,
  kXor,
  kIncrement,
  kDecrement,
  kSwap
};

struct MergeStatus {
  std::array<uint16_t, 4> counts{};
  bool suspended = false;
};

// One of the loops that the copy engine runs by itself.
struct CopyLoop {
  uint64_t count = 1;
  uint64_t dst_stride = 0;
  uint64_t src_stride = 0;
};

// What a multi-dimensional copy takes from earlier calls.
struct NdimRegisters {
  std::array<uint64_t, 5> dst_strides{};
  std::array<uint64_t, 5> src_strides{};
  uint64_t pad_counts = 0;  // a byte for each side of dimensions 1 to 4
  uint64_t padding = kUnwritten;
};

// DEQSCALE holds one scale, or the place of a table of them.
struct DeqScale {
  bool is_set = false;
  uint64_t scale = 0x3C00;  // 1, as a half
  ascref_operand table{};
};

// What an instruction of pipe V left for pipe S to read.
struct VectorResult {
  uint64_t bits = 0;
  bool is_set = false;
};

struct BlockAddress {
  const void* address;
  uint32_t buffer;
};

// As a kernel finds them when it starts.
struct Registers {
  // The vector unit
  std::array<uint64_t, 2> mask{UINT64_MAX, UINT64_MAX};
  bool mask_counts = false;               // counter mode: mask[0] is a number of elements
  Site mask_mode_site{};                  // of the call that set that mode
  uint64_t control = 0x1001000000000008;  // CTRL, but for that mode and the atomic one
  DeqScale deq;
  std::array<uint64_t, 2> compare_mask{kUnwritten, kUnwritten};
  VectorResult sum, extreme, kept;
  std::array<std::array<BlockAddress, 8>, 8> addresses{};  // VA0 to VA7

  // Copies
  uint64_t copy_padding = kUnwritten;                   // once set, at most 32 bits
  std::array<std::array<CopyLoop, 2>, 2> copy_loops{};  // by direction; the inner loop first
  std::array<Site, 2> copy_loop_sites{};                // of the calls that set their counts
  NdimRegisters ndim;
  Atomic atomic = Atomic::kNone;
  ascref_type atomic_type = ASCREF_F32;
  Site atomic_site{};                      // of the call that set that mode
  Atomic latest_atomic = Atomic::kAdd;     // turning the mode off leaves the operation chosen
  std::array<uint16_t, 2> store_atomic{};  // the type and operation of SetStoreAtomicConfig

  // The system
  int64_t ffts_base = 0;
  int64_t squeezed_bytes = 0;  // the AR register
};

}  // namespace ascref
