/* What the vector calls share: their types, the lanes that they select, and where those lie. */
#ifndef ASCREF_ORACLE_LANES_H
#define ASCREF_ORACLE_LANES_H

#include "parts.h"

/* Registers */
bool control_bit(const model* m, int64_t bit);
void set_control_bit(model* m, int64_t bit, bool value);
static inline bool counts_elements(const model* m) {
  return control_bit(m, ASCREF_CONTROL_COUNTER_MASK);
}
void set_mask(model* m, uint64_t low, uint64_t high);
void set_first_lanes(model* m, int64_t count);
/* On these chips the vendor's library stands in for the mask register. */
static inline bool emulates_masks(const model* m) {
  return m->chip == ASCREF_CHIP_950 || m->chip == ASCREF_CHIP_KIRIN;
}
void run_vector_register(model* m, const step* s);

/* Types */
int64_t bits_in(int64_t type); /* 0 if it is no type */

/* What a call takes in Ascend C++ on each chip, and then in the C API; null if that API has no such
 * call. Each is a list such as "f16 f32>f16:NRO s64>s32!". A word is a source type, then the dst
 * type if it differs, then the modes unless there is only mode 0, and then "!" if it needs a count.
 * The modes from 0 up are written NRFCAZOH, after the roundings. */
typedef const char* const type_lists[5];

enum {
  COUNT_ONLY = 1, /* there is no form with a mask */
  ANY_WIDTH = 2,  /* a mask serves more than the real types of 2 and 4 bytes */
  OWN_TRAIT = 4   /* a family numbers its own from here */
};

bool list_has(const char* list, int64_t type, int64_t dst_type, int64_t mode);

/* Judges the dialect, the form, the flags, the types and the mode, as for every row. */
bool takes(model* m, type_lists lists, int traits, int64_t known_flags, int64_t type,
           const vector_args* a);

static inline int64_t dst_type_of(int64_t type, const vector_args* a) {
  return a->dst_type != ASCREF_TYPE_NONE ? a->dst_type : type;
}
static inline bool has_strides(const vector_args* a) {
  return a->form != ASCREF_LANES_COUNT && a->form != ASCREF_LANES_COUNT_OR_REGISTER;
}

/* Lanes. A call has `repeats` of `span` lanes, of which it takes the first `total` at most. */
typedef struct {
  int64_t width, repeats, span, total;
  uint64_t skipped[2]; /* a bit for each lane of a repeat that is masked out */
} selection;

/* There are no repeats if no lane is selected, or if the call is refused. */
selection select_lanes(model* m, const vector_args* a, int64_t width, bool counts_each_repeat);
selection first_elements(int64_t width, int64_t count);
bool is_selected(const selection* lanes, int64_t r, int64_t j);
/* What a call that was not refused leaves in the mask register. */
void leave_mask(model* m, const vector_args* a);

/* Loops over the selected lanes j of repeat r. */
#define EACH_LANE(lanes, r, j)                  \
  for (int64_t j = 0; j < (lanes)->span; ++(j)) \
    if (is_selected(lanes, r, j))

/* How the lanes step through an operand. The strides and the start count bytes. */
typedef struct {
  int64_t bits, block_lanes, block_stride, repeat_stride, start;
  use* use;
} walk;

/* Judges the operand's strides, which a call with a count does not use. */
walk walk_of(model* m, const vector_args* a, const strided* operand, int64_t width, int64_t bits,
             int64_t most_block_stride, int64_t most_repeat_stride);
int64_t byte_of(const walk* w, int64_t r, int64_t j);
/* Adds the operand at `address`, with the bytes of the selected lanes. */
void cover_lanes(model* m, const selection* lanes, walk* w, int64_t address, bool writes);
uint64_t get_lane(model* m, const walk* w, int64_t r, int64_t j);
void put_lane(model* m, const walk* w, int64_t r, int64_t j, uint64_t bits);
/* No repeat may read what an earlier one wrote, and each should be in place or apart. */
void check_lane_overlap(model* m, const selection* lanes, const walk* dst, const walk* src);

#endif
