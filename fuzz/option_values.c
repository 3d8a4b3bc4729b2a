/* Each option has the effect of its last value, and changes nothing else. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <acl/acl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "output.h"

/* The options with two values. */
enum {
  CONTINUES,
  NO_AUTO_SYNC,
  GM_FILLED,
  ACL_ZEROS,
  TIES_BY_INDEX,
  JSON,
  STRICT,
  SUMMARY,
  NO_STACKS,
  PRINTS_SUPPRESSIONS,
  SWITCHES
};

static const char* const switches[SWITCHES][3] = {{"on_error", "abort", "continue"},
                                                  {"auto_sync", "on", "off"},
                                                  {"gm_alloc", "zeros", "fill"},
                                                  {"acl_malloc", "fill", "zeros"},
                                                  {"tile_ties", "position", "index"},
                                                  {"format", "text", "json"},
                                                  {"warnings", "warning", "error"},
                                                  {"summary", "0", "1"},
                                                  {"stacks", "on", "off"},
                                                  {"print_suppressions", "0", "1"}};

static const struct chip {
  const char* names[7];
  int64_t count, ub_bytes;
} chips[] = {{{"950", "a5", "950pr", "950dt", "3510", "dav-3510"}, 6, 253952},
             {{"a2", "a3", "910b", "910c", "2201", "dav-2201"}, 6, 196608},
             {{"310p", "2002"}, 2, 262144},
             {{"kirin", "kirinx90", "kirin9030"}, 3, 120832}};

typedef struct {
  char text[1024];
  bool is_on[SWITCHES], is_portable, traces;
  ascref_chip chip;
  int64_t ub_bytes, spin_limit; /* 0 for the default */
  ascref_severity of_missing_counts;
} settings;

#define ADD(s, ...) \
  snprintf((s)->text + strlen((s)->text), sizeof(s)->text - strlen((s)->text), __VA_ARGS__)

static void add_item(decoder* d, settings* s) {
  static const char* const severities[] = {[ASCREF_SEVERITY_OFF] = "off", "warning", "error"};
  const int64_t which = pick(d, SWITCHES + 6);
  if (which < SWITCHES) {
    s->is_on[which] = !one_in(d, 4);
    ADD(s, "%s=%s", switches[which][0], switches[which][1 + s->is_on[which]]);
  } else if (which == SWITCHES) {
    s->chip = (ascref_chip)pick(d, 4);
    ADD(s, "chip=%s", chips[s->chip].names[pick(d, chips[s->chip].count)]);
  } else if (which == SWITCHES + 1) {
    s->ub_bytes = 1024 + 32 * pick(d, 4096);
    ADD(s, one_in(d, 2) ? "ub_bytes=0x%lx" : "ub_bytes=%ld", (long)s->ub_bytes);
  } else if (which == SWITCHES + 2) {
    s->spin_limit = 1000 + pick(d, 3000);
    ADD(s, "spin_limit=%ld", (long)s->spin_limit);
  } else if (which == SWITCHES + 3) {
    s->is_portable = one_in(d, 2);
    ADD(s, "isa=%s", s->is_portable ? "portable" : "auto");
  } else if (which == SWITCHES + 4) {
    s->traces = !one_in(d, 4);
    ADD(s, "%s", s->traces ? trace_option() : "trace=none");
  } else {
    s->of_missing_counts = (ascref_severity)(ASCREF_SEVERITY_OFF + pick(d, 3));
    ADD(s, "counts-unavailable=%s", severities[s->of_missing_counts]);
  }
  ADD(s, "%c", ",; \n"[pick(d, 4)]);
}

static const ascref_call ascendc = {sizeof ascendc, 0,   ASCREF_DIALECT_ASCENDC, 1, "kernel.cpp",
                                    NULL,           NULL};

/* The rule of the one finding since the last time, or 0 for none. */
static ascref_rule take_rule(ascref_core* core) {
  const uint64_t count = ascref_diagnostic_count(core);
  const ascref_rule rule = count == 1 ? ascref_diagnostic_get(core, 0)->rule : -(ascref_rule)count;
  ascref_core_reset(core);
  return rule;
}

