/* The model's life, and which chips and APIs have each call. */
#include "parts.h"

static const int64_t cube_bytes[] = {0, 0, 524288, 65536, 65536, 262144};

model* model_create(ascref_chip chip, int64_t ub_bytes) {
  model* m = calloc(1, sizeof *m);
  m->chip = chip;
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

bool require(model* m, bool holds, ascref_rule rule) {
  if (holds) return true;
  const rule_set bit = (rule_set)1 << rule;
  const rule_set in_mrgsort2 = RULE(TIE_ORDER) | RULE(UNWRITTEN_OUTPUT);
  const rule_set warnings = RULE(REPEAT_ZERO) | RULE(SUSPEND_ROOM) | RULE(COUNTS_UNAVAILABLE) |
                            RULE(UNWRITTEN_KEY) | RULE(MISSING_VECTOR_BARRIER) |
                            RULE(NOTIFY_UNCONSUMED) | RULE(COUNT_OVER_SIZE) | RULE(TAIL_ROOM) |
                            (m->in_mrgsort2 ? in_mrgsort2 : 0);
  ascref_severity severity = m->severities[rule];
  if (severity == ASCREF_SEVERITY_DEFAULT) {
    severity = bit & warnings                        ? ASCREF_SEVERITY_WARNING
               : bit & (in_mrgsort2 | RULE(NAN_KEY)) ? ASCREF_SEVERITY_OFF
                                                     : ASCREF_SEVERITY_ERROR;
  }
  if (severity != ASCREF_SEVERITY_OFF) m->result.rules |= bit;
  if (severity == ASCREF_SEVERITY_ERROR) m->result.refused = true;
  return false;
}

static void set_severity(model* m, int64_t rule, int64_t severity) {
  const rule_set fixed =
      RULE(BAD_ARGUMENT) | RULE(NULL_OPERAND) | RULE(NOT_IN_UB) | RULE(NOT_IN_GM) |
      RULE(UB_OVERFLOW) | RULE(BUFFER_OVERRUN) | RULE(MISALIGNED) | RULE(OPERAND_OVERLAP) |
      RULE(REPEAT_RANGE) | RULE(REPEAT_SHAPE) | RULE(VALID_BIT) | RULE(QUEUE_LENGTH) |
      RULE(UNSUPPORTED_ON_CHIP) | RULE(EVENTS_EXHAUSTED) | RULE(QUEUE_STATE) | RULE(TMP_SIZE) |
      RULE(TILE_SHAPE) | RULE(TILE_GROUP) | RULE(BARRIER_DEADLOCK) | RULE(TRACE_FAILED);
  const bool lowers = severity == ASCREF_SEVERITY_OFF || severity == ASCREF_SEVERITY_WARNING;
  if (need(within(rule, 1, ASCREF_RULE_TRACE_FAILED) && within(severity, 0, 3) &&
               !(lowers && (fixed >> rule & 1)),
           BAD_ARGUMENT)) {
    m->severities[rule] = (ascref_severity)severity;
  }
}

enum { MANAGES = -1 };

static ascref_dialect dialect_of(const step* s) {
  switch (s->op) {
    case OP_KERNEL_END:
    case OP_ALLOC:
    case OP_PLACE:
    case OP_FREE:
    case OP_DECLARE: return MANAGES;
    case OP_COPY:
    case OP_COPY_ALIGN:
    case OP_COPY_BURSTS:
    case OP_SET_PADDING:
    case OP_BROADCAST: return ASCREF_DIALECT_C;
    case OP_BITSORT:
    case OP_MRGSORT4:
    case OP_COUNTS:
    case OP_BARRIER:
    case OP_NOTIFY:
    case OP_WAIT:
    case OP_LOCK:
    case OP_UNLOCK:
    case OP_GET:
    case OP_SET:
    case OP_FILL: return s->dialect;
    default: return s->op >= OP_TILE_GROUP ? ASCREF_DIALECT_TILE : ASCREF_DIALECT_ASCENDC;
  }
}

static void run_call(model* m, const step* s) {
  if (!need(within(s->dialect, 0, 2), BAD_ARGUMENT)) return;
  const ascref_dialect dialect = dialect_of(s);
  m->dialect = dialect == MANAGES ? s->dialect : dialect;
  if (dialect == ASCREF_DIALECT_C &&
      !need(m->chip == ASCREF_CHIP_950 || m->chip == ASCREF_CHIP_A2, UNSUPPORTED_ON_CHIP))
    return;
  if (dialect == ASCREF_DIALECT_TILE && !need(m->chip == ASCREF_CHIP_950, UNSUPPORTED_ON_CHIP))
    return;
  static const struct {
    step_op last;
    void (*run)(model*, const step*);
  } topics[] = {{OP_KERNEL_END, run_sync},    {OP_FREE, run_buffers}, {OP_BITSORT, run_sort},
                {OP_COUNTS, run_merge},       {OP_EXTRACT, run_sort}, {OP_GOLDEN, run_values},
                {OP_SET_PADDING, run_copy},   {OP_SET, run_sync},     {OP_GATHER_MASK, run_vector},
                {OP_QUEUE_FREE, run_buffers}, {OP_COUNT, run_tile}};
  size_t topic = 0;
  while (s->op > topics[topic].last) ++topic;
  topics[topic].run(m, s);
  if (s->sync && !refused(m)) order_everything(m);
}

outcome model_run(model* m, const step* s) {
  memset(&m->result, 0, offsetof(model, uses) - offsetof(model, result));
  if (s->op == OP_PUT) {
    run_put(m, s);
  } else if (s->op == OP_SEVERITY) {
    set_severity(m, s->n[0], s->n[1]);
  } else if (s->op == OP_RESET) {
    model_reset(m);
  } else {
    run_call(m, s);
  }
  return m->result;
}
