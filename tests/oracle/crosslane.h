/* What the files for the rows of crosslane.def share. */
#ifndef ASCREF_ORACLE_CROSSLANE_H
#define ASCREF_ORACLE_CROSSLANE_H

#include "arithmetic.h"

/* A call whose types, mode and flags have passed. */
typedef struct {
  ascref_vector_opcode opcode;
  int64_t type, size, width; /* the last two are the bytes of a lane, and the lanes of a repeat */
  const vector_args* a;
} crosslane;

void run_crosslane(model* m, ascref_vector_opcode opcode, int64_t type, const vector_args* a);

typedef void meaning(model* m, const crosslane* c);
meaning compare, compare_to_mask, move_compare_mask, select_between;    /* compare.c */
meaning reduce_parts, reduce_whole, read_result;                        /* reductions.c */
meaning gather, scatter, gather_blocks, gather_mask, interpolate;       /* gather.c */
meaning broadcast, pad_blocks, interleave, transpose, transpose_images, /* rearrange.c */
    transpose_blocks;

static inline bool on_950(const model* m) { return m->chip == ASCREF_CHIP_950; }
static inline bool bit_at(const uint8_t* bits, int64_t i) { return bits[i / 8] >> i % 8 & 1; }

/* Empties the selection of a refused call. Returns whether its operands are still to be judged. */
static inline bool has_work(const model* m, selection* lanes) {
  if (refused(m)) lanes->repeats = 0;
  return refused(m) || lanes->repeats != 0;
}

static inline int64_t repeats_of(model* m, int64_t repeat, int64_t most) {
  return need(within(repeat, 0, most), REPEAT_RANGE) ? repeat : 0;
}

/* The number of lanes that repeat r spans. */
static inline int64_t span_of_repeat(const selection* lanes, int64_t r) {
  return smaller(lanes->span, lanes->total - r * lanes->width);
}

/* For a dst that fills more slowly than src is read: repeat r writes `size` bytes at r * `stride`,
 * and no later one may read those. */
void check_trailing_overlap(model* m, const selection* lanes, use* dst, int64_t size,
                            int64_t stride, const walk* src);

/* The lanes of Brcb and Gatherb: eight in a repeat, each a whole block of dst. */
selection select_blocks(model* m, const vector_args* a, int64_t most_block_stride, walk* dst);

/* In Ascend C++, those two turn every lane of the hardware's mask on. */
static inline void reset_mask_after(model* m) {
  if (!refused(m) && m->dialect == ASCREF_DIALECT_ASCENDC && !emulates_masks(m))
    set_first_lanes(m, 128);
}

/* Warns if a buffer lies where some calls keep their own data. Returns that place, or else null. */
uint8_t* check_reserved_ub(model* m);

/* A register that pipe S reads. Call the first before commit(), and the second if the call runs. */
void touch_result(model* m, int which, bool writes);
void set_result(model* m, int which, uint64_t bits);

#endif
