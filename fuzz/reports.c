/* All that ascref writes: each diagnostic of any call as text and JSON, and for a program with
 * hostile names its stacks, its standard error, its summary and its trace. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <inttypes.h>

#include "output.h"

enum { MOST_STEPS = 24, MOST_DEPTH = 4, SLOTS = 6, SLOT_BYTES = 32 };

typedef enum { FETCH, STORE, NOTIFY, WAIT, OVERRUN } action;

/* One call, and the helpers that lead to it. */
typedef struct {
  action what;
  int slot;
  char path[MOST_DEPTH + 1]; /* the outermost first */
  bool has_run;
} move;

static struct {
  ascref_core* core;
  ascref_call call;
  uint8_t* ub;
  char file[NAME_SIZE], name[NAME_SIZE], operand[NAME_SIZE], buffer[NAME_SIZE];
} program;

static void make_call(move* m) {
  static uint8_t gm[2][SLOTS][SLOT_BYTES];
  ascref_core* core = program.core;
  const ascref_call* call = &program.call;
  const ascref_operand local = {program.ub + (size_t)m->slot * SLOT_BYTES, 0, program.operand, 0,
                                0};
  const ascref_operand global = ascref_operand_sized(gm[m->what == STORE][m->slot], SLOT_BYTES);
  const ascref_status status =
      m->what == FETCH   ? ascref_copy_bytes(core, call, ASCREF_GM_TO_UB, local, global, SLOT_BYTES)
      : m->what == STORE ? ascref_copy_bytes(core, call, ASCREF_UB_TO_GM, global, local, SLOT_BYTES)
      : m->what == NOTIFY ? ascref_pipe_notify(core, call, ASCREF_PIPE_MTE2, ASCREF_PIPE_MTE3, 0)
      : m->what == WAIT   ? ascref_pipe_wait(core, call, ASCREF_PIPE_MTE2, ASCREF_PIPE_MTE3, 0)
                          : ascref_copy_bytes(core, call, ASCREF_GM_TO_UB, local,
                                              ascref_operand_sized(gm, sizeof gm), sizeof gm);
  m->has_run = status == ASCREF_OK;
}

/* Three helpers with frames of different kinds. The statement after a call keeps it from becoming a
 * jump. NOLINTBEGIN(misc-no-recursion) */
static void follow(move* m, const char* path);

__attribute__((noinline)) static void helper_a(move* m, const char* path) {
  follow(m, path);
  __asm__ volatile("");
}

__attribute__((noinline)) static void helper_b(move* m, const char* path) {
  _Alignas(128) char aligned[8];
  follow(m, path);
  __asm__ volatile("" : : "r"(aligned));
}

__attribute__((noinline)) static void helper_c(move* m, const char* path) {
  char variable[1 + 40 * m->slot];
  follow(m, path);
  __asm__ volatile("" : : "r"(variable));
}

static void follow(move* m, const char* path) {
  switch (*path) {
    case 'a': helper_a(m, path + 1); break;
    case 'b': helper_b(m, path + 1); break;
    case 'c': helper_c(m, path + 1); break;
    default: make_call(m);
  }
  __asm__ volatile("");
}
/* NOLINTEND(misc-no-recursion) */

static void expect_path(const ascref_frame* frames, uint32_t depth, const move* m) {
  expect_of(program.file,
            depth != 0 && strcmp(frames[0].file, program.file) == 0 &&
                frames[0].line == program.call.line,
            "a stack does not start with its call");
  char path[MOST_DEPTH + 2] = "";
  size_t length = 0;
  while (depth-- > 1 && length <= MOST_DEPTH) {
    if (strncmp(frames[depth].function, "helper_", 7) == 0)
      path[length++] = frames[depth].function[7];
  }
  expect_of(path, strcmp(path, m->path) == 0, "a stack has the wrong helpers");
}

/* The latest move before `m` that ran and that a finding on `m` could name; null if there is none.
 */
