/* Legal calls: every instruction set and the oracle give the same memory, counts and
 * footprints. */
#include "program.h"

/* Leaves counts in the status register, so that it shows whether a later call clears them. */
static void suspend_a_merge(rig* r) {
  rig_run(r, &(step){OP_PUT, ASCREF_F32, .put = {.count = 32, .flavour = CONSTANT}});
  rig_run(r, &(step){OP_MERGE, ASCREF_F32, ASCREF_DIALECT_ASCENDC, .sync = true,
                     .merge = {.dst = 256,
                               .queues = {0, 64},
                               .lengths = {1, 1},
                               .valid_bit = 3,
                               .repeat = 1,
                               .suspend = 1}});
}

/* Another pipe writes just inside and just outside a piece of an operand of the last call. Which of
 * those race shows where the library thinks that the piece ends. */
static void probe_footprint(decoder* d) {
  const model* m = d->rig->oracle;
  if (m->use_count == 0) return;
  const use* u = &m->uses[pick(d, m->use_count)];
  if (u->piece_count == 0) return;
  const size_t index = one_in(d, 2) ? u->piece_count - 1 : (size_t)pick(d, u->piece_count);
  const piece bytes = m->pieces[u->first_piece + index];
  const bool is_global = within(bytes.begin, GM(0), GM(GM_BYTES));
  if (!is_global && bytes.begin >= m->ub_bytes) return;
  const int64_t edges[] = {bytes.begin - 1, bytes.begin, bytes.end - 1, up_to(bytes.end, 8)};
  for (int i = 0; i < 4; ++i) {
    const step_access access = {.at = edges[i] / 8 * 8,
                                .flags = ASCREF_ACCESS_WRITE,
                                .space = is_global ? ASCREF_GM : ASCREF_UB,
                                .size = edges[i] % 8 + 1};
    if (edges[i] < (is_global ? GM(0) : 0)) continue;
    const step_access none = {.flags = ASCREF_ACCESS_READ};
    rig_run(d->rig, &(step){OP_DECLARE, .declare = {ASCREF_PIPE_M, {access, none}}});
  }
}

void fuzz_results(const uint8_t* data, size_t size) {
  decoder d = program_for(data, size);
  const ascref_chip chip = (ascref_chip)PICK_FROM(&d, 0, 0, 1, 2, 3);
  pick_rig(&d, (setup){.chip = chip, .small_ub = !one_in(&d, 4), .every_isa = true});
  const step_op op = pick_op(&d, one_in(&d, 3) ? family_sort : ANY_FAMILY, WORKS);
  suspend_a_merge(d.rig);
  for (int i = 0; i < 3 && one_in(&d, 3); ++i)
    run_decoded(&d, pick_op(&d, family_of(op), SETS_MODE));
  if (!run_decoded(&d, op).refused) probe_footprint(&d);
  rig_run(d.rig, &(step){OP_COUNTS, .dialect = ASCREF_DIALECT_ASCENDC});
}
