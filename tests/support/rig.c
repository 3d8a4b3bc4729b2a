#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const chip_names[] = {"950", "a2", "310p", "kirin"};
static rule_set seen;
/* To libFuzzer each rule is an edge, so that a minimised corpus still breaks them all. */
__attribute__((section("__libfuzzer_extra_counters"), used)) static uint8_t rule_edges[RULE_LIMIT];

ascref_status (*rig_driver)(subject* on, const step* s, int64_t out[4]) = drive;

/* What has become of each operation so far: the rules it broke, and where and on what it ran. */
static struct { uint64_t rules, chips, types; } met[OP_LIMIT];
static int novelties;

rule_set rig_rules_seen(void) { return seen; }

rule_set rules_missing_from(rule_set rules) {
  rule_set all = 0;
  for (ascref_rule rule = 1; ascref_rule_describe(rule) != NULL; ++rule) all |= (rule_set)1 << rule;
  return all & ~rules & ~RULES_BEYOND_THE_RIG;
}

bool rig_has_run(step_op op) { return met[op].chips != 0; }
int rig_novelties(void) { return novelties; }

static void add_bits(uint64_t* set, uint64_t bits) {
  novelties += (bits & ~*set) != 0;
  *set |= bits;
}

static void note(const rig* r, const step* s, outcome result) {
  seen |= result.rules;
  add_bits(&met[s->op].rules, result.rules);
  if (result.refused) return;
  add_bits(&met[s->op].chips, 1U << r->how.chip);
  add_bits(&met[s->op].types, (uint64_t)1 << (s->type & 63));
}

static void differ(const rig* r, const subject* on, const char* what, rule_set expected,
                   rule_set got) {
  fprintf(stderr, "\nOn isa %s, %s. To repeat it in a test:\n\n", on->isa, what);
  fprintf(stderr,
          "rig* r = rig_for((setup){.chip = %d, .small_ub = %d, .every_isa = %d, "
          ".options = \"%s\"});\n",
          r->how.chip, r->how.small_ub, r->how.every_isa, r->how.options);
  for (int i = 0; i < r->step_count && i < MAX_LOGGED_STEPS; ++i) {
    fputs("rig_run(r, &(step)", stderr);
    print_step(&r->log[i]);
    fputs(");\n", stderr);
  }
  fputs("\nThe oracle reports", stderr);
  print_rules(expected);
  fputs("The library reports", stderr);
  print_rules(got);
  for (uint64_t i = 0; i < ascref_diagnostic_count(on->core); ++i)
    fprintf(stderr, "  %s\n", ascref_diagnostic_get(on->core, i)->message);
  abort();
}

/* An instruction set that this build or this CPU lacks goes untested, so that is said, once. */
static bool is_available(const char* isa, bool* said) {
  char option[32];
  char why[256];
  snprintf(option, sizeof option, "isa=%s", isa);
  if (ascref_options_check(option, why, sizeof why) == ASCREF_OK) return true;
  if (!*said) fprintf(stderr, "skipped %s: %s\n", option, why);
  *said = true;
  return false;
}

static rig* create(setup how) {
  static const int64_t ub_sizes[] = {253952, 196608, 262144, 120832};
  static const char* const isas[] = {"avx512", "avx2", "sse4", "neon", "portable"};
  static bool said[MAX_SUBJECTS];
  rig* r = calloc(1, sizeof *r);
  r->how = how;
  r->oracle = model_create(how.chip, how.small_ub ? SMALL_UB : ub_sizes[how.chip], how.options);
  for (int i = 0; i < MAX_SUBJECTS && (how.every_isa || r->subject_count == 0); ++i) {
    if (!is_available(isas[i], &said[i])) continue;
    char options[256];
    snprintf(options, sizeof options, "chip=%s,isa=%s%s,%s", chip_names[how.chip], isas[i],
             how.small_ub ? ",ub_bytes=16384" : "", how.options);
    subject* on = &r->subjects[r->subject_count];
    ascref_core_info info = {.struct_size = sizeof info};
    on->gm = malloc(GM_BYTES);
    if (ascref_core_create(options, &on->core, NULL, 0) || ascref_core_get_info(on->core, &info) ||
        (int64_t)info.ub_bytes != r->oracle->ub_bytes ||
        ascref_range_attach(on->core, NULL, "gm", ASCREF_GM, memset(on->gm, 0, GM_BYTES), GM_BYTES))
      abort();
    on->ub = info.ub;
    on->isa = info.isa;
    ++r->subject_count;
  }
  if (r->subject_count == 0) abort();
  return r;
}

