/* The vendor's names that the library exports do just what the oracle says of the C API. */
#include "drive.h"
#include "program.h"

static void* pointer(const subject* on, address_t address) { return (void*)AT(address).address; }

static bool is_within(int64_t value, int64_t most) { return value >= 0 && value <= most; }

/* Each returns whether an export can spell the step. */

static bool bitsort(const subject* on, const step* s) {
  const bitsort_args* a = &s->bitsort;
  if (a->repeat != (int32_t)a->repeat) return false;
  void* dst = pointer(on, a->dst);
  const void* scores = pointer(on, a->scores);
  const void* indices = pointer(on, a->indices);
  if (s->type == ASCREF_F32) {
    (s->sync ? asc_bitsort_sync_f32 : asc_bitsort_f32)(dst, scores, indices, a->repeat);
  } else {
    (s->sync ? asc_bitsort_sync_f16 : asc_bitsort_f16)(dst, scores, indices, a->repeat);
  }
  return true;
}

static bool mrgsort4(const subject* on, const step* s) {
  const merge_args* a = &s->merge;
  const number_t* n = a->lengths;
  float* floats[4];
  uint16_t* halves[4];
  for (int k = 0; k < 4; ++k) {
    if (!is_within(n[k], UINT16_MAX)) return false;
    floats[k] = pointer(on, a->queues[k]);
    halves[k] = pointer(on, a->queues[k]);
  }
  if (!is_within(a->repeat, UINT8_MAX) || !is_within(a->valid_bit, UINT8_MAX)) return false;
  if (s->type == ASCREF_F32) {
    (s->sync ? asc_mrgsort4_sync_f32 : asc_mrgsort4_f32)(
        pointer(on, a->dst), floats, a->repeat, n[0], n[1], n[2], n[3], a->suspend, a->valid_bit);
  } else {
    (s->sync ? asc_mrgsort4_sync_f16 : asc_mrgsort4_f16)(
        pointer(on, a->dst), halves, a->repeat, n[0], n[1], n[2], n[3], a->suspend, a->valid_bit);
  }
  return true;
}

static bool spell(const subject* on, const step* s, int64_t out[4]) {
  if (s->dialect != ASCREF_DIALECT_C) return false;
  if (s->op == OP_COUNTS && !s->sync) {
    uint16_t counts[4] = {0};
    asc_get_vms4_sr(counts);
    for (int k = 0; k < 4; ++k) out[k] = counts[k];
    return true;
  }
  if (s->type != ASCREF_F32 && s->type != ASCREF_F16) return false;
  return s->op == OP_BITSORT ? bitsort(on, s) : s->op == OP_MRGSORT4 && mrgsort4(on, s);
}

/* An export returns no status, so an error stands for it. */
static void note_refusal(const ascref_diagnostic* diagnostic, void* status) {
  if (diagnostic->severity == ASCREF_SEVERITY_ERROR) *(ascref_status*)status = ASCREF_REFUSED;
}

static ascref_status drive_exports(subject* on, const step* s, int64_t out[4]) {
  ascref_status status = ASCREF_OK;
  ascref_core* before = ascref_current_swap(on->core);
  ascref_core_set_handler(on->core, note_refusal, &status);
  const bool is_spelled = spell(on, s, out);
  ascref_core_set_handler(on->core, NULL, NULL);
  ascref_current_swap(before);
  return is_spelled ? status : drive(on, s, out);
}

void fuzz_exports(const uint8_t* data, size_t size) {
  decoder d = decoder_for(data, size);
  const ascref_chip chip = one_in(&d, 2) ? ASCREF_CHIP_950 : ASCREF_CHIP_A2;
  pick_rig(&d, (setup){.chip = chip, .small_ub = true});
  rig_driver = drive_exports;
  step s = {one_in(&d, 2) ? OP_BITSORT : OP_MRGSORT4, .sync = one_in(&d, 2)};
  s.dialect = ASCREF_DIALECT_C;
  decode_sort(&d, &s);
  if (one_in(&d, 4)) bend(&d, &s);
  rig_run(d.rig, &s);
  /* This races with the call, unless that ended in a barrier. */
  const step_access all = {.flags = ASCREF_ACCESS_WRITE, .space = ASCREF_UB, .size = SMALL_UB};
  rig_run(d.rig, &(step){OP_DECLARE, .declare = {.pipe = ASCREF_PIPE_M, .accesses = {all, all}}});
  rig_run(d.rig, &(step){OP_COUNTS, .dialect = ASCREF_DIALECT_C});
  rig_driver = drive;
}
