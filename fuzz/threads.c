/* Programs of SIMT threads with branches and loops, against the oracle of threads. Each thread
 * reads the program, and keeps its place in it as code from ascref-cc does. */
#include "thread_block.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "decoder.h"

enum { CAST = 4, SHARED_WORDS = 3, MEMORY_BYTES = 8 * MOST_THREADS + 64, MOST_REPORTS = 1024 };

typedef struct {
  thread_program program;
  int cast[CAST]; /* the threads that most statements are for */
  int work;       /* accesses so far, at most */
  ascref_core* core;
  uint8_t* memory;
  uint32_t values[MOST_THREADS];
  uint32_t divergent_lines;
  int race_count;
  struct {
    int earlier, later;
  } races[MOST_REPORTS];
  thread_model oracle;
} run;

static void fail(const run* r, const char* what, int number) {
  fprintf(stderr, "%s: %d, with %d threads\n", what, number, r->program.threads);
  for (int at = 0; at < r->program.count; ++at) {
    const statement* s = &r->program.statements[at];
    fprintf(stderr, "%2d: kind %d to line %d, operation %d, bytes %d+%d*t size %d, value %u, for ",
            at + 1, s->kind, s->end, s->operation, s->offset, s->stride, s->size, s->value);
    for (int t = 0; t < r->program.threads; ++t) fputc('0' + s->times[t], stderr);
    fputc('\n', stderr);
  }
  abort();
}

/* Decoding */

static void decode_threads(decoder* d, const run* r, statement* s, bool is_for_all) {
  const int64_t manner = is_for_all ? 0 : pick(d, 6);
  const int period = 2 + (int)pick(d, 4);
  for (int t = 0; t < r->program.threads; ++t) {
    if (s->kind == THREAD_LOOP) {
      s->times[t] = (uint8_t)((t + manner) % period % 3);
    } else {
      s->times[t] = manner == 0 || (manner == 1 && t % period == 0);
    }
  }
  if (manner > 1) s->times[r->cast[pick(d, CAST)]] = 1;
  if (manner > 4) s->times[r->cast[pick(d, CAST)]] = 1;
}

