/* A cube core that moves tiles into the UB of its two vector cores, against a model that keeps
 * every event that each pipe is ordered after. The events have one order, and each core plays its
 * part. */
#include <stdio.h>

#include "decoder.h"

enum {
  MOST_EVENTS = 14,
  VECTORS = 2,
  SLOTS = 2,
  COLUMNS = 8,
  ROW_BYTES = 4 * COLUMNS,
  UNKNOWN = -1
};

typedef enum { SEND, FILL, STORE, TO_VECTORS, TO_CUBE, BARRIER, EVENT_KINDS } event_kind;

typedef struct {
  event_kind kind;
  int cores; /* a bit for each vector core that takes part */
  int slot;
  int pipe; /* of the vector cores: 0 for V and 1 for MTE3 */
} event;

typedef struct {
  int count;
  event events[MOST_EVENTS];
  int32_t stored[MOST_EVENTS][VECTORS][COLUMNS];
  rule_set rules;
} play;

/* The model */

/* Sets of accesses, with a bit for each event on each vector core. */
typedef struct {
  uint32_t issued, waited_for;
} pipe_order;

typedef struct {
  pipe_order fix, vector[VECTORS][2];
  int32_t slots[VECTORS][SLOTS];
  int32_t stored[MOST_EVENTS][VECTORS];
  bool has_race;
} verdict;

static uint32_t done_after(const pipe_order* pipe) { return pipe->issued | pipe->waited_for; }

static void model_access(verdict* v, const play* p, int place, int core) {
  const event* e = &p->events[place];
  pipe_order* pipe = e->kind == SEND ? &v->fix : &v->vector[core][e->kind == STORE];
  for (int before = 0; before < place; ++before) {
    const event* old = &p->events[before];
    /* Two of one kind are reads, or writes that their pipe keeps in order. */
    v->has_race |= old->kind <= STORE && old->kind != e->kind && old->slot == e->slot &&
                   (old->cores >> core & 1) && !(pipe->waited_for >> (2 * before + core) & 1);
  }
  pipe->issued |= 1U << (2 * place + core);
  int32_t* slot = &v->slots[core][e->slot];
  if (e->kind == STORE) v->stored[place][core] = *slot;
  if (e->kind == FILL) *slot = 100 + place;
  if (e->kind == SEND) *slot = e->cores == 3 ? 1 + core : 1; /* row i of the product holds i + 1 */
}

static verdict judge(const play* p) {
  verdict v = {.slots = {{UNKNOWN, UNKNOWN}, {UNKNOWN, UNKNOWN}}};
  for (int place = 0; place < p->count; ++place) {
    const event* e = &p->events[place];
    for (int core = 0; core < VECTORS; ++core) {
      pipe_order* pipes = v.vector[core];
      if (!(e->cores >> core & 1)) continue;
      if (e->kind <= STORE) model_access(&v, p, place, core);
      if (e->kind == TO_VECTORS) pipes[e->pipe].waited_for |= done_after(&v.fix);
      if (e->kind == TO_CUBE) v.fix.waited_for |= done_after(&pipes[e->pipe]);
      if (e->kind == BARRIER)
        pipes[0].waited_for = pipes[1].waited_for = done_after(&pipes[0]) | done_after(&pipes[1]);
    }
  }
  return v;
}

/* The library */

static ascref_tile tile_in(ascref_space space, ascref_type type, int64_t address, int64_t rows,
                           int64_t columns) {
  return (ascref_tile){.struct_size = sizeof(ascref_tile),
                       .type = type,
                       .space = space,
                       .address = address,
                       .rows = rows,
                       .columns = columns,
                       .valid_rows = -1,
                       .valid_columns = -1,
                       .mutexes = space != ASCREF_UB};
}

static ascref_tile slot_of(const event* e) {
  return tile_in(ASCREF_UB, ASCREF_I32, (int64_t)ROW_BYTES * e->slot, 1, COLUMNS);
}

static void copy(ascref_core* core, const ascref_tile* tile, const void* host, bool is_load) {
  const int64_t shape[] = {tile->rows, tile->columns};
  const ascref_tensor_block block = {
      sizeof block,
      tile->type,
      ascref_operand_sized(host, shape[0] * shape[1] * size_of(tile->type)),
      2,
      shape,
      (const int64_t[]){0, 0}};
  if (is_load)
    ascref_tile_load(core, NULL, tile, &block);
  else
    ascref_tile_store(core, NULL, &block, tile);
}

static ascref_tile make_product(ascref_core* core) {
  static const int8_t factors[][COLUMNS] = {{1, 2}, {1, 1, 1, 1, 1, 1, 1, 1}};
  const ascref_tile sides[] = {tile_in(ASCREF_L0A, ASCREF_I8, 0, 2, 1),
                               tile_in(ASCREF_L0B, ASCREF_I8, 0, 1, COLUMNS)};
  const ascref_tile acc = tile_in(ASCREF_L0C, ASCREF_I32, 0, 2, COLUMNS);
  for (int64_t i = 0; i < 2; ++i) {
    const ascref_tile staged =
        tile_in(ASCREF_L1, ASCREF_I8, 32 * i, sides[i].rows, sides[i].columns);
    copy(core, &staged, factors[i], true);
    ascref_tile_move(core, NULL, &sides[i], &staged);
  }
  ascref_tile_matmul(core, NULL, &acc, &sides[0], &sides[1]);
  return acc;
}

