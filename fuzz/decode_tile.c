/* Legal tile operations. */
#include "decoder.h"
#include "lanes.h"
#include "tile.h"

/* A tile with this valid shape, and perhaps more room. */
static step_tile* tile(decoder* d, step_tile* t, int64_t type, int64_t rows, int64_t columns,
                       ascref_space space) {
  *t = (step_tile){type,  0, rows, up_to(columns, rows > 1 || one_in(d, 2) ? 32 : 1), 0, columns,
                   space, 0, 0};
  t->mutexes = d->crowded ? pick(d, 4) : 1 << d->placed_count;
  place(d, &t->address, t->rows * t->columns * size_of(type), space);
  return t;
}

static void sort32(decoder* d, step* s) {
  tile_sort32_args* a = &s->tile_sort32;
  s->type = pick_score_type(d);
  const int64_t rows = d->crowded ? 1 : 1 + pick(d, 3);
  const int64_t columns = pick_count(d, 9000, 32 * rows) * (d->crowded || one_in(d, 2) ? 1 : 2);
  tile(d, &a->dst, s->type, rows,
       (one_in(d, 4) ? columns : up_to(columns, 32)) * 8 / size_of(s->type), ASCREF_UB);
  for (int i = 1; i < 3; ++i) {
    const step_tile* t = tile(d, i == 1 ? &a->src : &a->indices, i == 1 ? s->type : ASCREF_U32,
                              i == 2 && one_in(d, 2) ? 1 : rows, columns, ASCREF_UB);
    put(d, t->address, t->type, t->rows * t->columns, 0, 0);
  }
  if (one_in(d, 4)) a->dst.valid_rows = 1;
  if (one_in(d, 4)) a->src.valid_rows = 1;
  tile(d, &a->tmp, s->type, 1, columns * size_of(s->type) > 8160 ? 32 : up_to(columns, 32),
       ASCREF_UB);
  a->has_tmp = columns % 32 != 0 || one_in(d, 2);
}

static void mrgsort(decoder* d, step* s) {
  tile_mrgsort_args* a = &s->tile_mrgsort;
  s->type = pick_score_type(d);
  const int64_t w = 8 / size_of(s->type);
  const int64_t groups = pick_count(d, 255, 64);
  const int64_t length = pick_count(d, 4095, 64 * groups);
  a->block_len = length * w;
  tile(d, &a->dst, s->type, 1, 4 * groups * length * w, ASCREF_UB);
  put(d, tile(d, &a->src, s->type, 1, 4 * groups * length * w, ASCREF_UB)->address, s->type,
      4 * groups * length, 8, length);
}

static void mrgsort2(decoder* d, step* s) {
  tile_mrgsort2_args* a = &s->tile_mrgsort2;
  s->type = pick_score_type(d);
  const int64_t w = 8 / size_of(s->type);
  a->source_count = 2 + pick(d, 3);
  a->exhausted = pick(d, 2);
  int64_t valid = 0;
  int64_t physical = 0;
  for (int k = 0; k < a->source_count; ++k) {
    const int64_t length = pick_count(d, 4095, 25 * a->source_count);
    put(d, tile(d, &a->sources[k], s->type, 1, length * w, ASCREF_UB)->address, s->type, length, 8,
        length);
    valid += length * w;
    physical += a->sources[k].columns;
  }
  tile(d, &a->dst, s->type, 1, one_in(d, 2) ? valid : 1 + pick(d, valid), ASCREF_UB);
  tile(d, &a->tmp, s->type, 1, physical, ASCREF_UB);
}

/* Brings data all the way to a Left or Right tile. */
static void feed(decoder* d, const step_tile* target) {
  step_tile staged = *target;
  staged.space = ASCREF_L1;
  put(d, GM(0), target->type, target->rows * target->columns, 0, 0);
  rig_run(d->rig,
          &(step){OP_TILE_LOAD, (ascref_type)target->type,
                  .tile_copy = {
                      .tile = staged, .tensor = GM(0), .shape = {target->rows, target->columns}}});
  rig_run(d->rig, &(step){OP_TILE_MOVE, .tile_move = {.dst = *target, .src = staged}});
}

static ascref_type pick_cube_type(decoder* d) {
  return (ascref_type)PICK_FROM(d, ASCREF_F32, ASCREF_F16, ASCREF_BF16, ASCREF_I8);
}

static void group(decoder* d, step* s) {
  tile_group_args* a = &s->tile_group;
  s->sync = false; /* the step is several calls */
  s->type = pick_cube_type(d);
  const int64_t rows = 1 + pick(d, 4);
  tile(d, &a->tile, s->type, rows, 512,
       (ascref_space)PICK_FROM(d, ASCREF_UB, ASCREF_L1, ASCREF_L0A, ASCREF_L0B, ASCREF_L0C));
  a->flags = pick(d, 8);
  a->depth = a->address_count = a->list_count = 1 + pick(d, 4);
  if ((a->flags & ASCREF_GROUP_DEPTH) && one_in(d, 2)) a->list_count = 0;
  a->address_step = 512 * pick(d, 4);
  a->list_size = 1 + pick(d, 2);
  a->first_id = PICK_FROM(d, 0, 32 - a->depth * a->list_size);
  a->id_step = 1;
  a->subscript = pick(d, a->depth);
}