static void check_identity(const settings* s, const ascref_core_info* info) {
  ascref_core_info usual = {.struct_size = sizeof usual};
  ascref_core_get_info(rig_for((setup){.small_ub = true})->subjects->core, &usual);
  expect_of(s->text, info->chip == s->chip && strcmp(info->chip_name, chips[s->chip].names[0]) == 0,
            "the chip is wrong");
  expect_of(s->text,
            (int64_t)info->ub_bytes == (s->ub_bytes != 0 ? s->ub_bytes : chips[s->chip].ub_bytes),
            "UB has the wrong size");
  expect_of(s->text, strcmp(info->isa, s->is_portable ? "portable" : usual.isa) == 0,
            "the instruction set is wrong");
}

static void check_auto_sync(const settings* s, ascref_core* core, uint8_t* ub) {
  uint8_t gm[32] = {0};
  const ascref_operand element = ascref_operand_at(ub);
  ascref_scalar_store(core, &ascendc, ASCREF_UB, &element, gm, 1);
  ascref_copy_elements(core, &ascendc, ASCREF_UB_TO_GM, 1, ascref_operand_sized(gm, 32), element,
                       32);
  expect_of(s->text, take_rule(core) == (s->is_on[NO_AUTO_SYNC] ? ASCREF_RULE_MISSING_SYNC : 0),
            "auto_sync has the wrong effect");
}

static void check_new_memory(const settings* s, ascref_core* core) {
  void* memory = NULL;
  ascref_gm_create(core, NULL, 64, 0, &memory);
  expect_of(s->text, *(uint16_t*)memory == (s->is_on[GM_FILLED] ? ASCREF_FILL_PATTERN : 0),
            "gm_alloc has the wrong effect");
  ascref_gm_free(core, NULL, memory);
  ascref_core* previous = ascref_current_swap(core);
  aclrtSetDevice(0);
  aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST);
  expect_of(s->text, *(uint16_t*)memory == (s->is_on[ACL_ZEROS] ? 0 : ASCREF_FILL_PATTERN),
            "acl_malloc has the wrong effect");
  aclrtFree(memory);
  aclrtResetDevice(0);
  ascref_current_swap(previous);
}

/* Two runs of equal scores, of which the later has the smaller indices. */
static void check_tile_ties(const settings* s, ascref_core* core, uint8_t* ub) {
  ascref_tile tiles[4];
  for (int64_t i = 0; i < 4; ++i)
    tiles[i] = (ascref_tile){sizeof *tiles,  ASCREF_F32, ASCREF_UB, 0, 256 * i, 1,
                             i < 2 ? 8 : 16, -1,         -1,        0, 0};
  for (uint32_t i = 0; i < 8; ++i)
    memcpy(ub + (size_t)(i / 4 * 256 + i % 4 * 8), (uint32_t[]){0, i ^ 4}, 8);
  ascref_rule_set_severity(core, ASCREF_RULE_TIE_ORDER, ASCREF_SEVERITY_OFF);
  ascref_tile_mrgsort2(core, NULL, &tiles[2], &tiles[3],
                       (const ascref_tile*[]){&tiles[0], &tiles[1]}, 2, 0);
  expect_of(s->text, ub[512 + 4] == (s->is_on[TIES_BY_INDEX] ? 0 : 4) && take_rule(core) == 0,
            "tile_ties has the wrong effect");
}

static void spin(ascref_core* block, void* laps) {
  static uint32_t flag;
  const ascref_operand element = ascref_operand_sized(&flag, sizeof flag);
  for (uint32_t value = 0; *(int64_t*)laps < 10000; ++*(int64_t*)laps)
    ascref_scalar_load(block, &ascendc, ASCREF_GM, &element, &value, sizeof value);
}