static const move* earlier_than(const move* first, const move* m, const ascref_diagnostic* found) {
  const action wanted = found->earlier == NULL                     ? NOTIFY
                        : found->earlier->pipe == ASCREF_PIPE_MTE2 ? FETCH
                                                                   : STORE;
  for (const move* other = m; other-- != first;) {
    if (other->has_run && other->what == wanted && (wanted == NOTIFY || other->slot == m->slot))
      return other;
  }
  return NULL;
}

static void check_finding(const move* first, const move* m, const ascref_diagnostic* found) {
  check_rendering(found);
  expect_path(found->stack, found->stack_depth, m);
  if (m->what == OVERRUN && found->rule == ASCREF_RULE_BUFFER_OVERRUN)
    expect_of(found->detail, strstr(found->detail, "\n>       0 .. 192     buffer \"") != NULL,
              "an overrun has no map");
  if (found->rule != ASCREF_RULE_MISSING_SYNC && found->rule != ASCREF_RULE_DOUBLE_NOTIFY) return;
  const move* earlier = earlier_than(first, m, found);
  expect_of(found->message, earlier != NULL, "a finding names a call that never ran");
  if (earlier != NULL) expect_path(found->earlier_stack, found->earlier_stack_depth, earlier);
}

static int64_t number_at(const json_t* object, const char* key) {
  return json_integer_value(json_object_get(object, key));
}

/* A slice for each call that ran, on its pipe and in order, an arrow for each wait, and a mark for
 * each finding. */
static void check_trace(const move* moves, int count, uint64_t findings) {
  json_t* trace = read_trace();
  const move* next = moves;
  int64_t time = 0;
  int64_t notified = 0;
  int arrows = 0;
  size_t index = 0;
  const json_t* event = NULL;
  json_array_foreach(json_object_get(trace, "traceEvents"), index, event) {
    const char phase = *json_string_value(json_object_get(event, "ph"));
    if (phase == 'i') --findings;
    if (phase == 's')
      expect_of("", number_at(event, "ts") == notified + 1,
                "an arrow does not start at its notify");
    if (phase == 'f')
      expect_of("", number_at(event, "ts") == time + 1 && arrows-- == 1,
                "an arrow does not end at its wait");
    if (phase != 'X') continue;
    while (next != moves + count && !next->has_run) ++next;
    expect_of("", next != moves + count && arrows == 0,
              "the trace has a call too many, or lacks an arrow");
    expect_member(event, "name", program.name);
    const int pipe =
        next->what == FETCH || next->what == NOTIFY ? ASCREF_PIPE_MTE2 : ASCREF_PIPE_MTE3;
    expect_of("", number_at(event, "tid") == pipe + 1 && number_at(event, "ts") > time,
              "a call is drawn in the wrong place");
    const json_t* operands = json_object_get(json_object_get(event, "args"), "operands");
    expect_of("", json_array_size(operands) == (next->what <= STORE ? 2 : 0),
              "a call has the wrong operands");
    for (size_t i = 0; i < json_array_size(operands); ++i) {
      const char* use = json_string_value(json_array_get(operands, i));
      expect_of(use,
                strstr(use, i == 0 ? " writes 32 bytes from " : " reads 32 bytes from ") != NULL,
                "an operand has the wrong use");
    }
    time = number_at(event, "ts");
    if (next->what == NOTIFY) notified = time;
    arrows = next++->what == WAIT;
  }
  while (next != moves + count && !next->has_run) ++next;
  expect_of("", trace != NULL && next == moves + count && arrows == 0 && findings == 0,
            "the trace lacks a call, an arrow or a finding");
  json_decref(trace);
}

