/* What the oracle's high-level calls share, with each other and with their decoder. */
#ifndef ASCREF_ORACLE_HIGHLEVEL_H
#define ASCREF_ORACLE_HIGHLEVEL_H

#include "arithmetic.h"

enum { LONGEST = 1 << 24, SHARED_FLAGS = ASCREF_HIGH_FREE_UB | ASCREF_HIGH_REUSE_SOURCE };

/* The types that a call takes on the 950, a2, 310p and kirin, as a bit for each. */
typedef struct {
  uint32_t on[4];
} chip_types;
#define T(name) (1U << ASCREF_##name)
enum {
  FLOATS = T(F16) | T(F32),
  NUMBERS = (2U << ASCREF_U64) - 2,
};

bool check_listed_type(model* m, int64_t type, chip_types types);
static inline bool check_flags(model* m, int64_t flags, int64_t known) {
  return need((flags & ~known) == 0, BAD_ARGUMENT);
}
static inline bool check_length(model* m, int64_t length) {
  return need(within(length, 1, LONGEST), BAD_ARGUMENT);
}

/* A call needs `least` bytes of tmp, and spoils as much of `most` as there is. */
typedef struct {
  int64_t least, most;
} tmp_need;

typedef struct {
  uint8_t* bytes;
  int64_t size;
} taken_tmp;

int64_t free_ub(const model* m);
/* `stated` is the tensor's GetSize(), or 0. */
taken_tmp take_tmp(model* m, int64_t flags, int64_t address, tmp_need wanted, int64_t stated);
/* Spoils the tmp, and leaves the mask as the calls on UB do. */
void finish(model* m, taken_tmp tmp);

/* Commits on V. If `s_waits`, the call has made S wait for the V work before it. */
bool commit_after_s_waits(model* m, bool s_waits);

bool is_in_place(const use* dst, const use* src);
void warn_if_in_place(model* m, use* dst, use* src);

/* One step on values of l.type. The 950 flushes subnormal numbers in the last three. */
static inline lane with(lane l, uint64_t x, uint64_t y) { return step_on(l, l.type, x, y); }
static inline uint64_t number(lane l, long double x) { return lane_bits(with(l, 0, 0), x); }
uint64_t divided(lane l, uint64_t x, uint64_t y);
uint64_t exp_step(lane l, uint64_t x);
uint64_t ln_step(lane l, uint64_t x);
uint64_t log10_step(lane l, uint64_t x);

/* Combines neighbours, then neighbouring pairs, and so on. It overwrites the values. */
uint64_t tree(lane l, uint64_t (*combine)(lane), uint64_t* values, int64_t count);

chip_types math_types(int64_t function);
int64_t math_sources(int64_t function);
tmp_need math_tmp(const model* m, int64_t type, const math_args* a);
tmp_need softmax_tmp(const model* m, int64_t type, const softmax_args* a);
tmp_need spread_tmp(const model* m, int64_t size, const spread_args* a);
chip_types fold_types(int64_t kind);
int64_t fold_tmp(const model* m, int64_t type, const fold_args* a, bool reuses);
tmp_need cumsum_tmp(int64_t type, const cumsum_args* a);
int64_t radix_select_tmp(int64_t type, const radix_select_args* a);

/* Which scale and offset an element of the matrix has. */
int64_t scale_index(const matrix_quantize_args* a, int64_t element);

void run_math(model* m, const step* s);
void run_softmax(model* m, const step* s);
void run_quantize(model* m, const step* s);
void run_matrix_quantize(model* m, const step* s);
void run_fold(model* m, const step* s);
void run_cumsum(model* m, const step* s);
void run_radix_select(model* m, const step* s);

#endif