static void decode_access(decoder* d, statement* s) {
  s->size = s->kind <= PLAIN_STORE ? (int)PICK_FROM(d, 4, 4, 4, 2, 1) : 4;
  s->offset = 4 * (int)pick(d, SHARED_WORDS) + s->size * (int)pick(d, 4 / s->size);
  s->stride = one_in(d, 4) ? s->size * (1 + (int)pick(d, 2)) : 0;
  s->value =
      s->kind == ATOMIC_UPDATE ? 1 + (uint32_t)pick(d, 3) : 0x01010101U * (uint32_t)pick(d, 4);
  s->operation = ASCREF_ATOMIC_ADD + (int)pick(d, ASCREF_ATOMIC_DEC);
  s->expected = (uint32_t)pick(d, 2);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void decode_statements(decoder* d, run* r, int count, int depth) {
  thread_program* const p = &r->program;
  for (; count != 0 && p->count < MOST_STATEMENTS; --count) {
    statement* const s = &p->statements[p->count++];
    s->kind = (statement_kind)PICK_FROM(d, PLAIN_LOAD, PLAIN_LOAD, PLAIN_STORE, PLAIN_STORE,
                                        VOLATILE_LOAD, VOLATILE_STORE, ATOMIC_UPDATE, WARP_EXCHANGE,
                                        THREAD_FENCE, THREAD_BARRIER, THREAD_BRANCH, THREAD_LOOP);
    if (one_in(d, 24)) s->kind = THREAD_RETURN;
    if ((s->kind == THREAD_BARRIER && depth != 0) || (s->kind > THREAD_RETURN && depth == 2))
      s->kind = WARP_EXCHANGE;
    const bool is_teamwork = s->kind == WARP_EXCHANGE || s->kind == THREAD_FENCE;
    decode_threads(d, r, s, s->kind == THREAD_BARRIER || (is_teamwork && !one_in(d, 3)));
    if (s->kind <= ATOMIC_UPDATE) {
      decode_access(d, s);
      int threads = 0;
      for (int t = 0; t < p->threads; ++t) threads += s->times[t];
      r->work += threads << depth;
      if (r->work > MOST_THREAD_ACCESSES) memset(s->times, 0, sizeof s->times);
    } else {
      s->operation = (int)pick(d, ASCREF_WARP_SHUFFLE_XOR + 1);
      s->type = (ascref_type)PICK_FROM(d, ASCREF_U32, ASCREF_I32, ASCREF_F32);
      s->lane = (int)pick(d, s->operation == ASCREF_WARP_SHUFFLE_XOR ? 32 : 40);
      s->width = 32 >> PICK_FROM(d, 0, 0, 1, 2, 4, 5);
      s->value = (uint32_t)PICK_FROM(d, 0, 1, 40, 4000);
    }
    if (s->kind > THREAD_RETURN) decode_statements(d, r, 1 + (int)pick(d, 3), depth + 1);
    s->end = p->count;
  }
}

/* The threads */

static void access_memory(run* r, const statement* s, const ascref_call* call, int thread) {
  thread_access access = {.thread = thread,
                          .line = (int)call->line,
                          .offset = s->offset + s->stride * thread,
                          .size = s->size,
                          .stores = s->kind != PLAIN_LOAD && s->kind != VOLATILE_LOAD,
                          .is_flag = s->kind >= VOLATILE_LOAD,
                          .is_atomic = s->kind == ATOMIC_UPDATE};
  uint8_t* const bytes = r->memory + access.offset;
  if (access.is_atomic) {
    uint64_t old = 0;
    ascref_atomic_update(r->core, call, s->operation, ASCREF_U32, ascref_operand_at(bytes),
                         s->value, s->expected, &old);
    const uint32_t expected = atomic_value(s, (uint32_t)old);
    if (memcmp(bytes, &expected, 4) != 0) fail(r, "an atomic is wrong, at line", access.line);
    access.stores = s->operation != ASCREF_ATOMIC_CAS || expected != old;
  } else {
    const uint32_t flags =
        (access.stores ? ASCREF_PLAIN_WRITE : 0) | (access.is_flag ? ASCREF_PLAIN_VOLATILE : 0);
    if (!ascref_plain_access_try(r->core, bytes, (uint64_t)s->size, flags, s))
      ascref_plain_access_check(r->core, call, bytes, (uint64_t)s->size, flags, s);
    for (int i = 0; i < s->size && access.stores; ++i) {
      access.changed |= (unsigned)(bytes[i] != (uint8_t)s->value) << i;
      bytes[i] = (uint8_t)s->value;
    }
  }
  thread_accesses(&r->oracle, access);
}

static void meet(run* r, const statement* s, const ascref_call* call, int thread) {
  thread_arrives(&r->oracle, thread);
  if (s->kind == THREAD_BARRIER) {
    ascref_simt_barrier(r->core, call);
  } else if (s->kind == THREAD_FENCE) {
    ascref_simt_fence(r->core, call, s->width == 32);
  } else {
    uint64_t result = 0;
    ascref_simt_exchange(r->core, call, s->operation, s->type, offered_value(s, r->values[thread]),
                         s->lane, s->width, &result);
    r->values[thread] = next_value(r->values[thread], (uint32_t)result);
  }
  thread_leaves(&r->oracle, thread, s->kind);
}

/* Returns whether the thread goes on. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool interpret(run* r, int thread, int begin, int end, ascref_simt_frame* frame) {
  bool goes_on = true;
  for (int at = begin; at < end && goes_on; at = r->program.statements[at].end) {
    const statement* s = &r->program.statements[at];
    const ascref_call call = {sizeof call, .line = (uint32_t)at + 1, .file = "program"};
    frame->statement = call.line;
    if (s->times[thread] == 0) continue;
    if (s->kind <= ATOMIC_UPDATE) {
      access_memory(r, s, &call, thread);
    } else if (s->kind <= THREAD_BARRIER) {
      meet(r, s, &call, thread);
    } else if (s->kind == THREAD_LOOP) {
      ascref_simt_frame loop = {frame, 0, 0};
      ascref_simt_innermost = &loop;
      for (; loop.laps < s->times[thread] && goes_on; ++loop.laps)
        goes_on = interpret(r, thread, at + 1, s->end, &loop);
      ascref_simt_innermost = frame;
    } else {
      goes_on = s->kind == THREAD_BRANCH && interpret(r, thread, at + 1, s->end, frame);
    }
  }
  return goes_on;
}

static void run_thread(void* arguments) {
  run* const r = *(run**)arguments;
  ascref_simt_frame frame = {NULL, 0, 0};
  ascref_simt_innermost = &frame;
  interpret(r, (int)ascref_thread_index.x, 0, r->program.count, &frame);
  ascref_simt_innermost = NULL;
}

static void note(const ascref_diagnostic* found, void* user) {
  run* const r = user;
  if (found->rule == ASCREF_RULE_DIVERGENT_BARRIER) {
    r->divergent_lines |= 1U << found->line;
  } else if (found->rule != ASCREF_RULE_THREAD_RACE) {
    fail(r, found->message, (int)found->line);
  } else if (r->race_count != MOST_REPORTS) {
    r->races[r->race_count].earlier = (int)found->earlier->line;
    r->races[r->race_count++].later = (int)found->later->line;
  }
}

static void compare(const run* r) {
  for (int thread = 0; thread < r->program.threads; ++thread) {
    if (r->values[thread] != r->oracle.values[thread]) fail(r, "a wrong value, in thread", thread);
  }
  if (r->divergent_lines != r->oracle.divergent_lines)
    fail(r, "other barriers are reported, with bits", (int)r->divergent_lines);
  uint32_t missed = lines_that_race(&r->oracle);
  for (int i = 0; i < r->race_count; ++i) {
    if (!lines_may_race(&r->oracle, r->races[i].earlier, r->races[i].later))
      fail(r, "a false alarm, at 100 * earlier + later",
           100 * r->races[i].earlier + r->races[i].later);
    missed &= ~(1U << r->races[i].earlier | 1U << r->races[i].later);
  }
  if (missed != 0) fail(r, "a race is missed, at line", __builtin_ctz(missed));
}

void fuzz_threads(const uint8_t* data, size_t size) {
  static run kept;
  static ascref_core* core;
  static uint8_t* global;
  static ascref_buffer local;
  if (core == NULL) {
    if (ascref_core_create("chip=950", &core, NULL, 0) != ASCREF_OK) abort();
    ascref_core_set_handler(core, note, &kept);
    ascref_buffer_alloc(core, NULL, "shared", MEMORY_BYTES, &local);
    global = ascref_gm_alloc(MEMORY_BYTES);
  }
  run* const r = &kept;
  decoder d = decoder_for(data, size);
  memset(r, 0, offsetof(run, races));
  r->core = core;
  r->memory = one_in(&d, 2) ? global : local.address;
  memset(r->memory, 0, MEMORY_BYTES);
  r->program.threads = (int)PICK_FROM(&d, 2, 3, 4, 8, 32, 34, MOST_THREADS);
  for (int i = 0; i < CAST; ++i) r->cast[i] = (int)pick(&d, r->program.threads);
  for (int thread = 0; thread < MOST_THREADS; ++thread) r->values[thread] = first_value(thread);
  decode_statements(&d, r, 2 + (int)pick(&d, 14), 0);

  threads_start(&r->oracle, &r->program);
  const ascref_simt_function function = {
      sizeof function, {(uint32_t)r->program.threads, 1, 1}, {0, 0, 0}, run_thread, &r,
      sizeof(run*)};
  if (ascref_simt_run(core, NULL, &function) != ASCREF_OK) fail(r, "the call failed", 0);
  compare(r);
  ascref_kernel_end(core, NULL);
  ascref_diagnostic_clear(core);
}
