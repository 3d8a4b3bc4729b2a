/* The four-way merge and its counts. */
#include "parts.h"

static void read_counts(model* m) {
  need(m->suspended, COUNTS_UNAVAILABLE);
  m->use_count = 0;
  touch_status(m, false);
  if (!commit(m, S)) return;
  if (m->dialect == ASCREF_DIALECT_ASCENDC) order_pipes(m, V, S);
  memcpy(m->result.out, m->counts, sizeof m->counts);
}

static bool may_repeat(const step* s, int64_t stride) {
  bool adjacent = true;
  for (int k = 1; k < 4; ++k) {
    const bool both_null = s->at[1] == NIL && s->at[1 + k] == NIL && s->n[0] == 0;
    adjacent &= s->n[k] == s->n[0] &&
                (both_null || (s->at[1] != NIL && s->at[1 + k] == s->at[1] + k * s->n[0] * stride));
  }
  return s->n[4] == 15 && s->n[6] == 0 && adjacent;
}

static void check_source_alignment(model* m, int64_t address) {
  need(m->dialect != ASCREF_DIALECT_C || address % 32 == 0 || address % 8 != 0, MERGE_SOURCE_ALIGN);
}

/* Whether any scores at all would fit: at most, each other queue keeps one record. */
static bool always_fits(const step* s, int enabled, const use* dst, int64_t written,
                        int64_t stride) {
  int64_t most = 1;
  int64_t room = dst->room;
  for (int k = 0; k < enabled; ++k) {
    most += s->n[k] - 1;
    if (s->at[1 + k] >= s->at[0]) room = smaller(room, s->at[1 + k] - s->at[0]);
  }
  return written * stride > room || most * stride <= room;
}

static void merge(model* m, const step* s, int64_t repeats) {
  const layout l = layout_on(m, s->type);
  const bool suspend = s->n[6] != 0;
  const int enabled = s->n[4] == 3 ? 2 : s->n[4] == 7 ? 3 : s->n[4] == 15 ? 4 : 0;
  bool sized = need(enabled != 0, VALID_BIT);
  bool filled = true;
  for (int k = 0; k < enabled; ++k) {
    sized &= need(within(s->n[k], 0, 4095), QUEUE_LENGTH);
    filled &= need(s->n[k] != 0, QUEUE_EMPTY);
  }
  const bool shaped =
      repeats == 1 || (repeats > 1 && sized && need(may_repeat(s, l.stride), REPEAT_SHAPE));
  bool merges = sized && shaped && filled;
  if (!merges) repeats = 1;

  uint8_t* queues[4] = {NULL};
  int64_t lengths[4] = {0};
  for (int k = 0; k < enabled; ++k) {
    if (s->n[k] == 0) continue;
    lengths[k] = within(s->n[k], 0, 4095) ? s->n[k] : 0;
    if (repeats > 1 && k > 0) {
      queues[k] = queues[0] != NULL ? queues[0] + k * lengths[0] * l.stride : NULL;
    } else {
      const use* source = operand(m, s->at[1 + k], false, ASCREF_UB, l.stride);
      cover(m, 0, lengths[k] * l.stride * (repeats > 1 ? 4 * repeats : 1), 1, 0);
      queues[k] = data(m, source);
    }
    merges &= queues[k] != NULL;
    if (queues[k] == NULL) continue;
    check_source_alignment(m, s->at[1 + k]);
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
  const use* dst = operand(m, s->at[0], true, ASCREF_UB, l.stride == 8 ? 32 : l.stride);
  cover(m, 0, written * l.stride, 1, 0);
  if (merges && suspend && dst->safe)
    need(always_fits(s, enabled, dst, written, l.stride), SUSPEND_ROOM);
  if (l.stride == 8) check_ties(m, s->type, result, written, step_records);
  touch_status(m, true);
  if (commit(m, V)) {
    memcpy(data(m, dst), result, written * l.stride);
    set_status(m, merges ? lengths : (int64_t[4]){0}, suspend);
  }
  free(result);
}

void run_merge(model* m, const step* s) {
  if (s->op == OP_COUNTS) {
    read_counts(m);
    return;
  }
  if (s->op != OP_MERGE &&
      !need((m->chip == ASCREF_CHIP_310P) == (s->op == OP_RP_MERGE), UNSUPPORTED_ON_CHIP))
    return;
  if (!check_score_type(m, s->type)) return;
  const int64_t repeats = check_repeat(m, s->n[5], s->op == OP_MRGSORT4 ? 0 : 1);
  if (s->n[5] != 0 || s->op != OP_MRGSORT4) merge(m, s, repeats);
  if (s->op == OP_MERGE && s->n[6] != 0 && !refused(m)) read_counts(m);
}
