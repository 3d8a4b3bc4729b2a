// The entry points of current.h.
#include "ascref/current.h"
#include "ascref/sort.h"
#include "device/current.h"
#include "device/device.h"

using namespace ascref;

namespace {

ascref_call vendor_call(const char* name, uint32_t flags) {
  return {
      sizeof(ascref_call), ASCREF_CALL_VENDOR | flags, ASCREF_DIALECT_C, 0, nullptr, name, nullptr};
}

void bitsort(const ascref_call& call, ascref_type type, void* dst, const void* scores,
             const void* indices, int64_t repeat) {
  ascref_pairs_bitsort(&current_core(), &call, type, ascref_operand_at(dst),
                       ascref_operand_at(scores), ascref_operand_at(indices), repeat);
}

template <class Score>
void mrgsort4(const ascref_call& call, ascref_type type, Score* dst, Score* const* src,
              int64_t repeat, const std::array<int64_t, 4>& lengths, bool suspend,
              int64_t valid_bit) {
  ascref_merge merge = {sizeof merge, type,   ascref_operand_at(dst), {}, {},
                        valid_bit,    repeat, suspend ? 1U : 0U};
  for (int k = 0; k < ascref_merge_queue_count(valid_bit); ++k) {
    merge.queues[k] = ascref_operand_at(src != nullptr ? src[k] : nullptr);
    merge.lengths[k] = lengths[k];
  }
  ascref_pairs_mrgsort4(&current_core(), &call, &merge);
}

}  // namespace

ascref_core* ascref_current_core(void) { return &current_core(); }

ascref_core* ascref_current_swap(ascref_core* core) { return swap_current(core); }

int64_t ascref_current_sub_block(void) {
  return std::max<int64_t>(current_core().block, 0) % ascref_current_sub_blocks();
}

int64_t ascref_current_sub_blocks(void) { return current_core().device.launch.vectors_per_block; }

uint64_t ascref_current_address(uint64_t offset) {
  const Arena& ub = current_core().memory.ub;
  // A far offset stops in the guard space, where it cannot be taken for host memory.
  constexpr auto kReach = static_cast<int64_t>(Arena::kGuardBytes / 2);
  return ub.begin() + static_cast<uint64_t>(std::clamp(static_cast<int64_t>(offset), -kReach,
                                                       static_cast<int64_t>(ub.size()) + kReach));
}

void asc_bitsort_f32(float* dst, const float* src0, const uint32_t* src1, int32_t repeat) {
  bitsort(vendor_call(__func__, 0), ASCREF_F32, dst, src0, src1, repeat);
}

void asc_mrgsort4_f32(float* dst, float* const* src, uint8_t repeat, uint16_t length_0,
                      uint16_t length_1, uint16_t length_2, uint16_t length_3,
                      bool if_exhausted_suspension, uint8_t valid_bit) {
  mrgsort4(vendor_call(__func__, 0), ASCREF_F32, dst, src, repeat,
           {length_0, length_1, length_2, length_3}, if_exhausted_suspension, valid_bit);
}

void asc_bitsort_f16(uint16_t* dst, const uint16_t* src0, const uint32_t* src1, int32_t repeat) {
  bitsort(vendor_call(__func__, 0), ASCREF_F16, dst, src0, src1, repeat);
}

void asc_mrgsort4_f16(uint16_t* dst, uint16_t* const* src, uint8_t repeat, uint16_t length_0,
                      uint16_t length_1, uint16_t length_2, uint16_t length_3,
                      bool if_exhausted_suspension, uint8_t valid_bit) {
  mrgsort4(vendor_call(__func__, 0), ASCREF_F16, dst, src, repeat,
           {length_0, length_1, length_2, length_3}, if_exhausted_suspension, valid_bit);
}

void asc_bitsort_sync_f32(float* dst, const float* src0, const uint32_t* src1, int32_t repeat) {
  bitsort(vendor_call(__func__, ASCREF_CALL_SYNC), ASCREF_F32, dst, src0, src1, repeat);
}

void asc_mrgsort4_sync_f32(float* dst, float* const* src, uint8_t repeat, uint16_t length_0,
                           uint16_t length_1, uint16_t length_2, uint16_t length_3,
                           bool if_exhausted_suspension, uint8_t valid_bit) {
  mrgsort4(vendor_call(__func__, ASCREF_CALL_SYNC), ASCREF_F32, dst, src, repeat,
           {length_0, length_1, length_2, length_3}, if_exhausted_suspension, valid_bit);
}

void asc_bitsort_sync_f16(uint16_t* dst, const uint16_t* src0, const uint32_t* src1,
                          int32_t repeat) {
  bitsort(vendor_call(__func__, ASCREF_CALL_SYNC), ASCREF_F16, dst, src0, src1, repeat);
}

void asc_mrgsort4_sync_f16(uint16_t* dst, uint16_t* const* src, uint8_t repeat, uint16_t length_0,
                           uint16_t length_1, uint16_t length_2, uint16_t length_3,
                           bool if_exhausted_suspension, uint8_t valid_bit) {
  mrgsort4(vendor_call(__func__, ASCREF_CALL_SYNC), ASCREF_F16, dst, src, repeat,
           {length_0, length_1, length_2, length_3}, if_exhausted_suspension, valid_bit);
}

void asc_get_vms4_sr(uint16_t sorted_num[4]) {
  const ascref_call call = vendor_call(__func__, 0);
  ascref_merge_read_counts(&current_core(), &call, sorted_num);
}
