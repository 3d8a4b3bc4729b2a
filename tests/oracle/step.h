/* One call as plain data, which both the oracle and the library can be asked to run. */
#ifndef ASCREF_ORACLE_STEP_H
#define ASCREF_ORACLE_STEP_H

#include <ascref/ascref.h>
#include <stdbool.h>

/* An address is a UB offset, an offset in global memory, or null. */
#define SPACE_BASE(space) ((int64_t)(space) << 30)
#define GM(offset) (SPACE_BASE(ASCREF_GM) + (offset))
#define NIL INT64_MIN
enum { GM_BYTES = 32768 };

/* Each operation, with what `at`, `n` and `t` hold for it. */
/* clang-format off */
#define STEP_OPS(X) \
  X(END)          /* of a list of steps */ \
  X(PUT)          /* plain stores. at: dst; n: count, flavour, seed, stride, sorted run or 0 */ \
  X(SEVERITY)     /* n: rule, severity */ \
  X(RESET) X(KERNEL_END) \
  X(ALLOC)        /* n: size. Buffers are numbered from 1 as they are made */ \
  X(PLACE)        /* n: size, offset */ \
  X(FREE)         /* n: buffer */ \
  X(BITSORT)      /* at: dst, scores, indices; n: repeat */ \
  X(MRGSORT4) X(RP_MERGE) X(MERGE) /* at: dst, queues; n: 4 lengths, valid_bit, repeat, suspend */ \
  X(COUNTS) \
  X(RP_CONCAT) X(RP_EXTRACT) X(RP_SORT16) /* at: dst, src; n: repeat, field */ \
  X(CONCAT)       /* at: tmp, src; n: repeat */ \
  X(SORT)         /* at: dst, concat, indices, tmp; n: repeat, full */ \
  X(EXTRACT)      /* at: scores, indices, sorted; n: repeat */ \
  X(SORT_VALUES)  /* at: dst, src, dst indices, src indices, tmp; n: count, flags, index type, \
                     GetSize() of src or 0 */ \
  X(TOPK)         /* at: dst, dst indices, src, src indices, finish, tmp; \
                     n: k, flags, rows, inner, n */ \
  X(GOLDEN)       /* at: dst, dst indices, scores, indices; n: count, k */ \
  X(COPY) X(COPY_ALIGN) X(DATA_COPY) /* at: dst, src; n: direction, size or count */ \
  X(COPY_BURSTS)  /* at: dst, src; n: direction, n_burst, len_burst, a, b */ \
  X(COPY_PAD)     /* at: dst, src; n: direction, pieces, size, src gap, dst gap, left, right, \
                     isPad, value */ \
  X(SET_PADDING)  /* n: value */ \
  X(BARRIER)      /* n: pipe */ \
  X(NOTIFY) X(WAIT) /* n: from, to, id */ \
  X(BROADCAST)    /* n: from, id */ \
  X(LOCK) X(UNLOCK) /* n: pipe, id, mode */ \
  X(DECLARE)      /* at: two operands; n: pipe, then for each flags, space, size, count, stride */ \
  X(GET) X(SET)   /* at: element; n: space, value */ \
  X(FILL)         /* at: dst; n: count, value */ \
  X(FILL_LANES)   /* at: dst; n: repeat, value, bitwise, 2 masks, block stride, repeat stride */ \
  X(MULS) X(ADDS) /* at: dst, src; n: count, scalar */ \
  X(ARANGE)       /* at: dst; n: count, first, step */ \
  X(CAST)         /* at: dst, src; n: count, source type, rounding */ \
  X(GATHER)       /* at: dst, src, offsets; n: count, base */ \
  X(GATHER_MASK)  /* at: dst, src; n: repeat, pattern, reduce, mask, block and repeat stride */ \
  X(POOL_OPEN) X(POOL_RESET) X(POOL_CLOSE) \
  X(POOL_BUFFER)  /* n: size, position */ \
  X(POOL_QUEUE)   /* n: size, position, count, depth. Queues are numbered from 0 */ \
  X(POOL_GET)     /* n: buffer, size */ \
  X(FETCH_EVENT)  /* n: from, to */ \
  X(QUEUE_ALLOC) X(QUEUE_PUSH) X(QUEUE_POP) X(QUEUE_FREE) /* n: queue, buffer */ \
  X(TILE_GROUP)   /* t: type; n: flags, depth, addresses, address step, mutex lists, list size, \
                     first id, id step, subscript */ \
  X(TILE_LOAD) X(TILE_STORE) /* t: tile; at: tensor; n: rows, columns, row, column */ \
  X(TILE_MOVE)    /* t: dst, src */ \
  X(TILE_MATMUL)  /* t: acc, left, right */ \
  X(TILE_SORT32)  /* t: dst, src, indices, tmp; n: whether there is a tmp */ \
  X(TILE_MRGSORT) /* t: dst, src; n: block_len */ \
  X(TILE_MRGSORT2) /* t: dst, tmp, sources; n: sources, exhausted */
/* clang-format on */

#define STEP_ENUMERATOR(name) OP_##name,
typedef enum { STEP_OPS(STEP_ENUMERATOR) OP_COUNT } step_op;

/* What PUT stores. */
typedef enum {
  DISTINCT, /* finite scores, with hardly a tie */
  FEW,      /* long ties */
  AWKWARD,  /* zeros, denormals, infinities, NaNs and the fill pattern */
  ANY_BITS,
  CONSTANT, /* the seed itself */
  MULTIPLES /* of the seed, from 0 up */
} flavour;

/* A valid size of 0 stands for -1, so that it can be left out. */
typedef struct {
  int64_t type, address, rows, columns, valid_rows, valid_columns, space, mutexes, layout;
} step_tile;

enum { STEP_OPERANDS = 6, STEP_NUMBERS = 11 };

typedef struct {
  step_op op;
  ascref_type type;
  int64_t at[STEP_OPERANDS];
  int64_t n[STEP_NUMBERS];
  ascref_dialect dialect;
  bool sync;
  step_tile t[STEP_OPERANDS];
} step;

typedef uint64_t rule_set;
#define RULE(name) ((rule_set)1 << ASCREF_RULE_##name)

typedef struct {
  rule_set rules;
  bool refused;
  int64_t out[4]; /* whatever the call returns */
} outcome;

#endif
