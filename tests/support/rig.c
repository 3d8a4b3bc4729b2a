#include "rig.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const chip_names[] = {"950", "a2", "310p", "kirin"};
static rule_set seen;
/* To libFuzzer each rule is an edge, so that a minimised corpus still breaks them all. */
__attribute__((section("__libfuzzer_extra_counters"), used)) static uint8_t rule_edges[64];

ascref_status (*rig_driver)(subject* on, const step* s, int64_t out[4]) = drive;

rule_set rig_rules_seen(void) { return seen; }

static void print_numbers(const int64_t* numbers, int count, bool addresses) {
  while (count > 1 && numbers[count - 1] == 0) --count;
  for (int i = 0; i < count; ++i) {
    const int64_t x = numbers[i];
    fputs(i == 0 ? "{" : ", ", stderr);
    if (x == NIL)
      fputs("NIL", stderr);
    else if (addresses && x >= GM(0))
      fprintf(stderr, "GM(%" PRId64 ")", x - GM(0));
    else
      fprintf(stderr, "%" PRId64, x);
  }
  fputs("}", stderr);
}

void print_step(const step* s) {
#define STEP_NAME(name) #name,
  static const char* const names[] = {STEP_OPS(STEP_NAME)};
  fprintf(stderr, "{OP_%s, %d, ", names[s->op], s->type);
  print_numbers(s->at, STEP_OPERANDS, true);
  fputs(", ", stderr);
  print_numbers(s->n, STEP_NUMBERS, false);
  fprintf(stderr, ", %d, %d", s->dialect, s->sync);
  for (int i = 0; s->op >= OP_TILE_GROUP && i < STEP_OPERANDS; ++i) {
    int64_t fields[sizeof(step_tile) / sizeof(int64_t)];
    memcpy(fields, &s->t[i], sizeof fields);
    fputs(i == 0 ? ", {" : ", ", stderr);
    print_numbers(fields, sizeof fields / sizeof *fields, false);
  }
  fputs(s->op >= OP_TILE_GROUP ? "}}" : "}", stderr);
}

void print_rules(rule_set rules) {
  for (ascref_rule rule = 1; ascref_rule_describe(rule) != NULL; ++rule) {
    if (rules >> rule & 1) fprintf(stderr, " %s", ascref_rule_describe(rule)->name);
  }
  fputs(rules != 0 ? "\n" : " nothing\n", stderr);
}

static void differ(const rig* r, const subject* on, const char* what, rule_set expected,
                   rule_set got) {
  fprintf(stderr, "\nOn isa %s, %s. To repeat it in a test:\n\nrig* r = rig_for(%s);\n", on->isa,
          what, r->setup_text);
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

static rig* create(setup how) {
  static const int64_t ub_sizes[] = {253952, 196608, 262144, 120832};
  static const char* const isas[] = {"avx2", "sse4", "neon", "portable"};
  rig* r = calloc(1, sizeof *r);
  r->oracle = model_create(how.chip, how.small_ub ? SMALL_UB : ub_sizes[how.chip]);
  r->oracle->ties_by_index = how.ties_by_index;
  snprintf(r->setup_text, sizeof r->setup_text, "(setup){%d, %d, %d, %d}", how.chip, how.small_ub,
           how.every_isa, how.ties_by_index);
  for (int i = 0; i < MAX_SUBJECTS && (how.every_isa || r->subject_count == 0); ++i) {
    char options[128];
    snprintf(options, sizeof options, "chip=%s,isa=%s%s%s", chip_names[how.chip], isas[i],
             how.small_ub ? ",ub_bytes=16384" : "", how.ties_by_index ? ",tile_ties=index" : "");
    subject* on = &r->subjects[r->subject_count];
    if (ascref_options_check(options, NULL, 0) != ASCREF_OK) continue; /* this CPU lacks it */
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
  return r;
}

static void forget_ids(subject* on) {
  memset(on->buffer_ids, 0, sizeof on->buffer_ids);
  on->queue_count = 0;
}

rig* rig_for(setup how) {
  static rig* rigs[4][2][2][2];
  rig** slot = &rigs[how.chip][how.small_ub][how.every_isa][how.ties_by_index];
  if (*slot == NULL) *slot = create(how);
  rig* r = *slot;
  r->step_count = 0;
  model_reset(r->oracle);
  memset(r->oracle->memory[ASCREF_GM], 0, GM_BYTES);
  for (subject* on = r->subjects; on != r->subjects + r->subject_count; ++on) {
    ascref_core_reset(on->core);
    forget_ids(on);
    memset(on->gm, 0, GM_BYTES);
    for (ascref_rule rule = 1; rule < 64; ++rule) {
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
  seen |= expected.rules;
  for (subject* on = r->subjects; on != r->subjects + r->subject_count; ++on) {
    if (s->op != OP_PUT) {
      compare(r, on, s, expected);
    } else if (s->at[0] >= GM(0)) {
      memcpy(on->gm, r->oracle->memory[ASCREF_GM], GM_BYTES);
    } else {
      memcpy(on->ub, r->oracle->memory[ASCREF_UB], r->oracle->ub_bytes);
    }
  }
  return expected;
}