static void load_or_store(decoder* d, step* s) {
  tile_copy_args* a = &s->tile_copy;
  s->type = pick_cube_type(d);
  const int64_t rows = 1 + pick(d, 4);
  const int64_t columns = 1 + pick(d, 40);
  const bool cube = one_in(d, 2);
  tile(d, &a->tile, s->type, rows, columns,
       !cube                   ? ASCREF_UB
       : s->op == OP_TILE_LOAD ? ASCREF_L1
                               : ASCREF_L0C);
  a->shape[0] = rows + (a->offsets[0] = pick(d, 3));
  a->shape[1] = columns + (a->offsets[1] = pick(d, 3));
  put(d, place(d, &a->tensor, a->shape[0] * a->shape[1] * size_of(s->type), ASCREF_GM), s->type,
      a->shape[0] * a->shape[1], 0, 0);
}

static void move(decoder* d, step* s) {
  tile_move_args* a = &s->tile_move;
  s->type = pick_cube_type(d);
  const int64_t rows = 1 + pick(d, 4);
  const int64_t columns = 1 + pick(d, 40);
  const bool cube = one_in(d, 2);
  if (cube)
    tile(d, &a->dst, s->type, rows, up_to(columns, 32), (ascref_space)(ASCREF_L0A + pick(d, 2)));
  else
    tile(d, &a->dst, s->type, 1 + pick(d, 4), 1 + pick(d, 40), ASCREF_UB);
  tile(d, &a->src, s->type, rows, up_to(columns, 32), cube ? ASCREF_L1 : ASCREF_UB)->valid_columns =
      columns;
  if (!cube) put(d, a->src.address, s->type, rows * a->src.columns, 0, 0);
}

static void matmul(decoder* d, step* s) {
  tile_matmul_args* a = &s->tile_matmul;
  s->type = pick_cube_type(d);
  const int64_t rows = 1 + pick(d, 4);
  const int64_t columns = 1 + pick(d, 40);
  tile(d, &a->acc, s->type == ASCREF_I8 ? ASCREF_I32 : ASCREF_F32, rows, 5, ASCREF_L0C);
  tile(d, &a->left, s->type, rows, columns, ASCREF_L0A);
  if (s->type != ASCREF_F32 || rows % 2 == 0) a->left.layout = ASCREF_LAYOUT_NZ;
  feed(d, &a->left);
  feed(d, tile(d, &a->right, s->type, columns, 5, ASCREF_L0B));
  /* Only a store shows what is in L0C. */
  rig_run(d->rig, s);
  rig_run(d->rig, &(step){OP_TILE_STORE, (ascref_type)a->acc.type,
                          .tile_copy = {.tile = a->acc, .tensor = GM(8192), .shape = {rows, 5}}});
}

/* A filled UB tile, which may be a slice that starts some rows down. */
static void filled_tile(decoder* d, step_tile* t, int64_t type, int64_t rows, int64_t columns) {
  const int64_t skipped = one_in(d, 4) ? 1 : 0;
  tile(d, t, type, rows + skipped, columns, ASCREF_UB);
  put(d, t->address, type, t->rows * t->columns, 0, 0);
  t->valid_rows = rows;
  t->origin = skipped * t->columns;
}

static int64_t pick_tile_type(decoder* d) { return ASCREF_F32 + pick(d, ASCREF_BOOL); }

static void slice(decoder* d, tile_slice_args* a) {
  const int64_t shape[] = {1 + pick(d, 4), 1 + pick(d, 40)};
  filled_tile(d, &a->tile, pick_tile_type(d), shape[0], shape[1]);
  for (int axis = 0; axis < 2; ++axis) {
    a->first[axis] = pick(d, shape[axis]);
    a->stop[axis] = a->first[axis] + 1 + pick(d, shape[axis]);
  }
}

static void element(decoder* d, step* s) {
  tile_element_args* a = &s->tile_element;
  const int64_t rows = 1 + pick(d, 2);
  s->type = (ascref_type)pick_tile_type(d);
  filled_tile(d, &a->tile, s->type, rows, 1 + pick(d, 8));
  a->offset =
      one_in(d, 2) ? elements_from_origin(&a->tile) - 1 : pick(d, elements_from_origin(&a->tile));
  a->value = pick_bits(d, s->type);
}

