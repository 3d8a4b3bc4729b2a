/* What the oracle leaves out: blocks, their barrier, and operands in each kind of host memory. Each
 * outcome is known from the decoded plan, which is printed as C on a finding. */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

#include "program.h"

enum { MOST_BLOCKS = 4, MOST_BYTES = 96 };

typedef enum { ATTACHED, REGION, HEAP, STACK, MEMORY_KINDS } memory_kind;

/* A block copies `length` bytes out to `offset` in `size` bytes of host memory, and reads them
 * back. */
typedef struct {
  int64_t kind, size, offset, length, sized, vendor, waits, barriers;
} block_plan;

typedef struct {
  int64_t blocks, on_own_thread;
  block_plan of[MOST_BLOCKS];
  /* What the run has done so far. */
  rule_set reported;
  ascref_severity severity;
  int64_t arrivals[MOST_BLOCKS], started;
} plan;

static void expect(const plan* p, bool holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "\nIn a launch, %s. To repeat it in hosted.c:\n\n", what);
  fprintf(stderr, "run_plan(&(plan){%" PRId64 ", %" PRId64 ", {", p->blocks, p->on_own_thread);
  for (const block_plan* b = p->of; b != p->of + MOST_BLOCKS; ++b) {
    fprintf(stderr, "{%d, %d, %d, %d, %d, %d, %d, %d}, ", (int)b->kind, (int)b->size,
            (int)b->offset, (int)b->length, (int)b->sized, (int)b->vendor, (int)b->waits,
            (int)b->barriers);
  }
  fputs("}});\n\nThe library reports", stderr);
  print_rules(p->reported);
  abort();
}

static void expect_rules(plan* p, rule_set rules) {
  expect(p, p->reported == rules, "the rules differ");
  p->reported = 0;
}

static void note(const ascref_diagnostic* diagnostic, void* user) {
  plan* p = user;
  p->reported |= (rule_set)1 << diagnostic->rule;
  p->severity = diagnostic->severity;
}

static bool has_address_sanitizer(void) {
#ifdef __has_feature
  return __has_feature(address_sanitizer);
#else
  return false;
#endif
}

static void round_trip(plan* p, const block_plan* b, ascref_core* core, uint8_t* memory) {
  const ascref_call call = {.struct_size = sizeof call,
                            .flags = b->vendor ? ASCREF_CALL_VENDOR : 0,
                            .dialect = ASCREF_DIALECT_ASCENDC};
  uint8_t* ub = (uint8_t*)(uintptr_t)ascref_current_address(0);
  expect(p, ub[0] == 0xAD, "a block's UB is not fresh");
  for (int i = 0; i < MOST_BYTES; ++i) ub[i] = (uint8_t)(i + 1);

  const ascref_operand host = b->sized
                                  ? ascref_operand_sized(memory + b->offset, b->size - b->offset)
                                  : ascref_operand_at(memory + b->offset);
  const bool known = b->kind < HEAP || b->sized;
  const bool fits = b->offset + b->length <= b->size;
  if (!known && b->vendor && !fits && !has_address_sanitizer()) return; /* nothing could stop it */
  const rule_set refusal = !known && !b->vendor ? RULE(NOT_IN_GM) : fits ? 0 : RULE(BUFFER_OVERRUN);
  ascref_copy_bytes(core, &call, ASCREF_UB_TO_GM, host, ascref_operand_at(ub), b->length);
  expect_rules(p, refusal);
  for (int64_t i = 0; i < b->size; ++i) {
    const bool written = refusal == 0 && within(i, b->offset, b->offset + b->length - 1);
    expect(p, memory[i] == (written ? i - b->offset + 1 : 0), "host memory differs");
  }
  if (refusal != 0) return;

  for (int i = 0; i < 2 * b->waits; ++i) { /* a scalar read waits by itself */
    uint8_t first = 0;
    ascref_scalar_load(core, &call, ASCREF_GM, &host, &first, 1);
    expect(p, first == 1, "a scalar differs");
  }
  ascref_copy_bytes(core, &call, ASCREF_GM_TO_UB, ascref_operand_at(ub + 128), host, 1);
  expect(p, b->waits || (p->severity == ASCREF_SEVERITY_WARNING) == (b->kind == STACK),
         "a race has the wrong severity");
  expect_rules(p, b->waits ? 0 : RULE(MISSING_SYNC));
}