static void check_spin_limit(const settings* s, ascref_core* core) {
  int64_t laps = 0;
  ascref_launch_kernel(core, NULL,
                       &(ascref_launch_spec){sizeof(ascref_launch_spec), 0, 1, spin, &laps});
  expect_of(s->text,
            take_rule(core) == ASCREF_RULE_BARRIER_DEADLOCK && laps >= s->spin_limit &&
                laps < s->spin_limit + 16,
            "spin_limit has the wrong effect");
}

static void read_counts(ascref_core* core, uint32_t flags) {
  ascref_call call = ascendc;
  call.flags = flags;
  uint16_t counts[4];
  ascref_merge_read_counts(core, &call, counts);
}

static bool aborts(ascref_core* core) {
  const pid_t child = fork();
  if (child == 0) {
    signal(SIGABRT, _exit);
    capture_output();
    read_counts(core, ASCREF_CALL_VENDOR);
    _exit(0);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) continue;
  return WIFEXITED(status) && WEXITSTATUS(status) == SIGABRT;
}

static void check_finding(decoder* d, const settings* s, ascref_core* core) {
  ascref_severity level = s->of_missing_counts;
  if (level == ASCREF_SEVERITY_DEFAULT)
    level = ascref_rule_describe(ASCREF_RULE_COUNTS_UNAVAILABLE)->severity;
  if (level == ASCREF_SEVERITY_WARNING && s->is_on[STRICT]) level = ASCREF_SEVERITY_ERROR;
  const bool is_fatal = level == ASCREF_SEVERITY_ERROR && !s->is_on[CONTINUES];
  if (level == ASCREF_SEVERITY_ERROR && one_in(d, 4))
    expect_of(s->text, aborts(core) == is_fatal, "on_error has the wrong effect");

  capture_output();
  read_counts(core, is_fatal ? 0 : ASCREF_CALL_VENDOR);
  const char* printed = captured_output();
  const ascref_diagnostic* found = ascref_diagnostic_get(core, 0);
  expect_of(s->text, (found != NULL ? found->severity : ASCREF_SEVERITY_OFF) == level,
            "a rule has the wrong severity");
  if (found == NULL) return;
  expect_of(s->text, is_fatal || (*printed == '{') == s->is_on[JSON],
            "format has the wrong effect");
  expect_of(s->text, (found->stack_depth == 0) == s->is_on[NO_STACKS],
            "stacks has the wrong effect");
  expect_of(s->text,
            (strstr(found->detail, "suppression: counts-unavailable file=kernel.cpp line=1") !=
             NULL) == s->is_on[PRINTS_SUPPRESSIONS],
            "print_suppressions has the wrong effect");
}

void fuzz_option_values(const uint8_t* data, size_t size) {
  decoder d = decoder_for(data, size);
  settings s = {0};
  trace_option(); /* it empties the file */
  for (int64_t count = pick(&d, 12); count > 0; --count) add_item(&d, &s);
  ascref_core* core = NULL;
  expect_of(s.text, ascref_core_create(s.text, &core, NULL, 0) == ASCREF_OK,
            "the options are refused");
  ascref_core_info info = {.struct_size = sizeof info};
  ascref_core_get_info(core, &info);
  check_identity(&s, &info);
  check_auto_sync(&s, core, info.ub);
  check_new_memory(&s, core);
  if (s.chip == ASCREF_CHIP_950) check_tile_ties(&s, core, info.ub);
  if (s.spin_limit != 0 && !s.traces) check_spin_limit(&s, core);
  check_finding(&d, &s, core);

  capture_output();
  ascref_core_destroy(core);
  const char* summary = captured_output();
  const char* start = !s.is_on[SUMMARY] ? "" : s.is_on[JSON] ? "{\"summary\":" : "ascref: chip ";
  expect_of(s.text, strncmp(summary, start, strlen(start) + !s.is_on[SUMMARY]) == 0,
            "summary has the wrong effect");
  json_t* trace = read_trace();
  expect_of(s.text, (trace != NULL) == s.traces, "trace has the wrong effect");
  json_decref(trace);
}
