// What differs between the chips.
#pragma once

#include "ascref/core.h"
#include "kernels/sort/records.h"

namespace ascref {

// A row of facts. Code asks for a fact, and never which chip this is; chip.cpp has the rows.
struct Chip {
  ascref_chip id = 0;
  const char* name = "";
  const char* aliases = "";  // each between blanks
  uint64_t ub_bytes = 0;

  // The APIs besides Ascend C++
  bool has_c_api = false;
  bool has_tiles = false;

  // Sorts
  bool has_float_scores = true;
  bool has_pairs = true;  // otherwise it sorts Region Proposals
  bool has_sort_config = false;
  bool sorts_promise_zero_repeat = true;  // a repeat of 0 is documented to do nothing
  bool extracts_in_place = false;
  bool doubles_half_indices = false;   // Extract of half records takes twice as many indices
  bool topk_negates_in_place = false;  // otherwise in its scratch, with masks made on pipe S

  // Copies
  bool copies_by_stride =
      false;  // bursts are bytes, from start to start; otherwise blocks and gaps
  bool has_padded_copies = true;
  bool has_pad_value_call = false;
  bool has_copy_loops = false;
  bool has_ndim_copies = false;
  bool documents_copies_within_ub = true;
  int64_t widest_sliced_element = 4;    // bytes, for slices and NZ; 0 if it has neither
  bool has_wide_float_columns = false;  // ND2NZ makes columns of 16 floats, not of one block

  // Atomics
  bool has_atomic_add = true;
  bool has_every_atomic_mode = false;  // also max and min, and int8, int32 and bfloat16
  bool has_scalar_atomics = false;

  // The vector unit
  bool has_c_vector_calls = false;     // on operands in UB
  bool emulates_masks = false;         // its calls on UB are loops over registers
  bool always_saturates = false;       // half results are never infinite
  bool has_first_gather_mask = false;  // without pattern 7, and with a mask that counts all repeats
  bool has_every_reduce_order = false;  // a value or an index alone, and an index in the register
  bool accumulates_sums = false;        // ReduceSum with a count adds the repeats in a register
  bool emulates_broadcasts = false;     // Brcb is built from other instructions
  bool transposes_images = false;       // NCHW to NHWC is one instruction, and needs no scratch

  // Synchronisation within a core
  int64_t event_ids = 8;
  bool orders_vector_calls = false;  // pipe V needs no barrier against itself
  bool has_mutexes = false;          // queues then use them, and raise no flags
  bool has_data_barrier = false;

  // The system
  int64_t arch_version = 0;               // 0 where it cannot be read
  uint64_t ub_reserved_for_messages = 0;  // at the end; only a stack buffer keeps clear of it
  bool init_restores_mask = false;
  bool init_restores_control = false;  // InitSocState also resets CTRL and the other modes
  bool has_ffts_base = false;
  bool has_vector_registers = false;
  bool has_simt = false;

  // Synchronisation between cores
  bool has_hardware_sync_all = false;
  bool has_cross_core_flags = false;
  bool waits_hold_one_pipe = false;  // CrossCoreWaitFlag names the pipe that it holds
  bool has_flags_in_memory = true;   // IBSet, WaitPreBlock and their partners

  // The data cache
  bool has_uncached_access = false;
  bool has_newer_cache_calls = false;  // asc_dci, asc_store_dev, and cleaning for atomics
  bool cache_calls_name_a_memory = true;
  bool pipe_end_cleans_cache = false;

  Layout records(ascref_type type) const {
    return has_pairs ? Layout::pairs(type) : Layout::proposals(type);
  }
  size_t group() const { return has_pairs ? kPairGroup : kProposalGroup; }
};

// By ascref_chip.
inline constexpr size_t kChipCount = 4;
extern const std::array<Chip, kChipCount> kChips;

inline const Chip* find_chip(ascref_chip id) {
  return id >= 0 && id < ascref_chip{kChipCount} ? &kChips[id] : nullptr;
}

// UB is read and written in the vendor's data blocks, of this many bytes.
inline constexpr uint32_t kDataBlock = 32;
inline constexpr uint64_t kMaxUbBytes = 16 << 20;

struct SpaceInfo {
  const char* name;
  uint64_t bytes;  // 0 where it is not fixed
  uint32_t alignment;
};

// By ascref_space.
inline constexpr SpaceInfo kSpaces[] = {
    {"UB", 0, kDataBlock}, {"global memory", 0, 1}, {"L1", 524288, 32},
    {"L0A", 65536, 512},   {"L0B", 65536, 512},     {"L0C", 262144, 64},
};

}  // namespace ascref
