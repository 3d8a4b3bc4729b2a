/* The oracle's own lines for the rows of the elementwise table. */
#ifndef ASCREF_ORACLE_ELEMENTWISE_H
#define ASCREF_ORACLE_ELEMENTWISE_H

#include "arithmetic.h"

/* A call's inputs. x is the source, or the scalar if there is none; y is whatever comes second. */
typedef enum {
  SCALAR,
  ONE_SOURCE,
  TWO_SOURCES,
  WITH_SCALAR,
  WITH_SCALES,
  TWO_RESULTS,
  RISING
} inputs;

enum {
  FOLDS = OWN_TRAIT,          /* src1 may be what the repeat before wrote */
  READS_DST = OWN_TRAIT << 1, /* so a source of another type must lie apart */
  FLUSHES = OWN_TRAIT << 2,   /* on the 950 */
  SHIFTS = OWN_TRAIT << 3,    /* by its scalar */
  IN_SHORTS = OWN_TRAIT << 4, /* a2 takes wider types as 16-bit lanes */
  COPIES = OWN_TRAIT << 5
};

typedef struct {
  inputs inputs;
  uint64_t (*function)(lane l);
  int traits;
  type_lists types;
} line;

const line* line_of(ascref_vector_opcode opcode);

void run_progression(model* m, ascref_vector_opcode opcode, int64_t type, const vector_args* a);

#endif
