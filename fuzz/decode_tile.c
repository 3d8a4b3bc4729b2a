/* Legal tile operations. */
#include "decoder.h"

/* A tile with this valid shape, and perhaps more room. */
static step_tile* tile(decoder* d, step* s, int i, int64_t type, int64_t rows, int64_t columns,
                       ascref_space space) {
  step_tile* t = &s->t[i];
  *t = (step_tile){type,  0, rows, up_to(columns, rows > 1 || one_in(d, 2) ? 32 : 1), 0, columns,
                   space, 0, 0};
  t->mutexes = d->crowded ? pick(d, 4) : 1 << i;
  t->address = place(d, s, i, t->rows * t->columns * size_of(type), space);
  return t;
}

static void sort32(decoder* d, step* s) {
  const int64_t rows = d->crowded ? 1 : 1 + pick(d, 3);
  const int64_t columns = pick_count(d, 9000, 24 * rows) * (d->crowded || one_in(d, 2) ? 1 : 2);
  tile(d, s, 0, s->type, rows, (one_in(d, 4) ? columns : up_to(columns, 32)) * 8 / size_of(s->type),
       ASCREF_UB);
  for (int i = 1; i < 3; ++i) {
    const step_tile* t = tile(d, s, i, i == 1 ? s->type : ASCREF_U32,
                              i == 2 && one_in(d, 2) ? 1 : rows, columns, ASCREF_UB);
    put(d, t->address, t->type, t->rows * t->columns, 0, 0);
  }
  tile(d, s, 3, s->type, 1, 32, ASCREF_UB);
  s->n[0] = columns % 32 != 0 || one_in(d, 2);
}

static void merge(decoder* d, step* s) {
  const int64_t w = 8 / size_of(s->type);
  if (s->op == OP_TILE_MRGSORT) {
    const int64_t groups = pick_count(d, 255, 64);
    const int64_t length = pick_count(d, 4095, 64 * groups);
    s->n[0] = length * w;
    tile(d, s, 0, s->type, 1, 4 * groups * length * w, ASCREF_UB);
    put(d, tile(d, s, 1, s->type, 1, 4 * groups * length * w, ASCREF_UB)->address, s->type,
        4 * groups * length, 8, length);
    return;
  }
  s->n[0] = 2 + pick(d, 3);
  s->n[1] = pick(d, 2);
  int64_t valid = 0;
  int64_t physical = 0;
  for (int k = 0; k < s->n[0]; ++k) {
    const int64_t length = pick_count(d, 4095, 25 * s->n[0]);
    put(d, tile(d, s, 2 + k, s->type, 1, length * w, ASCREF_UB)->address, s->type, length, 8,
        length);
    valid += length * w;
    physical += s->t[2 + k].columns;
  }
  tile(d, s, 0, s->type, 1, one_in(d, 2) ? valid : 1 + pick(d, valid), ASCREF_UB);
  tile(d, s, 1, s->type, 1, physical, ASCREF_UB);
}

/* Brings data all the way to a Left or Right tile. */
static void feed(decoder* d, const step_tile* target) {
  step_tile staged = *target;
  staged.space = ASCREF_L1;
  put(d, GM(0), target->type, target->rows * target->columns, 0, 0);
  rig_run(d->rig, &(step){OP_TILE_LOAD,
                          (ascref_type)target->type,
                          {GM(0)},
                          {target->rows, target->columns},
                          .t = {staged}});
  rig_run(d->rig, &(step){OP_TILE_MOVE, .t = {*target, staged}});
}

void decode_tile(decoder* d, step* s) {
  int64_t* n = s->n;
  const int64_t rows = 1 + pick(d, 4);
  const int64_t columns = 1 + pick(d, 40);
  s->type = s->op >= OP_TILE_SORT32
                ? pick_score_type(d)
                : (ascref_type)PICK_FROM(d, ASCREF_F32, ASCREF_F16, ASCREF_BF16, ASCREF_I8);
  const bool cube = one_in(d, 2);
  switch (s->op) {
    case OP_TILE_GROUP:
      tile(d, s, 0, s->type, rows, 512,
           (ascref_space)PICK_FROM(d, ASCREF_UB, ASCREF_L1, ASCREF_L0A, ASCREF_L0B, ASCREF_L0C));
      n[0] = pick(d, 8);
      n[1] = n[2] = n[4] = 1 + pick(d, 4);
      if ((n[0] & ASCREF_GROUP_DEPTH) && one_in(d, 2)) n[4] = 0;
      n[3] = 512 * pick(d, 4);
      n[5] = 1 + pick(d, 2);
      n[6] = PICK_FROM(d, 0, 32 - n[1] * n[5]);
      n[7] = 1;
      n[8] = pick(d, n[1]);
      break;
    case OP_TILE_LOAD:
    case OP_TILE_STORE:
      tile(d, s, 0, s->type, rows, columns,
           !cube                   ? ASCREF_UB
           : s->op == OP_TILE_LOAD ? ASCREF_L1
                                   : ASCREF_L0C);
      n[0] = rows + (n[2] = pick(d, 3));
      n[1] = columns + (n[3] = pick(d, 3));
      put(d, place(d, s, 0, n[0] * n[1] * size_of(s->type), ASCREF_GM), s->type, n[0] * n[1], 0, 0);
      break;
    case OP_TILE_MOVE:
      tile(d, s, 0, s->type, rows, up_to(columns, 32),
           cube ? (ascref_space)(ASCREF_L0A + pick(d, 2)) : ASCREF_UB);
      tile(d, s, 1, s->type, rows, up_to(columns, 32), cube ? ASCREF_L1 : ASCREF_UB)
          ->valid_columns = columns;
      break;
    case OP_TILE_MATMUL:
      tile(d, s, 0, s->type == ASCREF_I8 ? ASCREF_I32 : ASCREF_F32, rows, 5, ASCREF_L0C);
      feed(d, tile(d, s, 1, s->type, rows, columns, ASCREF_L0A));
      feed(d, tile(d, s, 2, s->type, columns, 5, ASCREF_L0B));
      /* Only a store shows what is in L0C. */
      rig_run(d->rig, s);
      rig_run(
          d->rig,
          &(step){OP_TILE_STORE, (ascref_type)s->t[0].type, {GM(8192)}, {rows, 5}, .t = {s->t[0]}});
      break;
    case OP_TILE_SORT32: sort32(d, s); break;
    default: merge(d, s);
  }
}
