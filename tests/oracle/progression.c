/* CreateVecIndex and Arange, which add a step to a block or a repeat to get the next. */
#include "elementwise.h"

/* i * step, plus `first` if there is one. Where pipe S does this, it works on half in float. */
static uint64_t term(const model* m, int64_t type, int64_t i, uint64_t step, const int64_t* first) {
  const int64_t wide = type == ASCREF_F16 && !emulates_masks(m) ? ASCREF_F32 : type;
  lane l = lane_of(m, wide, 0, 0);
  l.saturates_casts = l.saturates_integers = false;
  uint64_t x = product(step_on(l, wide, lane_bits(l, i), converted(l, wide, type, step)));
  if (first != NULL) x = sum(step_on(l, wide, x, converted(l, wide, type, *first)));
  return converted(l, type, wide, x);
}

static void write_terms(model* m, const selection* lanes, const walk* dst, int64_t type,
                        int64_t first, uint64_t step, int64_t seeds) {
  uint64_t values[256] = {0};
  for (int64_t j = 0; j < lanes->width; ++j) {
    values[j] = j < seeds
                    ? term(m, type, j, step, &first)
                    : sum(lane_of(m, type, values[j - seeds], term(m, type, seeds, step, NULL)));
  }
  const uint64_t repeat_step = term(m, type, lanes->width, step, NULL);
  for (int64_t r = 0; r < lanes->repeats; ++r) {
    EACH_LANE(lanes, r, j) {
      put_lane(m, dst, r, j, values[j]);
      values[j] = sum(lane_of(m, type, values[j], repeat_step));
    }
  }
}

void run_progression(model* m, ascref_vector_opcode opcode, int64_t type, const vector_args* a) {
  const bool is_arange = opcode == ASCREF_VECTOR_ARANGE;
  const uint64_t step = is_arange ? (uint64_t)a->scalar[1] : lane_bits(lane_of(m, type, 0, 0), 1);
  need(!(lane_value(type, step) < 0), BAD_ARGUMENT);
  const int64_t width = 2048 / bits_in(type);
  selection lanes = select_lanes(m, a, width, false);
  walk dst = walk_of(m, a, &a->dst, width, bits_in(type), 65535, 255);
  if (refused(m))
    lanes.repeats = 0;
  else if (lanes.repeats == 0)
    return;

  /* With masks in hardware, pipe S stores the first terms, and pipe V goes on by whole blocks. */
  const bool starts_on_s = !emulates_masks(m);
  const int64_t seeds = starts_on_s && a->form != ASCREF_LANES_BITS ? width / 8 : width;
  const int64_t count = lanes.total != INT64_MAX ? lanes.total : lanes.span;
  const bool goes_on = lanes.repeats > 1 || (lanes.repeats == 1 && count > seeds);
  if (is_arange && starts_on_s && goes_on && count % seeds != 0)
    lanes = first_elements(width, up_to(count, seeds));
  if (starts_on_s) {
    if (is_arange && !goes_on && !refused(m)) order_pipes(m, V, S);
    if (is_arange && !goes_on) {
      dst.use = operand(m, a->dst.at, true, ASCREF_UB, size_of(type));
      cover(m, 0, lanes.repeats * count * size_of(type), 1, 0);
      need(!dst.use->safe || a->dst.at % 32 == 0, TOLERATED_LIMIT);
    } else {
      cover_lanes(m, &lanes, &dst, a->dst.at, true);
    }
    if (!commit(m, S)) return;
    order_pipes(m, S, V);
  }
  if (!starts_on_s || goes_on) {
    m->use_count = 0;
    cover_lanes(m, &lanes, &dst, a->dst.at, true);
    if (!commit(m, V)) return;
    if (starts_on_s && a->form == ASCREF_LANES_COUNT)
      set_first_lanes(m, (lanes.total - 1) % (lanes.repeats > 1 ? width : seeds) + 1);
    else
      leave_mask(m, a);
  }
  write_terms(m, &lanes, &dst, type, a->scalar[0], step, seeds);
}
