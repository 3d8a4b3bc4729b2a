// The facts of each chip, where they differ from the defaults in chip.h.
#include "core/chip.h"

namespace ascref {
namespace {

constexpr Chip ascend_950() {
  Chip chip{ASCREF_CHIP_950, "950", " a5 950pr 950dt 3510 dav-3510 ", 253952};
  chip.has_c_api = true;
  chip.has_tiles = true;
  chip.orders_vector_calls = true;
  chip.has_mutexes = true;
  chip.has_data_barrier = true;
  chip.arch_version = 0x310;
  chip.init_restores_mask = true;
  chip.init_restores_control = true;
  chip.has_vector_registers = true;
  chip.has_simt = true;
  chip.has_hardware_sync_all = true;
  chip.has_cross_core_flags = true;
  chip.waits_hold_one_pipe = true;
  chip.has_uncached_access = true;
  chip.has_newer_cache_calls = true;
  chip.has_sort_config = true;
  chip.sorts_promise_zero_repeat = false;
  chip.extracts_in_place = true;
  chip.topk_negates_in_place = true;
  chip.copies_by_stride = true;
  chip.has_pad_value_call = true;
  chip.has_copy_loops = true;
  chip.has_ndim_copies = true;
  chip.widest_sliced_element = 8;
  chip.has_every_atomic_mode = true;
  chip.has_scalar_atomics = true;
  chip.has_every_reduce_order = true;
  chip.emulates_masks = true;
  return chip;
}

constexpr Chip atlas_a2() {
  Chip chip{ASCREF_CHIP_A2, "a2", " a3 910b 910c 2201 dav-2201 ", 196608};
  chip.has_c_api = true;
  chip.has_data_barrier = true;
  chip.arch_version = 0x220;
  chip.ub_reserved_for_messages = 128;
  chip.init_restores_mask = true;
  chip.has_ffts_base = true;
  chip.has_uncached_access = true;
  chip.has_hardware_sync_all = true;
  chip.has_cross_core_flags = true;
  chip.doubles_half_indices = true;
  chip.has_pad_value_call = true;
  chip.has_wide_float_columns = true;
  chip.has_every_atomic_mode = true;
  chip.has_c_vector_calls = true;
  chip.has_every_reduce_order = true;
  chip.accumulates_sums = true;
  return chip;
}

constexpr Chip ascend_310p() {
  Chip chip{ASCREF_CHIP_310P, "310p", " 2002 ", 262144};
  chip.has_pairs = false;
  chip.cache_calls_name_a_memory = false;
  chip.pipe_end_cleans_cache = true;
  chip.arch_version = 0x200;
  chip.has_padded_copies = false;
  chip.always_saturates = true;
  chip.has_first_gather_mask = true;
  chip.emulates_broadcasts = true;
  chip.transposes_images = true;
  return chip;
}

constexpr Chip kirin() {
  Chip chip{ASCREF_CHIP_KIRIN, "kirin", " kirinx90 kirin9030 ", 120832};
  chip.has_float_scores = false;
  chip.event_ids = 4;
  chip.has_hardware_sync_all = true;
  chip.has_flags_in_memory = false;
  chip.doubles_half_indices = true;
  chip.topk_negates_in_place = true;
  chip.documents_copies_within_ub = false;
  chip.widest_sliced_element = 0;
  chip.has_atomic_add = false;
  chip.emulates_masks = true;
  return chip;
}

}  // namespace

const std::array<Chip, kChipCount> kChips = {ascend_950(), atlas_a2(), ascend_310p(), kirin()};

}  // namespace ascref
