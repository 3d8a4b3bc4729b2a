/* Launches whose blocks share a few cache lines, against the oracle of the device. A launch has
 * phases: each block makes some accesses, and then all take part in one kind of synchronisation. */
#include <stdio.h>

#include "decoder.h"
#include "device.h"

enum { MOST_PHASES = 4, MOST_ACTIONS = 8, FLAG_BYTES = 32 * DEVICE_BLOCKS };

typedef enum {
  COPY_IN,
  COPY_OUT,
  ADD_OUT,
  MIN_OUT,
  LOAD,
  STORE,
  LOAD_PAST,
  STORE_PAST,
  CLEAN,
  CLEAN_ALL,
  DRAIN,
  ACTION_KINDS
} action_kind;
typedef enum {
  NOTHING,
  SYNC_ALL,
  SOFT_SYNC,
  CROSS_FLAGS,
  TOKEN,
  TURNS,
  MEETING_KINDS
} meeting_kind;

typedef struct {
  action_kind kind;
  int first, count;
  uint32_t value;
} action;

typedef struct {
  int action_count;
  action actions[MOST_ACTIONS];
  device_pipe signals_on, waits_on;
} block_part;

typedef struct {
  block_part of[DEVICE_BLOCKS];
  meeting_kind meeting;
  int sender, receiver; /* of a token; the first `receiver + 1` blocks have a soft barrier */
  int arrivals;
  event_set told;
} phase;

typedef struct {
  bool is_950, unwritten, on_threads;
  int blocks, phase_count;
  phase phases[MOST_PHASES];
  uint32_t* memory;
  uint8_t* flags;
  const action* latest;
  rule_set reported;
  device_model oracle;
} launch;

static void fail(const launch* l, int block, const char* what, rule_set expected) {
  fprintf(stderr, "\nIn block %d, %s. The launch is on %s, and its memory is %s:\n", block, what,
          l->is_950 ? "950" : "a2", l->unwritten ? "unwritten" : "zeros");
  for (const phase* p = l->phases; p != l->phases + l->phase_count; ++p) {
    for (const block_part* b = p->of; b != p->of + l->blocks; ++b) {
      fprintf(stderr, "  block %td, pipes %d and %d:", b - p->of, b->signals_on, b->waits_on);
      for (const action* a = b->actions; a != b->actions + b->action_count; ++a)
        fprintf(stderr, " %s{%d, %d, %d, %#x}", a == l->latest ? "HERE" : "", a->kind, a->first,
                a->count, a->value);
      fputc('\n', stderr);
    }
    fprintf(stderr, "meeting %d, of %d and %d\n", p->meeting, p->sender, p->receiver);
  }
  fputs("\nThe oracle reports", stderr);
  print_rules(expected);
  fputs("The library reports", stderr);
  print_rules(l->reported);
  abort();
}

static void expect(launch* l, rule_set rules) {
  const int block = (int)ascref_block_idx;
  if (l->reported != rules) fail(l, block, "the rules differ", rules);
  if (memcmp(l->memory, l->oracle.memory, sizeof l->oracle.memory) != 0)
    fail(l, block, "global memory differs", rules);
  l->reported = 0;
}

static void note(const ascref_diagnostic* diagnostic, void* user) {
  ((launch*)user)->reported |= (rule_set)1 << diagnostic->rule;
}

static uint32_t* ub_at(uint64_t offset) {
  return (uint32_t*)(uintptr_t)ascref_current_address(offset);
}

static void copy(ascref_core* core, const ascref_call* call, const event* e,
                 ascref_operand global) {
  const ascref_padded_copy words = {.struct_size = sizeof words,
                                    .direction = e->writes ? ASCREF_UB_TO_GM : ASCREF_GM_TO_UB,
                                    .dst = e->writes ? global : ascref_operand_at(ub_at(0)),
                                    .src = e->writes ? ascref_operand_at(ub_at(256)) : global,
                                    .element_size = 4,
                                    .pieces = 1,
                                    .piece_size = 4 * (int64_t)e->count};
  ascref_copy_padded(core, call, &words);
}

static void copy_out(ascref_core* core, const ascref_call* call, const event* e,
                     ascref_operand global) {
  for (int i = 0; i < e->count; ++i) ub_at(256)[i] = e->value;
  ascref_atomic_set_mode(core, call, e->atomic, ASCREF_I32);
  copy(core, call, e, global);
  ascref_atomic_set_mode(core, call, ASCREF_ATOMIC_NONE, ASCREF_I32);
}