/* Returns the rest of what was printed. */
static const char* expect_printed(const char* printed, const ascref_diagnostic* found,
                                  bool is_json) {
  static char text[1 << 15];
  const size_t length = ascref_diagnostic_format(
      found, is_json ? ASCREF_FORMAT_JSON : ASCREF_FORMAT_TEXT, text, sizeof text);
  expect_of(printed, strncmp(printed, text, length) == 0, "an error was printed otherwise");
  return printed + length;
}

static void check_summary(const char* text, bool is_json, int calls, uint64_t errors) {
  char expected[128];
  sprintf(expected,
          is_json ? "\"calls\":%d,\"errors\":%" PRIu64 ",\"warnings\":0,"
                  : ": %d calls, %" PRIu64 " errors, 0 warnings,",
          calls, errors);
  json_t* json = json_loads(text, 0, NULL);
  expect_of(
      text,
      strstr(text, expected) != NULL && json_is_object(json_object_get(json, "summary")) == is_json,
      "the summary is wrong");
  json_decref(json);
}

static void run_hostile_program(decoder* d) {
  const bool is_json = one_in(d, 2);
  char options[160];
  sprintf(options, "ub_bytes=1024,on_error=continue,summary=1,format=%s,%s",
          is_json ? "json" : "text", trace_option());
  if (ascref_core_create(options, &program.core, NULL, 0) != ASCREF_OK) abort();
  pick_name(d, program.file), pick_name(d, program.name);
  pick_name(d, program.operand), pick_name(d, program.buffer);
  program.call = (ascref_call){.struct_size = sizeof program.call,
                               .flags = ASCREF_CALL_VENDOR,
                               .line = (uint32_t)pick(d, 1LL << 32),
                               .file = program.file,
                               .name = program.name,
                               .function = program.operand};
  ascref_buffer buffer = {0};
  ascref_buffer_place(program.core, &program.call, program.buffer, 0, (int64_t)SLOTS * SLOT_BYTES,
                      &buffer);
  program.ub = buffer.address;
  ascref_core_info before = {.struct_size = sizeof before};
  ascref_core_get_info(program.core, &before);

  move moves[MOST_STEPS] = {0};
  const int count = 1 + (int)pick(d, MOST_STEPS);
  uint64_t seen = 0;
  for (move* m = moves; m != moves + count; ++m) {
    m->what = (action)PICK_FROM(d, FETCH, FETCH, FETCH, STORE, STORE, NOTIFY, WAIT, OVERRUN);
    m->slot = (int)pick(d, SLOTS);
    for (int64_t depth = pick(d, MOST_DEPTH + 1); depth-- != 0;)
      m->path[depth] = (char)('a' + pick(d, 3));
    capture_output();
    follow(m, m->path);
    const char* printed = captured_output();
    for (; seen < ascref_diagnostic_count(program.core); ++seen) {
      check_finding(moves, m, ascref_diagnostic_get(program.core, seen));
      printed = expect_printed(printed, ascref_diagnostic_get(program.core, seen), is_json);
    }
    expect_of(printed, *printed == '\0', "more was printed than was found");
  }
  check_trace(moves, count, seen);
  capture_output();
  ascref_core_destroy(program.core);
  check_summary(captured_output(), is_json, (int)before.calls + count, seen);
}

static ascref_status drive_and_render(subject* on, const step* s, int64_t out[4]) {
  const ascref_status status = drive(on, s, out);
  for (uint64_t i = 0; i < ascref_diagnostic_count(on->core); ++i)
    check_rendering(ascref_diagnostic_get(on->core, i));
  return status;
}

void fuzz_reports(const uint8_t* data, size_t size) {
  setenv("NO_COLOR", "1", 1);
  decoder d = decoder_for(data, size);
  const int64_t part = pick(&d, 64);
  if (part < 12) {
    run_hostile_program(&d);
  } else if (part < 36) {
    fuzz_printing(d.data, d.size);
  } else {
    rig_driver = drive_and_render;
    (part == 63 ? fuzz_sequences : fuzz_constraints)(d.data, d.size);
    rig_driver = drive;
  }
}