static void forget_ids(subject* on) {
  memset(on->buffer_ids, 0, sizeof on->buffer_ids);
  memset(&on->registers, 0, sizeof on->registers);
  on->queue_count = on->subpool_count = 0;
}

static rig* rigs[4][2][2];

static void destroy(rig* r) {
  for (subject* on = r->subjects; on != r->subjects + r->subject_count; ++on) {
    ascref_core_destroy(on->core);
    free(on->gm);
  }
  model_destroy(r->oracle);
  free(r);
}

void rig_forget_all(void) {
  for (int i = 0; i < 16; ++i) {
    rig** slot = &rigs[i / 4][i / 2 % 2][i % 2];
    while (*slot != NULL) {
      rig* r = *slot;
      *slot = r->next;
      destroy(r);
    }
  }
}

rig* rig_for(setup how) {
  if (how.options == NULL) how.options = "";
  rig** slot = &rigs[how.chip][how.small_ub][how.every_isa];
  while (*slot != NULL && strcmp((*slot)->how.options, how.options) != 0) slot = &(*slot)->next;
  if (*slot == NULL) *slot = create(how);
  rig* r = *slot;
  r->step_count = 0;
  model_reset(r->oracle);
  memset(r->oracle->memory[ASCREF_GM], 0, GM_BYTES);
  for (subject* on = r->subjects; on != r->subjects + r->subject_count; ++on) {
    ascref_core_reset(on->core);
    forget_ids(on);
    memset(on->gm, 0, GM_BYTES);
    for (ascref_rule rule = 1; rule < RULE_LIMIT; ++rule) {
      if (r->oracle->severities[rule] != ASCREF_SEVERITY_DEFAULT)
        ascref_rule_set_severity(on->core, rule, ASCREF_SEVERITY_DEFAULT);
    }
  }
  memset(r->oracle->severities, 0, sizeof r->oracle->severities);
  return r;
}

static void compare(rig* r, subject* on, const step* s, outcome expected) {
  const model* m = r->oracle;
  int64_t out[4] = {0};
  on->last_buffer = 0;
  ascref_diagnostic_clear(on->core);
  const ascref_status status = rig_driver(on, s, out);
  if (on->last_buffer != 0) { /* the oracle numbers buffers in its own way */
    out[2] = expected.out[2];
    on->buffer_ids[out[2]] = on->last_buffer;
  }
  if (s->op == OP_RESET) forget_ids(on);
  rule_set got = 0;
  for (uint64_t i = 0; i < ascref_diagnostic_count(on->core); ++i) {
    const ascref_diagnostic* d = ascref_diagnostic_get(on->core, i);
    got |= (rule_set)1 << d->rule;
    rule_edges[d->rule] = 1;
    if (*d->message == '\0' || *d->help == '\0')
      differ(r, on, "a diagnostic lacks its message or its help", expected.rules, got);
  }
  const char* what = got != expected.rules ? "the rules differ"
                     : status != (expected.refused ? ASCREF_REFUSED : ASCREF_OK)
                         ? "the status differs"
                     : memcmp(out, expected.out, sizeof out) != 0 ? "the returned values differ"
                     : memcmp(on->ub, m->memory[ASCREF_UB], m->ub_bytes) != 0 ? "UB differs"
                     : memcmp(on->gm, m->memory[ASCREF_GM], GM_BYTES) != 0 ? "global memory differs"
                                                                           : NULL;
  if (what != NULL) differ(r, on, what, expected.rules, got);
}

outcome rig_run(rig* r, const step* s) {
  if (r->step_count < MAX_LOGGED_STEPS) r->log[r->step_count] = *s;
  ++r->step_count;
  const outcome expected = model_run(r->oracle, s);
  note(r, s, expected);
  for (subject* on = r->subjects; on != r->subjects + r->subject_count; ++on) {
    if (s->op != OP_PUT) {
      compare(r, on, s, expected);
    } else if (s->put.dst >= GM(0)) {
      memcpy(on->gm, r->oracle->memory[ASCREF_GM], GM_BYTES);
    } else {
      memcpy(on->ub, r->oracle->memory[ASCREF_UB], r->oracle->ub_bytes);
    }
  }
  return expected;
}
