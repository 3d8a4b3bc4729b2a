/* The four-way merge and its counts. */
#include "parts.h"

static void read_counts(model* m) {
  need(m->sort.suspended, COUNTS_UNAVAILABLE);
  m->use_count = 0;
  touch_status(m, false);
  if (!commit(m, S)) return;
  if (m->dialect == ASCREF_DIALECT_ASCENDC) order_pipes(m, V, S);
  memcpy(m->result.out, m->sort.counts, sizeof m->sort.counts);
}

static bool may_repeat(const merge_args* a, int64_t stride) {
  bool adjacent = true;
  for (int k = 1; k < 4; ++k) {
    const bool both_null = a->queues[0] == NIL && a->queues[k] == NIL && a->lengths[0] == 0;
    adjacent &= a->lengths[k] == a->lengths[0] &&
                (both_null || (a->queues[0] != NIL &&
                               a->queues[k] == a->queues[0] + k * a->lengths[0] * stride));
  }
  return a->valid_bit == 15 && a->suspend == 0 && adjacent;
}

static void check_source_alignment(model* m, int64_t address) {
  need(m->dialect != ASCREF_DIALECT_C || address % 32 == 0 || address % 8 != 0, MERGE_SOURCE_ALIGN);
}

/* Whether any scores at all would fit: at most, each other queue keeps one record. */
static bool always_fits(const merge_args* a, int enabled, const use* dst, int64_t written,
                        int64_t stride) {
  int64_t most = 1;
  int64_t room = dst->room;
  for (int k = 0; k < enabled; ++k) {
    most += a->lengths[k] - 1;
    if (a->queues[k] >= a->dst) room = smaller(room, a->queues[k] - a->dst);
  }
  return written * stride > room || most * stride <= room;
}

static void merge(model* m, const step* s, int64_t repeats) {
  const merge_args* a = &s->merge;
  const layout l = layout_on(m, s->type);
  const bool suspend = a->suspend != 0;
  const int enabled = a->valid_bit == 3 ? 2 : a->valid_bit == 7 ? 3 : a->valid_bit == 15 ? 4 : 0;
  bool sized = need(enabled != 0, VALID_BIT);
  bool filled = true;
  for (int k = 0; k < enabled; ++k) {
    sized &= need(within(a->lengths[k], 0, 4095), QUEUE_LENGTH);
    filled &= need(a->lengths[k] != 0, QUEUE_EMPTY);
  }
  const bool shaped =
      repeats == 1 || (repeats > 1 && sized && need(may_repeat(a, l.stride), REPEAT_SHAPE));
  bool merges = sized && shaped && filled;
  if (!merges) repeats = 1;

  uint8_t* queues[4] = {NULL};
  int64_t lengths[4] = {0};
  for (int k = 0; k < enabled; ++k) {
    if (a->lengths[k] == 0) continue;
    lengths[k] = within(a->lengths[k], 0, 4095) ? a->lengths[k] : 0;
    if (repeats > 1 && k > 0) {
      queues[k] = queues[0] != NULL ? queues[0] + k * lengths[0] * l.stride : NULL;
    } else {
      const use* source = operand(m, a->queues[k], false, ASCREF_UB, l.stride);
      cover(m, 0, lengths[k] * l.stride * (repeats > 1 ? 4 * repeats : 1), 1, 0);
      queues[k] = data(m, source);
    }
    merges &= queues[k] != NULL;
    if (queues[k] == NULL) continue;
    check_source_alignment(m, a->queues[k]);
    for (int64_t r = 0; r < repeats; ++r)
      check_queue(m, l, queues[k] + 4 * r * lengths[0] * l.stride, lengths[k]);
  }

  const int64_t step_records = lengths[0] + lengths[1] + lengths[2] + lengths[3];
  uint8_t* result = malloc(merges ? repeats * step_records * l.stride : 1);
  int64_t written = 0;
  for (int64_t r = 0; merges && r < repeats; ++r) {
    written += merge_queues(l, result + written * l.stride, queues, lengths, suspend);
    for (int k = 0; k < 4 && repeats > 1; ++k) queues[k] += step_records * l.stride;
  }
  const use* dst = operand(m, a->dst, true, ASCREF_UB, l.stride == 8 ? 32 : l.stride);
  cover(m, 0, written * l.stride, 1, 0);
  if (merges && suspend && dst->safe)
    need(always_fits(a, enabled, dst, written, l.stride), SUSPEND_ROOM);
  if (l.stride == 8) check_ties(m, s->type, result, written, step_records);
  for (int k = 0; l.stride == 8 && merges && suspend && k < enabled; ++k)
    check_cut(m, s->type, result, written, queues[k] + 8 * lengths[k], a->lengths[k] - lengths[k]);
  touch_status(m, true);
  if (commit(m, V)) {
    memcpy(data(m, dst), result, written * l.stride);
    set_status(m, merges ? lengths : (int64_t[4]){0}, suspend);
  }
  free(result);
}

void run_merge(model* m, const step* s) {
  const merge_args* a = &s->merge;
  if (s->op == OP_COUNTS) {
    read_counts(m);
    return;
  }
  const int64_t repeats = check_repeat(m, a->repeat, s->op == OP_MRGSORT4 ? 0 : 1);
  if (a->repeat != 0 || s->op != OP_MRGSORT4) merge(m, s, repeats);
  if (s->op != OP_MERGE || a->suspend == 0 || refused(m)) return;
  order_pipes(m, V, S);
  read_counts(m);
}