/* What is copied in is then used, which shows whether it had been written. */
static void copy_in(launch* l, ascref_core* core, const ascref_call* call, const event* e,
                    ascref_operand global) {
  copy(core, call, e, global);
  expect(l, device_access(&l->oracle, *e));
  const int used = (int)(e->value % (uint32_t)e->count);
  uint32_t value = 0;
  ascref_scalar_load(core, call, ASCREF_UB, (ascref_operand[]){ascref_operand_at(ub_at(0) + used)},
                     &value, 4);
  expect(l, l->oracle.unwritten[e->first + used] ? RULE(UNWRITTEN_GLOBAL) : 0);
}

static void act(launch* l, ascref_core* core, const action* a) {
  const int block = (int)ascref_block_idx;
  const ascref_call call = {.struct_size = sizeof call,
                            .dialect = ASCREF_DIALECT_ASCENDC,
                            .line = a->kind,
                            .file = "blocks"};
  const ascref_operand global = ascref_operand_at(l->memory + a->first);
  const bool is_copy = a->kind <= MIN_OUT;
  event e = {block,
             is_copy            ? BY_COPY
             : a->kind <= STORE ? BY_CACHE
                                : PAST_CACHE,
             a->kind != COPY_IN && a->kind != LOAD && a->kind != LOAD_PAST,
             a->kind == ADD_OUT   ? ASCREF_ATOMIC_ADD
             : a->kind == MIN_OUT ? ASCREF_ATOMIC_MIN
                                  : ASCREF_ATOMIC_NONE,
             a->first,
             is_copy ? a->count : 1,
             a->value};
  uint32_t loaded = 0;
  l->latest = a;
  switch (a->kind) {
    case COPY_IN: copy_in(l, core, &call, &e, global); return;
    case LOAD: ascref_scalar_load(core, &call, ASCREF_GM, &global, &loaded, 4); break;
    case STORE: ascref_scalar_store(core, &call, ASCREF_GM, &global, &e.value, 4); break;
    case LOAD_PAST: ascref_uncached_load(core, &call, global, &loaded, 4); break;
    case STORE_PAST: ascref_uncached_store(core, &call, global, &e.value, 4); break;
    case CLEAN:
      ascref_cache_clean(core, &call, ASCREF_CACHE_OUT, &global);
      device_clean(&l->oracle, block, a->first, 1);
      return;
    case CLEAN_ALL:
      ascref_cache_clean(core, &call, ASCREF_CACHE_OUT, NULL);
      device_clean(&l->oracle, block, 0, DEVICE_WORDS);
      return;
    case DRAIN:
      ascref_pipe_barrier(core, &call, ASCREF_PIPE_ALL);
      device_drain(&l->oracle, block);
      return;
    default: copy_out(core, &call, &e, global);
  }
  expect(l, device_access(&l->oracle, e));
}

static void tell_all(launch* l, phase* p, int block) {
  device_drain(&l->oracle, block);
  device_signal(&l->oracle, block, ON_S, &p->told);
}

static void meet(launch* l, phase* p, ascref_core* core) {
  static const ascref_pipe pipes[] = {ASCREF_PIPE_S, ASCREF_PIPE_MTE2, ASCREF_PIPE_MTE3};
  const int block = (int)ascref_block_idx;
  const block_part* own = &p->of[block];
  const ascref_operand gm = ascref_operand_at(l->flags + FLAG_BYTES * (p - l->phases));
  const ascref_operand ub = ascref_operand_at(ub_at(512));
  device_pipe held = ON_S;
  if (p->meeting == SYNC_ALL || (p->meeting == SOFT_SYNC && block <= p->receiver)) {
    tell_all(l, p, block);
    if (++p->arrivals == l->blocks) l->oracle.first_of_phase = l->oracle.event_count;
    if (p->meeting == SYNC_ALL)
      ascref_block_barrier(core, NULL);
    else
      ascref_blocks_soft_sync(core, NULL, gm, ub, 0, p->receiver + 1);
  } else if (p->meeting == CROSS_FLAGS) {
    device_signal(&l->oracle, block, own->signals_on, &p->told);
    ascref_blocks_arrive(core, NULL, ASCREF_CROSS_ALL_VECTORS, pipes[own->signals_on], 3);
    ascref_blocks_wait(core, NULL, ASCREF_CROSS_ALL_VECTORS, pipes[own->waits_on], 3);
    held = l->is_950 ? own->waits_on : ON_S;
  } else if (p->meeting == TOKEN && block == p->sender) {
    tell_all(l, p, block);
    ascref_blocks_set_flag(core, NULL, gm, ub, 0, p->sender, 0);
  } else if (p->meeting == TOKEN && block == p->receiver) {
    device_drain(&l->oracle, block);
    ascref_blocks_take_flag(core, NULL, gm, ub, 0, p->sender, 0);
  } else if (p->meeting == TURNS) {
    ascref_blocks_turn(core, NULL, gm, ub, ASCREF_TURN_INIT);
    ascref_blocks_turn(core, NULL, gm, ub, ASCREF_TURN_WAIT);
    device_learn(&l->oracle, block, ON_S, &p->told);
    tell_all(l, p, block);
    ascref_blocks_turn(core, NULL, gm, ub, ASCREF_TURN_PASS);
  } else {
    return;
  }
  device_learn(&l->oracle, block, held, &p->told);
  expect(l, 0);
}

