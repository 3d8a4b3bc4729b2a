/* Runs steps on the oracle and on real cores side by side, and compares everything they give. */
#ifndef ASCREF_SUPPORT_RIG_H
#define ASCREF_SUPPORT_RIG_H

#include "model.h"

enum { MAX_SUBJECTS = 5, MAX_LOGGED_STEPS = 2048 };

/* One core under test. */
typedef struct {
  ascref_core* core;
  const char* isa;
  uint8_t* ub;
  uint8_t* gm;
  uint32_t buffer_ids[MAX_BUFFERS + 1], queue_ids[MAX_BUFFERS], subpool_ids[MAX_BUFFERS];
  int queue_count, subpool_count;
  uint32_t last_buffer;
  struct {
    ascref_reg values[REGISTERS];
    ascref_reg_unaligned links[1 + STORE_LINKS]; /* the first is for loads */
  } registers;
} subject;

/* What a rig is made with. UB is the chip's own unless it is small. */
typedef struct {
  ascref_chip chip;
  bool small_ub, every_isa;
  const char* options; /* more of them, for the cores and the oracle: a literal, or null */
} setup;

typedef struct rig {
  setup how;
  struct rig* next; /* that differs only in its options */
  model* oracle;
  subject subjects[MAX_SUBJECTS];
  int subject_count;
  int step_count;
  step log[MAX_LOGGED_STEPS];
} rig;

enum { SMALL_UB = 16384 };

/* A rig as new, which is kept for the next test. */
rig* rig_for(setup how);

/* Destroys every rig, so that the next has cores that have never been used. */
void rig_forget_all(void);

/* On any difference it prints the steps so far as C, and aborts. */
outcome rig_run(rig* r, const step* s);

/* The rules that any rig has seen broken. */
rule_set rig_rules_seen(void);

/* The rules that no step can break. They need several blocks or a file: see fuzz/blocks.c, launch.c
 * and trace.c.
 */
#define RULES_BEYOND_THE_RIG                                                                      \
  (RULE(BARRIER_DEADLOCK) | RULE(BLOCK_RACE) | RULE(SHARED_CACHE_LINE) | RULE(UNWRITTEN_GLOBAL) | \
   RULE(TRACE_FAILED) | RULE(KERNEL_FAULT) | RULE(THREAD_RACE) | RULE(DIVERGENT_BARRIER))

/* The library's rules that are neither in the set nor beyond the rig. */
rule_set rules_missing_from(rule_set rules);

/* Whether any rig has run this operation without refusing it. */
bool rig_has_run(step_op op);

/* Grows when an operation first breaks a rule, or first runs on a chip or a type. */
int rig_novelties(void);

/* Makes the library's call for a step. */
ascref_status drive(subject* on, const step* s, int64_t out[4]);

/* What a rig calls in place of drive(), for a test that disturbs each call. */
extern ascref_status (*rig_driver)(subject* on, const step* s, int64_t out[4]);

void print_step(const step* s);
void print_rules(rule_set rules);

#endif
