/* Each thread's current core, and the vendor-named functions that run on it. */
#ifndef ASCREF_CURRENT_H
#define ASCREF_CURRENT_H

#include <stdbool.h>

#include "base.h"

ASCREF_BEGIN_DECLS

/* These have no status to return. Unless the core has a handler they print their diagnostics, and
 * abort on an error. They know no call site: for file and line, use c_api/asc_simd.h. */

/** The thread's current core; never null. On first use it is created from ASCREF_OPTIONS, and the
 *  library owns it. If that fails, the reason is printed and the process aborts. */
ASCREF_API ascref_core* ascref_current_core(void);

/** Makes `core`, which is borrowed, current on this thread; null returns to the library's own.
 *  Returns what would restore the previous choice. */
ASCREF_API ascref_core* ascref_current_swap(ascref_core* core);

/** asc_get_phy_buf_addr: the address of an offset in the current core's UB. An offset outside UB
 *  gives an address that instructions recognise and refuse. */
ASCREF_API uint64_t ascref_current_address(uint64_t offset);

/** The block that this thread runs, and the blocks of its launch; 0 and 1 outside one. */
ASCREF_API extern __thread int64_t ascref_block_idx;
ASCREF_API extern __thread int64_t ascref_block_num;

/** Which of its block's vector cores this one is, and how many those are; usually 0 and 1. */
ASCREF_API int64_t ascref_current_sub_block(void);
ASCREF_API int64_t ascref_current_sub_blocks(void);

/** asc_bitsort and asc_bitsort_sync, for float and for half bits. */
ASCREF_API void asc_bitsort_f32(float* dst, const float* src0, const uint32_t* src1,
                                int32_t repeat);
ASCREF_API void asc_bitsort_f16(uint16_t* dst, const uint16_t* src0, const uint32_t* src1,
                                int32_t repeat);
ASCREF_API void asc_bitsort_sync_f32(float* dst, const float* src0, const uint32_t* src1,
                                     int32_t repeat);
ASCREF_API void asc_bitsort_sync_f16(uint16_t* dst, const uint16_t* src0, const uint32_t* src1,
                                     int32_t repeat);

/** asc_mrgsort4 and asc_mrgsort4_sync. `src` needs a slot only for each enabled queue. */
ASCREF_API void asc_mrgsort4_f32(float* dst, float* const* src, uint8_t repeat, uint16_t length_0,
                                 uint16_t length_1, uint16_t length_2, uint16_t length_3,
                                 bool if_exhausted_suspension, uint8_t valid_bit);
ASCREF_API void asc_mrgsort4_f16(uint16_t* dst, uint16_t* const* src, uint8_t repeat,
                                 uint16_t length_0, uint16_t length_1, uint16_t length_2,
                                 uint16_t length_3, bool if_exhausted_suspension,
                                 uint8_t valid_bit);
ASCREF_API void asc_mrgsort4_sync_f32(float* dst, float* const* src, uint8_t repeat,
                                      uint16_t length_0, uint16_t length_1, uint16_t length_2,
                                      uint16_t length_3, bool if_exhausted_suspension,
                                      uint8_t valid_bit);
ASCREF_API void asc_mrgsort4_sync_f16(uint16_t* dst, uint16_t* const* src, uint8_t repeat,
                                      uint16_t length_0, uint16_t length_1, uint16_t length_2,
                                      uint16_t length_3, bool if_exhausted_suspension,
                                      uint8_t valid_bit);

/** The records that the latest merge took from each queue. */
ASCREF_API void asc_get_vms4_sr(uint16_t sorted_num[4]);

ASCREF_END_DECLS

#endif