static void run_block(ascref_core* core, void* user) {
  launch* l = user;
  const int block = (int)ascref_block_idx;
  for (phase* p = l->phases; p != l->phases + l->phase_count; ++p) {
    for (int i = 0; i < p->of[block].action_count; ++i) act(l, core, &p->of[block].actions[i]);
    meet(l, p, core);
    if (ascref_block_idx != block) fail(l, block, "the block's index has changed", 0);
  }
  device_end_block(&l->oracle, block);
}

/* Most actions stay in the block's own line, and a run of one kind is a loop. */
static void decode_part(decoder* d, block_part* part, int block, int64_t stray_one_in) {
  part->signals_on = (device_pipe)PICK_FROM(d, ON_MTE3, ON_MTE2);
  part->waits_on = (device_pipe)pick(d, DEVICE_PIPES);
  part->action_count = (int)pick(d, MOST_ACTIONS + 1);
  for (action* a = part->actions; a != part->actions + part->action_count; ++a) {
    const int line = one_in(d, stray_one_in) ? (int)pick(d, DEVICE_BLOCKS) : block;
    a->kind = a != part->actions && one_in(d, 3) ? a[-1].kind : (action_kind)pick(d, ACTION_KINDS);
    a->first = line * LINE_WORDS + (int)PICK_FROM(d, 0, 0, 1, 2, 8, 14, 15);
    a->count = (int)smaller(PICK_FROM(d, 1, 2, 3, 8), DEVICE_WORDS - a->first);
    /* Every byte of a word changes, or none does. */
    a->value = 0x01010101U * (uint32_t)(a->kind == ADD_OUT ? 1 : pick(d, 3));
  }
}

static ascref_core* core_for(bool is_950) {
  static ascref_core* cores[2];
  /* The rig judges the order of the pipes within a core. */
  if (cores[is_950] == NULL &&
      ascref_core_create(is_950 ? "chip=950,ub_bytes=1024,auto_sync=off,missing-sync=off"
                                : "chip=a2,ub_bytes=1024,auto_sync=off,missing-sync=off",
                         &cores[is_950], NULL, 0) != ASCREF_OK)
    abort();
  return cores[is_950];
}

void fuzz_blocks(const uint8_t* data, size_t size) {
  static launch l;
  decoder d = decoder_for(data, size);
  memset(&l, 0, offsetof(launch, oracle));
  l.is_950 = pick(&d, 2);
  l.unwritten = one_in(&d, 3);
  l.on_threads = one_in(&d, 16);
  l.blocks = 2 + (int)pick(&d, DEVICE_BLOCKS - 1);
  l.phase_count = 1 + (int)pick(&d, MOST_PHASES);
  const int64_t stray_one_in = PICK_FROM(&d, 1, 2, 6);
  for (phase* p = l.phases; p != l.phases + l.phase_count; ++p) {
    p->meeting = (meeting_kind)pick(&d, MEETING_KINDS);
    p->sender = (int)pick(&d, l.blocks);
    p->receiver = (p->sender + 1 + (int)pick(&d, l.blocks - 1)) % l.blocks;
    for (int block = 0; block < l.blocks; ++block)
      decode_part(&d, &p->of[block], block, stray_one_in);
  }

  ascref_core* core = core_for(l.is_950);
  ascref_core_set_handler(core, note, &l);
  void* memory = NULL;
  ascref_gm_create(core, NULL, sizeof l.oracle.memory, l.unwritten ? ASCREF_GM_UNWRITTEN : 0,
                   &memory);
  l.memory = memory;
  l.flags = ascref_gm_alloc((uint64_t)FLAG_BYTES * MOST_PHASES);
  device_start(&l.oracle, l.unwritten);
  const ascref_launch_spec spec = {sizeof spec, l.on_threads ? ASCREF_LAUNCH_THREADS : 0, l.blocks,
                                   run_block, &l};
  if (ascref_launch_kernel(core, NULL, &spec) != ASCREF_OK) fail(&l, 0, "the launch failed", 0);
  expect(&l, 0);
  ascref_gm_free(core, NULL, l.memory);
  ascref_gm_free(core, NULL, l.flags);
  ascref_diagnostic_clear(core);
  if (one_in(&d, 5)) fuzz_cubes(data, size);
}
