/* Helpers for fuzzing your own kernel; docs/fuzzing.md walks through them. See base.h too. */
#ifndef ASCREF_FUZZ_H
#define ASCREF_FUZZ_H

#include "base.h"

ASCREF_BEGIN_DECLS

/** The fuzzer's bytes, consumed from the front. Once they run out, draws go on from a generator
 *  that they seeded, so a short input still gives varied data. This struct never grows. */
typedef struct ascref_fuzz {
  const uint8_t* data;
  size_t size;
  uint64_t state;
} ascref_fuzz;

/** Starts one run: resets the thread's current core (see current.h) and borrows the bytes. */
ASCREF_API ascref_fuzz ascref_fuzz_begin(const uint8_t* data, size_t size);

/** Draws a case from `fuzz`, runs a kernel on it, and checks the result. */
typedef void (*ascref_fuzz_target)(ascref_fuzz* fuzz);

/** One run of `target`, begun as above. If it aborts, as on a wrong result, a broken rule or an
 *  assertion, this prints what it drew. It then looks for a smaller case that fails alike, by runs
 *  in child processes, prints that too, and saves its bytes as `shrunk-*` in the working folder.
 *  The abort then goes on. It handles SIGABRT meanwhile, so one thread at a time may call it. */
ASCREF_API void ascref_fuzz_run(const uint8_t* data, size_t size, ascref_fuzz_target target);

/** A length from `least` to `most`, leaning to both ends and to just around multiples of 32. */
ASCREF_API uint32_t ascref_fuzz_length(ascref_fuzz* fuzz, uint32_t least, uint32_t most);

enum {
  ASCREF_FUZZ_INFINITIES = 1, /**< Scores may be infinite. */
  ASCREF_FUZZ_NANS = 2        /**< Scores may be NaN of either sign, but never the fill pattern. */
};

/** Writes `count` float or half scores, rich in ties, zeros of both signs, denormals and extremes.
 *  A null pointer or another type is refused. */
ASCREF_API ascref_status ascref_fuzz_scores(ascref_fuzz* fuzz, ascref_type type, uint32_t flags,
                                            void* scores, uint32_t count);

/** Writes a sorted queue of `count` pair records of such scores, indexed from `first_index` up. */
ASCREF_API ascref_status ascref_fuzz_queue(ascref_fuzz* fuzz, ascref_type type, uint32_t flags,
                                           void* records, uint32_t count, uint32_t first_index);

/** Aborts, after printing the first difference, unless the output is the first `k` of the stable
 *  descending sort of `count` scores, bit for bit, with input positions as indices. With null
 *  `top_indices`, `top` holds pair records; otherwise it holds packed scores. */
ASCREF_API void ascref_fuzz_expect_topk(ascref_type type, const void* scores, uint32_t count,
                                        const void* top, const uint32_t* top_indices, uint32_t k);

enum {
  /** Equal scores may come in any order, and any of them may fill the last places. */
  ASCREF_FUZZ_ANY_TIES = 4,
  /** The output is the smallest `k`, ascending. Ties still go to the earlier position. */
  ASCREF_FUZZ_SMALLEST = 8
};

/** The same check, changed by those flags. Any other flag aborts. */
ASCREF_API void ascref_fuzz_expect_topk_with(uint32_t flags, ascref_type type, const void* scores,
                                             uint32_t count, const void* top,
                                             const uint32_t* top_indices, uint32_t k);

ASCREF_END_DECLS

#endif
