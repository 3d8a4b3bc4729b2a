/* The model's life, and the way from a step to its family. */
#include "parts.h"

static const int64_t cube_bytes[] = {0, 0, 524288, 65536, 65536, 262144};

model* model_create(ascref_chip chip, int64_t ub_bytes, const char* options) {
  model* m = calloc(1, sizeof *m);
  m->chip = chip;
  m->options = options;
  m->ub_bytes = ub_bytes;
  m->memory[ASCREF_UB] = malloc(ub_bytes);
  m->memory[ASCREF_GM] = calloc(1, GM_BYTES);
  for (int space = ASCREF_L1; space <= ASCREF_L0C; ++space)
    m->memory[space] = malloc(cube_bytes[space]);
  model_reset(m);
  return m;
}

void model_destroy(model* m) {
  for (int space = 0; space <= ASCREF_L0C; ++space) free(m->memory[space]);
  free(m->pieces);
  free(m);
}

void model_reset(model* m) {
  memset(&m->node_count, 0, offsetof(model, result) - offsetof(model, node_count));
  put_unwritten(m->memory[ASCREF_UB], 0, m->ub_bytes);
}

uint8_t* model_bytes(model* m, int64_t address, int64_t size) {
  if (address < 0 || address >= SPACE_BASE(ASCREF_L0C + 1)) return NULL;
  const int64_t space = address >> 30;
  const int64_t offset = address - SPACE_BASE(space);
  if (space >= ASCREF_L1 && !m->cube_filled) {
    for (int cube = ASCREF_L1; cube <= ASCREF_L0C; ++cube)
      put_unwritten(m->memory[cube], 0, cube_bytes[cube]);
    m->cube_filled = true;
  }
  const int64_t capacity = space == ASCREF_UB   ? m->ub_bytes
                           : space == ASCREF_GM ? GM_BYTES
                                                : cube_bytes[space];
  return size <= capacity - offset ? m->memory[space] + offset : NULL;
}

static bool chip_has(model* m, const step* s) {
  static const int chips_of_dialect[] = {
      [IN_C] = C_CHIPS, [IN_ASCENDC] = ANY_CHIP, [IN_TILES] = ON_950};
  const operation* o = operation_of(s->op);
  if (o->dialect == NO_CALL) return true;
  if (!need(within(s->dialect, IN_C, IN_TILES), BAD_ARGUMENT)) return false;
  m->dialect = o->dialect >= AS_GIVEN ? s->dialect : (ascref_dialect)o->dialect;
  const int chips = o->chips & (o->dialect == NEUTRAL ? ANY_CHIP : chips_of_dialect[m->dialect]);
  return need(chips >> m->chip & 1, UNSUPPORTED_ON_CHIP);
}

static void run_in_family(model* m, const step* s) {
  static void (*const families[])(model*, const step*) = {
#define FAMILY(name, first) [first / FAMILY_SIZE] = run_##name,
#include "steps/rows.def"
  };
  if (chip_has(m, s)) families[s->op / FAMILY_SIZE](m, s);
}

/* What a write past the cache breaks is known only once it has run. If that is an error, it is
 * taken back. */
static void run_beside_cache(model* m, const step* s) {
  static uint8_t before[GM_BYTES];
  memcpy(before, m->memory[ASCREF_GM], GM_BYTES);
  const int node_count = m->node_count;
  const size_t past_count = m->past_count;
  run_in_family(m, s);
  if (refused(m)) return;
  check_changes(m, before);
  if (!refused(m)) return;
  memcpy(m->memory[ASCREF_GM], before, GM_BYTES);
  memset(m->result.out, 0, sizeof m->result.out);
  m->node_count = node_count;
  m->past_count = past_count;
}

outcome model_run(model* m, const step* s) {
  memset(&m->result, 0, offsetof(model, uses) - offsetof(model, result));
  const bool stores_plainly = s->op == OP_PUT || s->op == OP_SET || s->op == OP_ASSIGN;
  (m->cache.is_used && !stores_plainly ? run_beside_cache : run_in_family)(m, s);
  if (s->sync && !refused(m)) order_everything(m);
  return m->result;
}