static int64_t mode_of(const event* e) {
  return e->cores == 3 ? ASCREF_CROSS_WITH_CUBE : ASCREF_CROSS_ONE_WITH_CUBE;
}

static void play_cube(ascref_core* core, const play* p) {
  ascref_tile acc = make_product(core);
  for (const event* e = p->events; e != p->events + p->count; ++e) {
    const ascref_tile slot = slot_of(e);
    const int64_t id = e->cores == 2 ? 16 : 0;
    acc.valid_rows = e->cores == 3 ? 2 : 1;
    if (e->kind == SEND)
      ascref_tile_send(core, NULL, &slot, &acc, ASCREF_SPLIT_TO_FIRST + e->cores - 1);
    if (e->kind == TO_VECTORS) ascref_blocks_arrive(core, NULL, mode_of(e), ASCREF_PIPE_FIX, id);
    if (e->kind == TO_CUBE) ascref_blocks_wait(core, NULL, mode_of(e), ASCREF_PIPE_FIX, id);
  }
}

static void play_vector(ascref_core* core, play* p, int64_t which) {
  for (int place = 0; place < p->count; ++place) {
    const event* e = &p->events[place];
    const ascref_tile slot = slot_of(e);
    const ascref_pipe pipe = e->pipe == 0 ? V : MTE3;
    const ascref_tile_op fill = {.struct_size = sizeof fill,
                                 .opcode = ASCREF_VECTOR_FILL,
                                 .dst = &slot,
                                 .scalar = 100 + place};
    if (!(e->cores >> which & 1)) continue;
    if (e->kind == FILL) ascref_tile_compute(core, NULL, &fill);
    if (e->kind == STORE) copy(core, &slot, p->stored[place][which], false);
    if (e->kind == TO_VECTORS) ascref_blocks_wait(core, NULL, mode_of(e), pipe, 0);
    if (e->kind == TO_CUBE) ascref_blocks_arrive(core, NULL, mode_of(e), pipe, 0);
    if (e->kind == BARRIER) ascref_pipe_barrier(core, NULL, ASCREF_PIPE_ALL);
  }
}

static void play_core(ascref_core* core, void* user) {
  ascref_core_info info = {.struct_size = sizeof info};
  ascref_core_get_info(core, &info);
  if (info.block_index < VECTORS)
    play_vector(core, user, info.block_index);
  else
    play_cube(core, user);
}

static void note_rule(const ascref_diagnostic* diagnostic, void* user) {
  ((play*)user)->rules |= (rule_set)1 << diagnostic->rule;
}

static bool agrees(const play* p, const verdict* v) {
  if (p->rules != (v->has_race ? RULE(MISSING_SYNC) : 0)) return false;
  for (int i = 0; !v->has_race && i < p->count * VECTORS * COLUMNS; ++i) {
    const int place = i / (VECTORS * COLUMNS);
    const int core = i / COLUMNS % VECTORS;
    const int32_t expected = v->stored[place][core];
    if (expected != UNKNOWN && p->stored[place][core][i % COLUMNS] != expected) return false;
  }
  return true;
}

void fuzz_cubes(const uint8_t* data, size_t size) {
  static ascref_core* core;
  static play p;
  decoder d = decoder_for(data, size);
  p = (play){.count = 1 + (int)pick(&d, MOST_EVENTS)};
  for (event* e = p.events; e != p.events + p.count; ++e) {
    e->kind = (event_kind)pick(&d, EVENT_KINDS);
    e->cores = (int)PICK_FROM(&d, 3, 3, 1, 2);
    e->slot = (int)pick(&d, SLOTS);
    e->pipe = (int)pick(&d, 2);
  }
  if (core == NULL && ascref_core_create("chip=950,ub_bytes=1024", &core, NULL, 0) != ASCREF_OK)
    abort();
  ascref_core_set_handler(core, note_rule, &p);
  const ascref_launch_spec spec = {sizeof spec, ASCREF_LAUNCH_WITH_CUBE, 1, play_core, &p};
  const ascref_status status = ascref_launch_kernel(core, NULL, &spec);
  ascref_diagnostic_clear(core);

  const verdict v = judge(&p);
  if (agrees(&p, &v) && (status == ASCREF_OK) != v.has_race) return;
  static const char* const kinds[] = {"SEND", "FILL", "STORE", "TO_VECTORS", "TO_CUBE", "BARRIER"};
  for (const event* e = p.events; e != p.events + p.count; ++e)
    fprintf(stderr, "{%s, .cores = %d, .slot = %d, .pipe = %d},\n", kinds[e->kind], e->cores,
            e->slot, e->pipe);
  fprintf(stderr, "The model finds %s race. The library's status is %d, and it reports:\n",
          v.has_race ? "a" : "no", status);
  print_rules(p.rules);
  abort();
}