static void use_host_memory(plan* p, const block_plan* b, ascref_core* core) {
  uint8_t local[MOST_BYTES] = {0};
  uint8_t* memory = b->kind == STACK    ? local + MOST_BYTES - b->size
                    : b->kind == REGION ? ascref_gm_alloc(b->size)
                                        : calloc(b->size, 1);
  if (b->kind == ATTACHED) ascref_range_attach(core, NULL, NULL, ASCREF_GM, memory, b->size);
  round_trip(p, b, core, memory);
  if (b->kind == ATTACHED) {
    ascref_range_attach(core, NULL, NULL, ASCREF_GM, memory + b->size - 1, 1);
    expect_rules(p, RULE(BAD_ARGUMENT));
    ascref_range_detach(core, NULL, memory);
    expect_rules(p, 0);
  }
  ascref_gm_free(core, NULL, memory);
  expect_rules(p, b->kind == REGION ? 0 : RULE(BAD_ARGUMENT));
  if (b->kind == ATTACHED || b->kind == HEAP) free(memory);
}

/* A host array may stand for UB. A copy pads it only as far as it is known to reach. */
static void use_host_array(plan* p, const block_plan* b, ascref_core* core) {
  const uint8_t source[MOST_BYTES] = {0};
  uint8_t array[MOST_BYTES + 1];
  memset(array, 1, sizeof array);
  ascref_copy_bytes(core, NULL, ASCREF_GM_TO_UB, ascref_operand_sized(array, b->size),
                    ascref_operand_sized(source, sizeof source), b->length);
  expect_rules(p, b->length <= b->size ? 0 : RULE(BUFFER_OVERRUN));
  const int64_t written = b->length <= b->size ? smaller(b->size, up_to(b->length, 32)) : 0;
  for (int64_t i = 0; i <= MOST_BYTES; ++i)
    expect(p, (array[i] != 1) == (i < written), "padding differs");
  ascref_kernel_end(core, NULL);
}

/* A tensor belongs to its buffer, wherever it points and whatever has taken that place. */
static void use_tensor(plan* p, const block_plan* b, ascref_core* core) {
  ascref_buffer own;
  ascref_buffer other;
  ascref_buffer_place(core, NULL, NULL, 0, b->size, &own);
  ascref_buffer_place(core, NULL, NULL, b->length, MOST_BYTES, &other);
  const ascref_operand element = {(uint8_t*)own.address + b->length, 0, NULL, own.id, 0};
  ascref_scalar_store(core, NULL, ASCREF_UB, &element, "x", 1);
  expect_rules(p, b->length < b->size ? RULE(USE_AFTER_FREE) : RULE(BUFFER_OVERRUN));
}

static void run_block(ascref_core* core, void* user) {
  plan* p = user;
  const int64_t self = ascref_block_idx;
  expect(p, self == p->started++ && ascref_block_num == p->blocks, "a block starts out of order");
  use_host_memory(p, &p->of[self], core);
  ascref_kernel_end(core, NULL);
  use_host_array(p, &p->of[self], core);
  use_tensor(p, &p->of[self], core);
  for (int64_t round = 1; round <= p->of[self].barriers; ++round) {
    p->arrivals[self] = round;
    ascref_block_barrier(core, NULL);
    bool all_come = true;
    for (int64_t other = 0; other < p->blocks; ++other) {
      all_come &= p->of[other].barriers >= round;
      expect(p, p->arrivals[other] >= smaller(round, p->of[other].barriers),
             "a barrier opened early");
    }
    expect_rules(p, all_come ? 0 : RULE(BARRIER_DEADLOCK));
  }
  ascref_launch(core, NULL, 1, run_block, p);
  expect_rules(p, RULE(BAD_ARGUMENT));
}

static void* launch(void* user) {
  plan* p = user;
  ascref_core* core = ascref_current_core();
  ascref_core_set_handler(core, note, p);
  ascref_launch(core, NULL, p->blocks, run_block, p);
  expect(p, p->started == p->blocks, "a block did not run");
  expect_rules(p, 0);
  return NULL;
}

/* A new thread gets a core from the library; this one brings its own. */
static void run_plan(plan* p) {
  if (p->on_own_thread) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, launch, p) != 0) abort();
    pthread_join(thread, NULL);
    return;
  }
  ascref_core* core = NULL;
  if (ascref_core_create("ub_bytes=256", &core, NULL, 0) != ASCREF_OK) abort();
  ascref_core* previous = ascref_current_swap(core);
  launch(p);
  ascref_core_destroy(core);
  ascref_current_swap(previous);
}

void run_hosted(decoder* d) {
  plan p = {0};
  p.blocks = pick(d, MOST_BLOCKS + 1);
  p.on_own_thread = one_in(d, 4);
  for (block_plan* b = p.of; b != p.of + p.blocks; ++b) {
    b->kind = pick(d, MEMORY_KINDS);
    b->size = 1 + pick(d, MOST_BYTES);
    b->offset = pick(d, b->size);
    b->length = one_in(d, 2) ? b->size - b->offset + pick(d, 2) : 1;
    b->length = smaller(b->length, MOST_BYTES);
    b->sized = pick(d, 2);
    b->vendor = pick(d, 2);
    b->waits = pick(d, 2);
    b->barriers = PICK_FROM(d, 1, 1, 0, 2);
  }
  run_plan(&p);
}
