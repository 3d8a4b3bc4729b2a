/* Which elements dump_data prints, and how. */
#include <stdio.h>

#include "arithmetic.h"
#include "tile.h"

static void print_elements(model* m, int64_t type, const uint8_t* first, int64_t rows,
                           int64_t columns, int64_t pitch) {
  for (int64_t i = 0; i < rows * columns; ++i) {
    const uint64_t bits =
        get_bits(first + i / columns * pitch + i % columns * size_of(type), size_of(type));
    const long double value = type == ASCREF_BOOL ? bits != 0 : lane_value(type, bits);
    char text[64];
    hash_printed(m->result.out, text,
                 snprintf(text, sizeof text, "%.*Lf", is_float(type) ? 6 : 0, value));
  }
}

static bool commit_after_barrier(model* m, int pipe) {
  if (refused(m)) return false;
  order_everything(m);
  return commit(m, pipe);
}

static void dump_tensor(model* m, int64_t type, const tile_dump_args* a) {
  if (!need(a->has_tensor && size_of(type) != 0, BAD_ARGUMENT)) return;
  const int64_t* sizes = a->has_window ? a->sizes : a->shape;
  const int64_t* offsets = a->has_window ? a->offsets : (const int64_t[]){0, 0};
  for (int axis = 1; axis >= 0; --axis) {
    if (!need(within(sizes[axis], 1, INT32_MAX), BAD_ARGUMENT) ||
        !need(a->shape[axis] > 0 && within(offsets[axis], 0, a->shape[axis] - sizes[axis]),
              BUFFER_OVERRUN))
      return;
  }
  const int64_t size = size_of(type);
  const int64_t pitch = smaller(a->shape[1], INT32_MAX) * size;
  const int64_t start =
      smaller(offsets[0], GM_BYTES) * pitch + smaller(offsets[1], GM_BYTES) * size;
  const use* u = operand(m, a->tensor, false, ASCREF_GM, 1);
  cover(m, start, sizes[1] * size, sizes[0], pitch);
  if (commit_after_barrier(m, S))
    print_elements(m, type, data(m, u) + start, sizes[0], sizes[1], pitch);
}

static void dump_window(model* m, int64_t workspace_type, const tile_dump_args* a) {
  const step_tile* t = &a->tile;
  const bool is_acc = t->space == ASCREF_L0C;
  const int64_t limits[] = {is_acc ? t->rows : rows_of(t), is_acc ? t->columns : columns_of(t)};
  int64_t first[2] = {0, 0};
  int64_t shown[] = {limits[0], limits[1]};
  for (int axis = 0; a->has_window && axis < 2; ++axis) {
    first[axis] = smaller(count_of(m, a->offsets[axis], INT32_MAX), limits[axis]);
    shown[axis] = smaller(count_of(m, a->sizes[axis], INT32_MAX), limits[axis] - first[axis]);
  }
  need(!is_acc || workspace_type == t->type, TILE_SHAPE);
  if (refused(m)) return;
  const uint8_t* elements = use_tile(m, t, false, limits[0], limits[1]);
  use* workspace = is_acc ? operand(m, a->tensor, true, ASCREF_GM, 1) : NULL;
  if (is_acc) {
    workspace->short_rule = ASCREF_RULE_TMP_SIZE;
    cover(m, 0, t->rows * pitch_of(t), 1, 0);
  }
  if (!commit_after_barrier(m, is_acc ? ASCREF_PIPE_FIX : S)) return;
  print_elements(m, t->type, elements + first[0] * pitch_of(t) + first[1] * size_of(t->type),
                 shown[0], shown[1], pitch_of(t));
  if (!is_acc) return;
  memcpy(data(m, workspace), elements, t->rows * pitch_of(t));
  order_everything(m);
}

void run_tile_dump(model* m, const step* s) {
  const tile_dump_args* a = &s->tile_dump;
  const step_tile* t = &a->tile;
  if (!a->has_tile) {
    dump_tensor(m, s->type, a);
  } else if (!is_operand(m, t) ||
             !need(t->space == (a->has_tensor ? ASCREF_L0C : ASCREF_UB), TILE_SHAPE)) {
    return;
  } else if (a->has_window || a->has_tensor) {
    dump_window(m, s->type, a);
  } else {
    const use* u = tile_operand(m, t, false);
    cover(m, 0, elements_from_origin(t) * size_of(t->type), 1, 0);
    if (commit_after_barrier(m, S))
      print_elements(m, t->type, data(m, u), 1, elements_from_origin(t), 0);
  }
}
