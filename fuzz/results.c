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

/* Another pipe touches the bytes from the nearest multiple of 8 to this one. */
static void probe(rig* r, address_t last, int64_t flags) {
  const bool is_global = within(last, GM(0), GM(GM_BYTES));
  if (!is_global && !within(last, 0, r->oracle->ub_bytes)) return;
  const step_access access = {.at = last / 8 * 8,
                              .flags = flags,
                              .space = is_global ? ASCREF_GM : ASCREF_UB,
                              .size = last % 8 + 1};
  const step_access none = {.flags = ASCREF_ACCESS_READ};
  rig_run(r, &(step){OP_DECLARE, .declare = {ASCREF_PIPE_M, {access, none}}});
}

/* Which probes race with the last call shows which operands the library takes for outputs, and
 * where it thinks that a piece of one of them ends. */
static void probe_footprint(decoder* d) {
  const model* m = d->rig->oracle;
  piece pieces[MAX_USES];
  int count = 0;
  for (const use* u = m->uses; u != m->uses + m->use_count; ++u) {
    if (u->piece_count == 0) continue;
    const size_t index = one_in(d, 2) ? u->piece_count - 1 : (size_t)pick(d, u->piece_count);
    pieces[count++] = m->pieces[u->first_piece + index];
  }
  if (count == 0) return;
  for (int i = 0; i < count; ++i) probe(d->rig, pieces[i].begin, ASCREF_ACCESS_READ);
  const piece bytes = pieces[pick(d, count)];
  const int64_t edges[] = {bytes.begin - 1, bytes.begin, bytes.end - 1, up_to(bytes.end, 8)};
  for (int i = 0; i < 4; ++i) probe(d->rig, edges[i], ASCREF_ACCESS_WRITE);
}

void fuzz_results(const uint8_t* data, size_t size) {
  decoder d = program_for(data, size);
  const ascref_chip chip = (ascref_chip)PICK_FROM(&d, 0, 0, 1, 2, 3);
  pick_rig(&d, (setup){.chip = chip, .small_ub = !one_in(&d, 4), .every_isa = true});
  const step_op op = pick_op(&d, one_in(&d, 3) ? family_sort : ANY_FAMILY, WORKS);
  if (d.rig->how.small_ub && size != 0 && data[size - 1] % 2 != 0) /* so that a stray fill shows */
    rig_run(d.rig,
            &(step){OP_PUT, ASCREF_U64, .put = {.count = SMALL_UB / 8, .flavour = CONSTANT}});
  suspend_a_merge(d.rig);
  for (int i = 0; i < 3 && one_in(&d, 3); ++i)
    run_decoded(&d, pick_op(&d, family_of(op), SETS_MODE));
  if (!run_decoded(&d, op).refused) probe_footprint(&d);
  rig_run(d.rig, &(step){OP_COUNTS, .dialect = ASCREF_DIALECT_ASCENDC});
}