/* Draws the opcode, the form and the type of the sources, and returns the type of dst. */
static int64_t pick_operation(decoder* d, step* s) {
  enum { OPCODES = ASCREF_VECTOR_OPCODE_LIMIT, KINDS = ASCREF_U64 + 1 };
  tile_compute_args* a = &s->tile_compute;
  a->form = one_in(d, 2) ? pick(d, 5) : ASCREF_TILE_EACH;
  int64_t found[OPCODES + KINDS * KINDS];
  int count = 0;
  for (int opcode = 0; opcode < OPCODES; ++opcode) {
    if (tile_types(opcode, a->form) != NULL) found[count++] = opcode;
  }
  a->opcode =
      a->form == ASCREF_TILE_EACH && one_in(d, 4) ? ASCREF_VECTOR_CAST : found[pick(d, count)];
  count = 0;
  for (int pair = 0; pair < KINDS * KINDS; ++pair) {
    if (pair % KINDS != 0 &&
        list_has(tile_types(a->opcode, a->form), pair / KINDS, pair % KINDS, 0))
      found[count++] = pair;
  }
  const int64_t pair = found[pick(d, count)];
  s->type = (ascref_type)(pair / KINDS);
  return pair % KINDS;
}

static void compute(decoder* d, step* s) {
  tile_compute_args* a = &s->tile_compute;
  const int64_t dst_type = pick_operation(d, s);
  const bool counts = a->opcode == ASCREF_VECTOR_ARANGE;
  const int64_t rows = d->crowded || counts ? 1 : 1 + pick(d, 5);
  const int64_t columns = pick_count(d, 600, 32 * (rows + 1));
  const bool has_column = a->form == ASCREF_TILE_EXPAND_ROWS;
  filled_tile(d, &a->dst, dst_type, a->form == ASCREF_TILE_REDUCE_COLUMNS ? 1 : rows,
              a->form == ASCREF_TILE_REDUCE_ROWS ? 1 : columns);
  filled_tile(d, &a->src0, s->type, rows, columns);
  filled_tile(d, &a->src1, s->type, a->form == ASCREF_TILE_EXPAND_COLUMNS ? 1 : rows,
              has_column ? 1 : columns);
  if (has_column) {
    a->src1.columns = 1;
    a->src1.origin = 0;
    a->src1.layout = ASCREF_LAYOUT_DN;
  }
  if (a->form < ASCREF_TILE_REDUCE_ROWS && size_of(dst_type) <= size_of(s->type) && one_in(d, 4)) {
    a->dst = a->src0; /* in place */
    a->dst.type = dst_type;
    a->dst.origin *= size_of(s->type) / size_of(dst_type);
    a->dst.rows *= size_of(s->type) / size_of(dst_type);
  }
  const bool may_be_odd = s->type == ASCREF_F32 && dst_type == ASCREF_F16;
  a->rounding = pick(d, ASCREF_ROUND_ODD + may_be_odd);
  a->scalar = a->opcode == ASCREF_VECTOR_GATHER_MASK ? 1 + pick(d, 7) : pick_bits(d, s->type);
  if (counts) {
    a->dst.rows = 1;
    a->dst.origin = 0;
  }
}

static void dump(decoder* d, step* s) {
  tile_dump_args* a = &s->tile_dump;
  s->type = (ascref_type)pick_tile_type(d);
  a->has_window = pick(d, 2);
  a->has_tile = pick(d, 2);
  a->has_tensor = !a->has_tile || one_in(d, 2);
  for (int axis = 0; axis < 2; ++axis) {
    a->shape[axis] = 1 + pick(d, 4);
    a->offsets[axis] = pick(d, a->shape[axis]);
    a->sizes[axis] = 1 + pick(d, a->shape[axis] - (a->has_tile ? 0 : a->offsets[axis]));
  }
  if (!a->has_tensor) {
    filled_tile(d, &a->tile, s->type, a->shape[0], a->shape[1]);
    return;
  }
  const int64_t count =
      a->shape[0] * tile(d, &a->tile, s->type, a->shape[0], a->shape[1], ASCREF_L0C)->columns;
  put(d, place(d, &a->tensor, count * size_of(s->type), ASCREF_GM), s->type, count, 0, 0);
}

void decode_tile(decoder* d, step* s) {
  switch (s->op) {
    case OP_TILE_GROUP: group(d, s); break;
    case OP_TILE_LOAD:
    case OP_TILE_STORE: load_or_store(d, s); break;
    case OP_TILE_MOVE: move(d, s); break;
    case OP_TILE_MATMUL: matmul(d, s); break;
    case OP_TILE_SORT32: sort32(d, s); break;
    case OP_TILE_MRGSORT: mrgsort(d, s); break;
    case OP_TILE_MRGSORT2: mrgsort2(d, s); break;
    case OP_TILE_SLICE: slice(d, &s->tile_slice); break;
    case OP_TILE_GET:
    case OP_TILE_SET: element(d, s); break;
    case OP_TILE_COMPUTE: compute(d, s); break;
    case OP_TILE_DUMP: dump(d, s); break;
    default: abort();
  }
}
