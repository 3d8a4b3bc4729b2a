/* Takes each synchronisation call out of the example kernels in turn. Their calls go to a rig, so
 * the library must report just what the brute-force model does. */
#include "rig.h"
#include "suite.h"

static rig* kernel_rig;
static int sync_calls, removed_call;
static rule_set reported;

static outcome on_rig(step s) {
  const outcome result = rig_run(kernel_rig, &s);
  reported |= result.rules;
  return result;
}

static int64_t address(ascref_operand operand) {
  const subject* on = kernel_rig->subjects;
  const uintptr_t in_gm = (uintptr_t)operand.address - (uintptr_t)on->gm;
  if (operand.address == NULL) return NIL;
  return in_gm < GM_BYTES ? GM((int64_t)in_gm) : (const uint8_t*)operand.address - on->ub;
}

static int synchronise(step s) { return sync_calls++ != removed_call && on_rig(s).refused; }

static int merge_on_rig(const ascref_merge* m) {
  step s = {OP_MRGSORT4, m->type,
            .merge = {.dst = address(m->dst),
                      .valid_bit = m->valid_bit,
                      .repeat = m->repeat,
                      .suspend = (int64_t)m->suspend}};
  for (int k = 0; k < 4; ++k) {
    s.merge.queues[k] = address(m->queues[k]);
    s.merge.lengths[k] = m->lengths[k];
  }
  return on_rig(s).refused;
}

static int read_counts(uint16_t counts[4]) {
  const outcome result = on_rig((step){OP_COUNTS});
  for (int k = 0; k < 4; ++k) counts[k] = (uint16_t)result.out[k];
  return result.refused;
}

/* clang-format off */
#define INSTEAD(core, call, replacement) ((void)(core), (void)(call), replacement)
#define ascref_pipe_barrier(core, call, on) INSTEAD(core, call, synchronise((step){OP_BARRIER, .barrier = {on}}))
#define ascref_pipe_notify(core, call, ...) INSTEAD(core, call, synchronise((step){OP_NOTIFY, .flag = {__VA_ARGS__}}))
#define ascref_pipe_wait(core, call, ...) INSTEAD(core, call, synchronise((step){OP_WAIT, .flag = {__VA_ARGS__}}))
#define ascref_kernel_end(core, call) INSTEAD(core, call, on_rig((step){OP_KERNEL_END}))
#define ascref_pairs_mrgsort4(core, call, given) INSTEAD(core, call, merge_on_rig(given))
#define ascref_merge_read_counts(core, call, counts) INSTEAD(core, call, read_counts(counts))
#define ascref_pairs_bitsort(core, call, type, to, keys, tags, times) \
  INSTEAD(core, call, on_rig((step){OP_BITSORT, type, .bitsort = {.dst = address(to), .scores = address(keys), .indices = address(tags), .repeat = times}}))
#define ascref_copy_bytes(core, call, way, to, from, bytes) \
  INSTEAD(core, call, on_rig((step){OP_COPY, .copy = {.dst = address(to), .src = address(from), .direction = way, .size = bytes}}))
#define ascref_copy_align(core, call, way, type, to, from, bytes) \
  INSTEAD(core, call, on_rig((step){OP_COPY_ALIGN, type, .copy = {.dst = address(to), .src = address(from), .direction = way, .size = bytes}}))
/* clang-format on */

#include "../examples/stream_sort.c" /* NOLINT(bugprone-suspicious-include) */
#include "../examples/topk.c"        /* NOLINT(bugprone-suspicious-include) */

static void run_topk(uint8_t* gm) {
  topk_kernel((record*)(gm + 16384), (float*)gm, (uint32_t*)(gm + 12288), 5, 512, 4);
}

static void run_stream_sort(uint8_t* gm) {
  stream_sort_kernel((record*)(gm + 16384), (record*)(gm + 24576), (float*)gm,
                     (uint32_t*)(gm + 12288), 384, 128);
}

static void run_without(int call, ascref_chip chip, void (*kernel)(uint8_t*)) {
  kernel_rig = rig_for((setup){.chip = chip});
  /* Lowered, so that the data still flows and the kernel's loops still end. */
  const ascref_rule lowered[] = {ASCREF_RULE_MISSING_SYNC, ASCREF_RULE_WAIT_WITHOUT_NOTIFY,
                                 ASCREF_RULE_DOUBLE_NOTIFY};
  for (int i = 0; i < 3; ++i)
    on_rig((step){OP_SEVERITY, .severity = {.rule = lowered[i], .level = ASCREF_SEVERITY_WARNING}});
  on_rig((step){OP_PUT, ASCREF_F32,
                .put = {.dst = GM(0), .count = 2560, .flavour = DISTINCT, .seed = 1}});
  sync_calls = 0;
  removed_call = call;
  reported = 0;
  ascref_core* previous = ascref_current_swap(kernel_rig->subjects->core);
  kernel(kernel_rig->subjects->gm);
  ascref_current_swap(previous);
  on_rig((step){OP_KERNEL_END});
}

static void remove_each(void (*kernel)(uint8_t*)) {
  for (ascref_chip chip = ASCREF_CHIP_950; chip <= ASCREF_CHIP_A2; ++chip) {
    run_without(-1, chip, kernel);
    assert_int_equal(reported, 0);
    const int count = sync_calls;
    int races = 0;
    for (int call = 0; call < count; ++call) {
      run_without(call, chip, kernel);
      races += (reported & (RULE(MISSING_SYNC) | RULE(MISSING_VECTOR_BARRIER))) != 0;
    }
    print_message("# %d of %d removals are races\n", races, count);
    assert_true(races > count / 4);
  }
}

TEST(topk_needs_its_synchronisation) { remove_each(run_topk); }
TEST(the_streaming_sort_needs_its_synchronisation) { remove_each(run_stream_sort); }
