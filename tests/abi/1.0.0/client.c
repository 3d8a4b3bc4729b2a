/* A client of the whole C ABI of release 1.0.0. It is never edited: it must keep working as it is.
 * It exits with 1 on a wrong result or an unexpected error, and prints any unexpected warning. */
#include <ascref/access.h>
#include <ascref/ascref.h>
#include <ascref/base.h>
#include <ascref/composed.h>
#include <ascref/copy.h>
#include <ascref/core.h>
#include <ascref/current.h>
#include <ascref/diagnostic.h>
#include <ascref/fuzz.h>
#include <ascref/half.h>
#include <ascref/launch.h>
#include <ascref/memory.h>
#include <ascref/pool.h>
#include <ascref/sizes.h>
#include <ascref/sort.h>
#include <ascref/sync.h>
#include <ascref/tile.h>
#include <ascref/vector.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(status) CHECK((status) == ASCREF_OK)

/* Runs a call, and then a barrier over all pipes. */
#define RUN(function, ...) OK(function(core, synced(__LINE__), __VA_ARGS__))

typedef struct {
  float score;
  uint32_t index;
} Pair;

/* UB offsets. The first two hold 64 scores and their positions. */
enum { KEYS = 0, IDS = 1024, RUNS = 2048, OUT = 4096, OUT_IDS = 8192, TMP = 16384 };

static ascref_core* core;
static ascref_dialect dialect;
static char text[8192];

ASCREF_BEGIN_DECLS
ASCREF_API int main(void);
ASCREF_END_DECLS

static void print_diagnostics(void) {
  for (uint64_t i = 0; i < ascref_diagnostic_count(core); ++i) {
    ascref_diagnostic_format(ascref_diagnostic_get(core, i), ASCREF_FORMAT_TEXT, text, sizeof text);
    fputs(text, stderr);
  }
}

static void check(bool holds, const char* condition, int line) {
  if (holds) return;
  print_diagnostics();
  fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, line, condition);
  exit(1);
}

static bool same(const char* a, const char* b) { return strcmp(a, b) == 0; }
static bool has(const char* whole, const char* part) { return strstr(whole, part) != NULL; }

static const ascref_call* synced(uint32_t line) {
  static ascref_call call = ASCREF_CALL_INIT;
  call.flags = ASCREF_CALL_SYNC;
  call.dialect = dialect;
  call.line = line;
  return &call;
}

static ascref_core_info info_of(ascref_core* of) {
  ascref_core_info info = {.struct_size = sizeof info};
  OK(ascref_core_get_info(of, &info));
  return info;
}

static void* ub(size_t offset) { return (char*)info_of(core).ub + offset; }
static ascref_operand at(size_t offset) { return ascref_operand_at(ub(offset)); }
static float* floats(size_t offset) { return ub(offset); }
static int32_t* integers(size_t offset) { return ub(offset); }
static Pair* pairs(size_t offset) { return ub(offset); }

/* A permutation of 0 to 63. */
static float key(size_t position) { return (float)(position * 5 % 64); }

static void finish(void) {
  if (core == NULL) return;
  OK(ascref_kernel_end(core, ASCREF_HERE));
  print_diagnostics();
  ascref_current_swap(NULL);
  ascref_core_destroy(core);
  core = NULL;
}

static void start(const char* options, ascref_dialect in) {
  finish();
  OK(ascref_core_create(options, &core, text, sizeof text));
  ascref_current_swap(core);
  dialect = in;
  for (uint32_t i = 0; i < 64; ++i) {
    floats(KEYS)[i] = key(i);
    integers(IDS)[i] = (int32_t)i;
  }
}

static void check_records(size_t offset, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    CHECK(pairs(offset)[i].score == (float)(63 - i));
    CHECK(key(pairs(offset)[i].index) == pairs(offset)[i].score);
  }
}

static void check_packed(size_t count, bool descending) {
  for (size_t i = 0; i < count; ++i) {
    CHECK(floats(OUT)[i] == (float)(descending ? 63 - i : i));
    CHECK(key((size_t)integers(OUT_IDS)[i]) == floats(OUT)[i]);
  }
  memset(ub(OUT), 0, 256);
}

static ascref_merge merge_of(int64_t length, size_t second) {
  const ascref_merge merge = {.struct_size = sizeof merge,
                              .type = ASCREF_F32,
                              .dst = at(OUT),
                              .queues = {at(RUNS), at(second)},
                              .lengths = {length, length},
                              .valid_bit = 3,
                              .repeat = 1,
                              .suspend = 0};
  return merge;
}

static void basics(void) {
  CHECK(*ascref_version_string() != '\0');
  const ascref_status statuses[] = {ASCREF_OK, ASCREF_REFUSED, ASCREF_NO_MEMORY, ASCREF_NO_CORE,
                                    ASCREF_IO_ERROR};
  for (size_t i = 1; i < COUNT(statuses); ++i)
    CHECK(!same(ascref_status_string(statuses[i]), ascref_status_string(statuses[i - 1])));
  CHECK(ascref_core_reset(NULL) == ASCREF_NO_CORE);

  const ascref_type types[] = {ASCREF_TYPE_NONE, ASCREF_F32, ASCREF_F16, ASCREF_BF16, ASCREF_I8,
                               ASCREF_U8,        ASCREF_I16, ASCREF_U16, ASCREF_I32,  ASCREF_U32,
                               ASCREF_I64,       ASCREF_U64, ASCREF_BOOL};
  const uint32_t sizes[] = {0, 4, 2, 2, 1, 1, 2, 2, 4, 4, 8, 8, 1};
  for (size_t i = 0; i < COUNT(types); ++i) CHECK(ascref_type_size(types[i]) == sizes[i]);

  CHECK(ascref_half_from_double(1.5) == 0x3E00 && ascref_half_to_float(0xC000) == -2);
  CHECK(ascref_bfloat16_from_double(1.5) == 0x3FC0 && ascref_bfloat16_to_float(0xC000) == -2);

  CHECK(ascref_chip_from_soc("Ascend910B3") == ASCREF_CHIP_A2);
  CHECK(ascref_chip_from_soc("no chip") == -1);
  CHECK(ascref_record_size(ASCREF_CHIP_950, 2) == 8 &&
        ascref_record_size(ASCREF_CHIP_310P, 4) == 32);
}

static void options(void) {
  const struct {
    ascref_chip chip;
    const char* names[7];
  } chips[] = {
      {ASCREF_CHIP_950, {"950", "a5", "950pr", "950dt", "3510", "dav-3510"}},
      {ASCREF_CHIP_A2, {"a2", "a3", "910b", "910c", "2201", "dav-2201"}},
      {ASCREF_CHIP_310P, {"310p", "2002"}},
      {ASCREF_CHIP_KIRIN, {"kirin", "kirinx90", "kirin9030"}},
  };
  for (size_t i = 0; i < COUNT(chips); ++i) {
    for (const char* const* name = chips[i].names; *name != NULL; ++name) {
      char option[32];
      snprintf(option, sizeof option, "chip=%s", *name);
      start(option, ASCREF_DIALECT_C);
      CHECK(info_of(core).chip == chips[i].chip &&
            same(info_of(core).chip_name, chips[i].names[0]));
    }
  }
  OK(ascref_options_check(
      "isa=auto,on_error=abort;on_error=continue tile_ties=position,"
      "tile_ties=index,format=text,format=json,warnings=warning,warnings=error,summary=0,summary=1,"
      "nan-key=off,NAN_KEY=Warning,trace=\"a b.json\"",
      NULL, 0));
  CHECK(ascref_options_check("chip=none", text, sizeof text) == ASCREF_REFUSED &&
        has(text, "none"));
  ascref_core* none = NULL;
  CHECK(ascref_core_create("trace=/", &none, NULL, 0) == ASCREF_IO_ERROR && none == NULL);

  /* A host has only some of the instruction sets, but the one that it picks can be asked for. */
  const char* const sets[] = {"isa=avx2", "isa=sse4", "isa=neon", "isa=portable"};
  for (size_t i = 0; i < COUNT(sets); ++i) {
    if (has(sets[i], info_of(core).isa)) OK(ascref_options_check(sets[i], NULL, 0));
  }

  start("ub_bytes=65536,isa=portable,trace=client-trace.json", ASCREF_DIALECT_C);
  RUN(ascref_pairs_bitsort, ASCREF_F32, at(RUNS), at(KEYS), at(IDS), 2);
  const ascref_core_info info = info_of(core);
  CHECK(info.ub_bytes == 65536 && same(info.isa, "portable"));
  CHECK(info.block_index == 0 && info.block_count == 1 && info.calls == 1 && info.errors == 0);
  CHECK(info.warnings == ascref_diagnostic_count(core) && info.unbounded_operands == 0);
  CHECK(info.dropped_accesses == 0 && info.dropped_diagnostics == 0);
  finish();
  FILE* trace = fopen("client-trace.json", "r");
  CHECK(trace != NULL);
  text[fread(text, 1, sizeof text - 1, trace)] = '\0';
  CHECK(fclose(trace) == 0 && remove("client-trace.json") == 0);
  CHECK(has(text, "\"traceEvents\"") && has(text, "bitsort"));
}

static void rules(void) {
  const struct {
    ascref_rule rule;
    const char* name;
  } known[] = {
      {ASCREF_RULE_BAD_ARGUMENT, "bad-argument"},
      {ASCREF_RULE_NULL_OPERAND, "null-operand"},
      {ASCREF_RULE_NOT_IN_UB, "not-in-ub"},
      {ASCREF_RULE_NOT_IN_GM, "not-in-gm"},
      {ASCREF_RULE_UB_OVERFLOW, "ub-overflow"},
      {ASCREF_RULE_BUFFER_OVERRUN, "buffer-overrun"},
      {ASCREF_RULE_USE_AFTER_FREE, "use-after-free"},
      {ASCREF_RULE_MISALIGNED, "misaligned"},
      {ASCREF_RULE_OPERAND_OVERLAP, "operand-overlap"},
      {ASCREF_RULE_REPEAT_RANGE, "repeat-range"},
      {ASCREF_RULE_REPEAT_ZERO, "repeat-zero"},
      {ASCREF_RULE_REPEAT_SHAPE, "repeat-shape"},
      {ASCREF_RULE_VALID_BIT, "valid-bit"},
      {ASCREF_RULE_QUEUE_LENGTH, "queue-length"},
      {ASCREF_RULE_QUEUE_EMPTY, "queue-empty"},
      {ASCREF_RULE_QUEUE_UNSORTED, "queue-unsorted"},
      {ASCREF_RULE_MERGE_SOURCE_ALIGN, "merge-source-align"},
      {ASCREF_RULE_SUSPEND_ROOM, "suspend-room"},
      {ASCREF_RULE_COUNTS_UNAVAILABLE, "counts-unavailable"},
      {ASCREF_RULE_UNWRITTEN_KEY, "unwritten-key"},
      {ASCREF_RULE_NAN_KEY, "nan-key"},
      {ASCREF_RULE_TIE_ORDER, "tie-order"},
      {ASCREF_RULE_UNSUPPORTED_ON_CHIP, "unsupported-on-chip"},
      {ASCREF_RULE_COPY_SIZE, "copy-size"},
      {ASCREF_RULE_MISSING_SYNC, "missing-sync"},
      {ASCREF_RULE_MISSING_VECTOR_BARRIER, "missing-vector-barrier"},
      {ASCREF_RULE_WAIT_WITHOUT_NOTIFY, "wait-without-notify"},
      {ASCREF_RULE_DOUBLE_NOTIFY, "double-notify"},
      {ASCREF_RULE_NOTIFY_UNCONSUMED, "notify-unconsumed"},
      {ASCREF_RULE_EVENTS_EXHAUSTED, "events-exhausted"},
      {ASCREF_RULE_MUTEX_MISUSE, "mutex-misuse"},
      {ASCREF_RULE_QUEUE_STATE, "queue-state"},
      {ASCREF_RULE_TMP_SIZE, "tmp-size"},
      {ASCREF_RULE_COUNT_OVER_SIZE, "count-over-size"},
      {ASCREF_RULE_TILE_SHAPE, "tile-shape"},
      {ASCREF_RULE_TILE_GROUP, "tile-group"},
      {ASCREF_RULE_UNWRITTEN_OUTPUT, "unwritten-output"},
      {ASCREF_RULE_BARRIER_DEADLOCK, "barrier-deadlock"},
      {ASCREF_RULE_TAIL_ROOM, "tail-room"},
      {ASCREF_RULE_TRACE_FAILED, "trace-failed"},
  };
  start(NULL, ASCREF_DIALECT_C);
  for (size_t i = 0; i < COUNT(known); ++i) {
    const ascref_rule_info* rule = ascref_rule_describe(known[i].rule);
    CHECK(rule->struct_size >= sizeof *rule && rule->rule == known[i].rule);
    CHECK(same(rule->name, known[i].name) && *rule->summary != '\0');
    CHECK(has("documented measured assumed", rule->standing));
    CHECK(rule->severity >= ASCREF_SEVERITY_OFF && rule->severity <= ASCREF_SEVERITY_ERROR);
    const ascref_severity lowest = rule->fixed ? ASCREF_SEVERITY_ERROR : ASCREF_SEVERITY_WARNING;
    OK(ascref_rule_set_severity(core, rule->rule, lowest));
    OK(ascref_rule_set_severity(core, rule->rule, ASCREF_SEVERITY_DEFAULT));
    snprintf(text, sizeof text, "%s=error", known[i].name);
    OK(ascref_options_check(text, NULL, 0));
  }
  CHECK(ascref_rule_describe(0) == NULL);
}

static void count_diagnostic(const ascref_diagnostic* diagnostic, void* user) {
  *(int*)user += diagnostic->rule == ASCREF_RULE_MISALIGNED;
}

static void diagnostics(void) {
  start(NULL, ASCREF_DIALECT_C);
  static const float row[32] = {0};
  const ascref_call load = {.struct_size = sizeof load,
                            .flags = 0,
                            .dialect = ASCREF_DIALECT_C,
                            .line = 7,
                            .file = "mine.c",
                            .name = "load"};
  const ascref_operand keys = {
      .address = ub(KEYS), .size = 0, .name = "keys", .buffer = 0, .flags = 0};
  OK(ascref_copy_bytes(core, &load, ASCREF_GM_TO_UB, keys, ascref_operand_sized(row, 128), 128));
  const uint32_t line = __LINE__ + 1;
  const ascref_call sort = ASCREF_CALL_INIT;
  CHECK(ascref_pairs_bitsort(core, &sort, ASCREF_F32, at(RUNS), keys, at(IDS), 1) ==
        ASCREF_REFUSED);

  const ascref_diagnostic* race = ascref_diagnostic_get(core, 0);
  CHECK(ascref_diagnostic_count(core) == 1 && race->struct_size >= sizeof *race);
  CHECK(race->rule == ASCREF_RULE_MISSING_SYNC && race->severity == ASCREF_SEVERITY_ERROR);
  CHECK(race->line == line && same(race->file, __FILE__) && has(race->call, "bitsort"));
  CHECK(same(race->operand, "keys") && *race->message && race->detail != NULL && *race->help);
  CHECK(race->ub_begin == 0 && race->ub_end == 128 && race->block == -1);
  const ascref_race_access* earlier = race->earlier;
  CHECK(earlier->struct_size >= sizeof *earlier && earlier->line == 7);
  CHECK(same(earlier->file, "mine.c") && same(earlier->call, "load") &&
        same(earlier->operand, "keys"));
  CHECK(earlier->pipe == ASCREF_PIPE_MTE2 && earlier->writes == 1);
  CHECK(race->later->pipe == ASCREF_PIPE_V && race->later->writes == 0);

  const ascref_format json = ASCREF_FORMAT_JSON;
  const size_t length = ascref_diagnostic_format(race, json, text, sizeof text);
  CHECK(length == strlen(text));
  const char* const fields[] = {"\"rule\":\"missing-sync\"",
                                "\"number\":25",
                                "\"severity\":\"error\"",
                                "\"file\":\"mine.c\"",
                                "\"line\":7",
                                "\"call\":\"load\"",
                                "\"operand\":\"keys\"",
                                "\"block\":null",
                                "\"ub_begin\":0",
                                "\"ub_end\":128",
                                "\"message\":\"",
                                "\"detail\":\"",
                                "\"help\":\"",
                                "\"earlier\":{",
                                "\"later\":{",
                                "\"pipe\":\"MTE2\"",
                                "\"writes\":true"};
  for (size_t i = 0; i < COUNT(fields); ++i) CHECK(has(text, fields[i]));
  ascref_diagnostic_format(race, ASCREF_FORMAT_COLOUR, text, sizeof text);
  CHECK(has(text, "\033[") && has(text, "[missing-sync]"));
  OK(ascref_diagnostic_clear(core));
  OK(ascref_pipe_barrier(core, NULL, ASCREF_PIPE_ALL));

  int seen = 0;
  const ascref_handler handler = count_diagnostic;
  const ascref_call vendor = {.struct_size = sizeof vendor, .flags = ASCREF_CALL_VENDOR};
  OK(ascref_core_set_handler(core, handler, &seen));
  for (int i = 0; i <= ASCREF_MAX_KEPT_DIAGNOSTICS; ++i)
    ascref_pairs_bitsort(core, &vendor, ASCREF_F32, at(RUNS + 8), keys, at(IDS), 1);
  CHECK(seen == ASCREF_MAX_KEPT_DIAGNOSTICS + 1);
  CHECK(ascref_diagnostic_count(core) == ASCREF_MAX_KEPT_DIAGNOSTICS);
  OK(ascref_core_set_handler(core, NULL, NULL));
  OK(ascref_core_reset(core));
  CHECK(ascref_diagnostic_count(core) == 0 && *(uint16_t*)ub(KEYS) == ASCREF_FILL_PATTERN);
}

static void memory(void) {
  start(NULL, ASCREF_DIALECT_C);
  ascref_buffer placed = {.reserved = 0};
  ascref_buffer found;
  RUN(ascref_buffer_place, "placed", 0, 64, &placed);
  RUN(ascref_buffer_alloc, "found", 100, &found);
  CHECK(placed.address == ub(0) && placed.size == 64 && placed.id != 0);
  CHECK(found.address == ub(found.offset) && found.offset >= 64 && found.size == 128);

  static _Alignas(32) float local[8];
  static float host[8] = {1, 2, 3};
  float* global = ascref_gm_alloc(32);
  CHECK(global != NULL && global[7] == 0 && (uintptr_t)global % 32 == 0);
  const ascref_space space = ASCREF_GM;
  RUN(ascref_range_attach, "host", space, host, sizeof host);
  const ascref_operand aligned = {.address = local,
                                  .size = sizeof local,
                                  .flags = ASCREF_OPERAND_SIZED | ASCREF_OPERAND_ALIGNED};
  const ascref_operand tensor = {
      .address = found.address, .size = 32, .buffer = found.id, .flags = ASCREF_OPERAND_NOMINAL};
  const ascref_direction in = ASCREF_GM_TO_UB;
  RUN(ascref_copy_bytes, in, aligned, ascref_operand_at(host), 32);
  RUN(ascref_copy_bytes, ASCREF_UB_TO_UB, tensor, aligned, 32);
  RUN(ascref_copy_bytes, ASCREF_UB_TO_GM, ascref_operand_at(global), tensor, 32);
  CHECK(global[2] == 3);
  RUN(ascref_range_detach, host);
  RUN(ascref_gm_free, global);
  RUN(ascref_buffer_free, found.id);
}

static void copies(void) {
  start("chip=a2", ASCREF_DIALECT_C);
  static float global[64];
  const ascref_operand all = ascref_operand_sized(global, sizeof global);
  RUN(ascref_copy_bursts, ASCREF_UB_TO_GM, all, at(KEYS), 2, 1, 1, 0);
  CHECK(global[7] == key(7) && global[8] == key(16) && global[16] == 0);
  RUN(ascref_copy_set_padding, ASCREF_F32, 0);
  RUN(ascref_copy_align, ASCREF_GM_TO_UB, ASCREF_F32, at(OUT), all, 12);
  CHECK(floats(OUT)[2] == key(2));

  dialect = ASCREF_DIALECT_ASCENDC;
  RUN(ascref_copy_elements, ASCREF_UB_TO_GM, 4, all, at(KEYS), 64);
  const ascref_padded_copy copy = {.struct_size = sizeof copy,
                                   .direction = ASCREF_GM_TO_UB,
                                   .dst = at(OUT),
                                   .src = all,
                                   .element_size = 4,
                                   .pieces = 2,
                                   .piece_size = 20,
                                   .src_gap = 4,
                                   .dst_gap = 1,
                                   .left_padding = 1,
                                   .right_padding = 2,
                                   .padding_bits = 77,
                                   .use_padding = 1};
  RUN(ascref_copy_padded, &copy);
  CHECK(integers(OUT)[0] == 77 && floats(OUT)[5] == key(4) && integers(OUT)[7] == 77);
  CHECK(floats(OUT)[17] == key(6));
}

static void pair_sorts(void) {
  start("chip=a2", ASCREF_DIALECT_C);
  RUN(ascref_pairs_bitsort, ASCREF_F32, at(RUNS), at(KEYS), at(IDS), 2);
  ascref_merge merge = merge_of(32, RUNS + 256);
  CHECK(ascref_merge_queue_count(merge.valid_bit) == 2);
  RUN(ascref_pairs_mrgsort4, &merge);
  check_records(OUT, 64);
  merge.suspend = 1;
  RUN(ascref_pairs_mrgsort4, &merge);
  uint16_t counts[4];
  RUN(ascref_merge_read_counts, counts);
  CHECK(counts[0] == 29 && counts[1] == 32);

  uint32_t wide_counts[4];
  uint32_t in_tmp = 1;
  RUN(ascref_records_merge, &merge, wide_counts);
  CHECK(wide_counts[0] == 29 && wide_counts[1] == 32);
  RUN(ascref_records_concat, ASCREF_F32, at(KEYS), at(TMP), 2, &in_tmp);
  CHECK(in_tmp == 0);
  RUN(ascref_records_sort, ASCREF_F32, at(RUNS), at(KEYS), at(IDS), at(TMP), 2, 1);
  RUN(ascref_records_extract, ASCREF_F32, at(OUT), at(OUT_IDS), at(RUNS), 2);
  check_packed(64, true);
  RUN(ascref_golden_sort, ASCREF_F32, at(OUT), at(OUT_IDS), at(KEYS), ascref_operand_at(NULL), 64,
      5);
  check_packed(5, true);
}

static void proposal_sorts(void) {
  start("chip=310p", ASCREF_DIALECT_ASCENDC);
  CHECK(ascref_concat_tmp_size(ASCREF_CHIP_310P, 32, 4) >= 1024);
  memset(ub(TMP), 0, 1024);
  RUN(ascref_proposals_concat, ASCREF_F32, at(TMP), at(KEYS), 2, 4);
  RUN(ascref_proposals_sort16, ASCREF_F32, at(RUNS), at(TMP), 2);
  const ascref_merge merge = merge_of(16, RUNS + 512);
  RUN(ascref_proposals_mrgsort4, &merge);
  RUN(ascref_proposals_extract, ASCREF_F32, at(OUT_IDS), at(OUT), 2, 4);
  CHECK(floats(OUT_IDS)[0] == 61 && floats(OUT_IDS)[1] == 60 && floats(OUT_IDS)[31] == 0);
}

static void linked_sorts(void) {
  start("chip=a2", ASCREF_DIALECT_C);
  CHECK(ascref_current_core() == core && ascref_current_address(IDS) == (uintptr_t)ub(IDS));
  CHECK(ascref_block_idx == 0 && ascref_block_num == 1);
  float* const runs[2] = {floats(RUNS), floats(RUNS + 256)};
  asc_bitsort_f32(runs[0], ub(KEYS), ub(IDS), 1);
  asc_bitsort_sync_f32(runs[1], ub(KEYS + 128), ub(IDS + 128), 1);
  asc_mrgsort4_f32(ub(OUT), runs, 1, 32, 32, 0, 0, false, 3);
  asc_mrgsort4_sync_f32(ub(TMP), runs, 1, 32, 32, 0, 0, true, 3);
  check_records(OUT, 64);
  check_records(TMP, 61);

  uint16_t* const half_runs[2] = {ub(RUNS), ub(RUNS + 256)};
  for (size_t i = 0; i < 64; ++i) ((uint16_t*)ub(KEYS))[i] = ascref_half_from_double(key(i));
  asc_bitsort_f16(half_runs[0], ub(KEYS), ub(IDS), 1);
  asc_bitsort_sync_f16(half_runs[1], ub(KEYS + 64), ub(IDS + 128), 1);
  asc_mrgsort4_f16(ub(OUT), half_runs, 1, 32, 32, 0, 0, false, 3);
  asc_mrgsort4_sync_f16(ub(TMP), half_runs, 1, 32, 32, 0, 0, true, 3);
  uint16_t counts[4];
  asc_get_vms4_sr(counts);
  CHECK(counts[0] == 29 && counts[1] == 32 && key(pairs(TMP)[1].index) == 62);
  for (size_t i = 0; i < 64; ++i) CHECK(key(pairs(OUT)[i].index) == (float)(63 - i));
}

static void value_sorts(void) {
  start(NULL, ASCREF_DIALECT_ASCENDC);
  ascref_buffer all;
  RUN(ascref_pool_open, &all);
  RUN(ascref_pool_add_buffer, ASCREF_VECCALC, 65536, &all);
  const uint32_t ways[] = {0, ASCREF_SORT_DESCEND | ASCREF_SORT_SRC_INDEX, ASCREF_SORT_FREE_UB,
                           ASCREF_SORT_MERGE | ASCREF_SORT_DESCEND, ASCREF_SORT_REUSE_SOURCE};
  for (size_t way = 0; way < COUNT(ways); ++way) {
    for (size_t i = 0; i < 64; ++i) floats(KEYS)[i] = key(i);
    for (int32_t i = 0; i < 64; ++i) integers(IDS)[i] = i;
    const uint32_t flags = ways[way] | ASCREF_SORT_DST_INDEX;
    CHECK(ascref_sort_tmp_size(flags, ASCREF_F32, ASCREF_U32, 64) >= 0);
    const ascref_value_sort sort = {.struct_size = sizeof sort,
                                    .flags = flags,
                                    .type = ASCREF_F32,
                                    .index_type = ASCREF_U32,
                                    .dst = at(OUT),
                                    .dst_indices = at(OUT_IDS),
                                    .src = at(KEYS),
                                    .src_indices = at(IDS),
                                    .tmp = at(TMP),
                                    .count = 64};
    RUN(ascref_values_sort, &sort);
    check_packed(64, (flags & ASCREF_SORT_DESCEND) != 0);
  }

  const uint32_t picks[] = {ASCREF_TOPK_SRC_INDEX, ASCREF_TOPK_SMALLEST, ASCREF_TOPK_FINISH,
                            ASCREF_TOPK_FREE_UB, ASCREF_TOPK_NSMALL};
  for (size_t way = 0; way < COUNT(picks); ++way) {
    for (size_t i = 0; i < 64; ++i) floats(KEYS)[i] = key(i);
    for (int32_t i = 0; i < 64; ++i) integers(IDS)[i] = i;
    memset(ub(RUNS), 0, 32);
    const uint32_t flags = picks[way];
    const uint32_t inner = flags == ASCREF_TOPK_NSMALL ? 32 : 64;
    CHECK(ascref_topk_tmp_size(ASCREF_CHIP_950, flags, 4, 1, inner) <=
          ascref_topk_advised_size(ASCREF_CHIP_950, flags, 4, 1, inner));
    const ascref_topk topk = {.struct_size = sizeof topk,
                              .flags = flags,
                              .dst = at(OUT),
                              .dst_indices = at(OUT_IDS),
                              .src = at(KEYS),
                              .src_indices = at(IDS),
                              .finish = at(RUNS),
                              .tmp = at(TMP),
                              .k = 8,
                              .rows = 1,
                              .inner = inner,
                              .n = inner,
                              .type = ASCREF_F32,
                              .reserved = 0};
    RUN(ascref_values_topk, &topk);
    if (inner == 32)
      CHECK(floats(OUT)[0] == 61 && integers(OUT_IDS)[0] == 25);
    else
      check_packed(8, flags != ASCREF_TOPK_SMALLEST);
  }
  OK(ascref_pool_close(core, ASCREF_HERE));
}

static void vectors(void) {
  start("chip=a2", ASCREF_DIALECT_ASCENDC);
  RUN(ascref_vector_fill, 4, at(OUT), 9, 128);
  const ascref_lanes lanes = {.struct_size = sizeof lanes,
                              .bitwise = 1,
                              .mask = {2, 0},
                              .repeat = 2,
                              .block_stride = 1,
                              .repeat_stride = 8};
  RUN(ascref_vector_fill_lanes, 4, at(OUT), 4, &lanes);
  RUN(ascref_vector_multiply, ASCREF_I32, at(OUT), at(OUT), 3, 128);
  RUN(ascref_vector_add, ASCREF_I32, at(OUT), at(OUT), 1, 128);
  CHECK(integers(OUT)[0] == 28 && integers(OUT)[1] == 13 && integers(OUT)[65] == 13);

  RUN(ascref_vector_arange, ASCREF_I32, at(TMP), 0, 8, 16);
  RUN(ascref_vector_gather, 4, at(OUT), at(KEYS), at(TMP), 4, 16);
  CHECK(floats(OUT)[0] == key(1) && floats(OUT)[15] == key(31));
  const ascref_gather_mask gather = {.struct_size = sizeof gather,
                                     .reduce = 0,
                                     .dst = at(OUT),
                                     .src = at(KEYS),
                                     .element_size = 4,
                                     .pattern = 1,
                                     .mask = 0,
                                     .repeat = 1,
                                     .block_stride = 1,
                                     .repeat_stride = 8};
  uint64_t kept = 0;
  RUN(ascref_vector_gather_mask, &gather, &kept);
  CHECK(kept == 32 && floats(OUT)[31] == key(62));

  const struct {
    ascref_rounding rounding;
    int32_t positive, negative;
  } casts[] = {{ASCREF_ROUND_EVEN, 2, -4},
               {ASCREF_ROUND_DOWN, 2, -4},
               {ASCREF_ROUND_UP, 3, -3},
               {ASCREF_ROUND_AWAY, 3, -4},
               {ASCREF_ROUND_TO_ZERO, 2, -3}};
  memcpy(ub(KEYS), (float[]){2.5F, -3.5F, 2049}, 12);
  for (size_t i = 0; i < COUNT(casts); ++i) {
    RUN(ascref_vector_cast, ASCREF_I32, at(OUT), ASCREF_F32, at(KEYS), casts[i].rounding, 2);
    CHECK(integers(OUT)[0] == casts[i].positive && integers(OUT)[1] == casts[i].negative);
  }
  RUN(ascref_vector_cast, ASCREF_F16, at(OUT), ASCREF_F32, at(KEYS), ASCREF_ROUND_ODD, 3);
  RUN(ascref_vector_cast, ASCREF_F32, at(TMP), ASCREF_F16, at(OUT), ASCREF_ROUND_NONE, 3);
  CHECK(floats(TMP)[2] == 2050);
}

static void declare(ascref_pipe pipe, uint32_t flags) {
  const ascref_access access = {.struct_size = sizeof access,
                                .flags = flags | ASCREF_ACCESS_MAY_OVERLAP,
                                .operand = at(KEYS),
                                .space = ASCREF_UB,
                                .alignment = 32,
                                .size = 32,
                                .count = 2,
                                .stride = 64};
  ascref_access accesses[ASCREF_MAX_ACCESSES];
  for (size_t i = 0; i < COUNT(accesses); ++i) accesses[i] = access;
  OK(ascref_access_declare(core, ASCREF_HERE, pipe, accesses, ASCREF_MAX_ACCESSES));
}

/* Each access would race with the one before it, but for the calls between them. */
static void ordering(void) {
  start(NULL, ASCREF_DIALECT_C);
  declare(ASCREF_PIPE_MTE2, ASCREF_ACCESS_WRITE);
  OK(ascref_pipe_barrier(core, NULL, ASCREF_PIPE_MTE2));
  declare(ASCREF_PIPE_MTE2, ASCREF_ACCESS_WRITE);
  OK(ascref_pipe_broadcast(core, NULL, ASCREF_PIPE_MTE2, 0));
  OK(ascref_mutex_lock(core, NULL, ASCREF_PIPE_V, 3, ASCREF_LOCK_NON_BLOCK));
  declare(ASCREF_PIPE_V, ASCREF_ACCESS_READ | ASCREF_ACCESS_WRITE);
  OK(ascref_mutex_unlock(core, NULL, ASCREF_PIPE_V, 3, ASCREF_LOCK_NON_BLOCK));
  OK(ascref_mutex_lock(core, NULL, ASCREF_PIPE_MTE3, 3, ASCREF_LOCK_BLOCK));
  declare(ASCREF_PIPE_MTE3, ASCREF_ACCESS_READ);
  OK(ascref_mutex_unlock(core, NULL, ASCREF_PIPE_MTE3, 3, ASCREF_LOCK_BLOCK));
  OK(ascref_pipe_notify(core, NULL, ASCREF_PIPE_MTE3, ASCREF_PIPE_S, 1));
  OK(ascref_pipe_wait(core, NULL, ASCREF_PIPE_MTE3, ASCREF_PIPE_S, 1));
  const ascref_operand element = at(KEYS + 4);
  const float stored = 8;
  float loaded = 0;
  OK(ascref_scalar_store(core, NULL, ASCREF_UB, &element, &stored, sizeof stored));
  OK(ascref_scalar_load(core, NULL, ASCREF_UB, &element, &loaded, sizeof loaded));
  CHECK(loaded == 8 && floats(KEYS)[1] == 8);

  const ascref_pipe cube_pipes[] = {ASCREF_PIPE_M, ASCREF_PIPE_MTE1, ASCREF_PIPE_FIX};
  for (size_t i = 0; i < COUNT(cube_pipes); ++i) OK(ascref_pipe_barrier(core, NULL, cube_pipes[i]));
}

static void pool(void) {
  start("chip=a2", ASCREF_DIALECT_ASCENDC);
  int owner = 0;
  ascref_buffer buffer;
  ascref_buffer again;
  RUN(ascref_pool_open, &owner);
  CHECK(ascref_pool_owner(core) == &owner);
  RUN(ascref_pool_add_buffer, ASCREF_VECCALC, 100, &buffer);
  RUN(ascref_pool_get_buffer, buffer.id, 64, &again);
  CHECK(buffer.size == 128 && again.size == 64 && again.address == buffer.address);
  const ascref_position positions[] = {ASCREF_VECIN, ASCREF_VECOUT};
  for (size_t i = 0; i < COUNT(positions); ++i) {
    uint32_t queue = 0;
    RUN(ascref_pool_add_queue, positions[i], 1, 2, 64, &queue);
    RUN(ascref_queue_alloc, queue, &buffer);
    RUN(ascref_queue_push, queue, buffer.id);
    RUN(ascref_queue_pop, queue, &again);
    CHECK(again.id == buffer.id && again.size == 64);
    RUN(ascref_queue_free, queue, again.id);
  }
  int32_t event = -1;
  RUN(ascref_pool_fetch_event, ASCREF_PIPE_V, ASCREF_PIPE_S, &event);
  CHECK(event == 0);
  OK(ascref_pool_reset(core, ASCREF_HERE));
  OK(ascref_pool_close(core, ASCREF_HERE));
  CHECK(ascref_pool_owner(core) == NULL);
  OK(ascref_allocator_start(core, ASCREF_HERE));
}

/* Each of two blocks writes a row, and then copies the row of the other to one of its own. */
static void exchange(ascref_core* block, void* user) {
  const ascref_call call = {
      .struct_size = sizeof call, .flags = ASCREF_CALL_SYNC, .dialect = ASCREF_DIALECT_ASCENDC};
  const ascref_core_info info = info_of(block);
  const int64_t me = info.block_index;
  CHECK(info.block_count == 2 && ascref_block_idx == me && ascref_block_num == 2);
  int32_t(*rows)[16] = user;
  const ascref_operand local = ascref_operand_at(info.ub);
  OK(ascref_vector_fill(block, &call, 4, local, (uint64_t)me + 10, 16));
  OK(ascref_copy_elements(block, &call, ASCREF_UB_TO_GM, 4, ascref_operand_at(rows[me]), local,
                          16));
  OK(ascref_block_barrier(block, &call));
  OK(ascref_copy_elements(block, &call, ASCREF_GM_TO_UB, 4, local, ascref_operand_at(rows[1 - me]),
                          16));
  OK(ascref_copy_elements(block, &call, ASCREF_UB_TO_GM, 4, ascref_operand_at(rows[2 + me]), local,
                          16));
}

static void launch(void) {
  start("chip=a2", ASCREF_DIALECT_ASCENDC);
  int32_t* rows = ascref_gm_alloc(256);
  const ascref_kernel kernel = exchange;
  RUN(ascref_launch, 2, kernel, rows);
  CHECK(rows[32] == 11 && rows[63] == 10);
  RUN(ascref_gm_free, rows);
}

static ascref_tile tile_of(ascref_type type, ascref_space space, int64_t address, int64_t rows,
                           int64_t columns) {
  const ascref_tile tile = {.struct_size = sizeof tile,
                            .type = type,
                            .space = space,
                            .layout = ASCREF_LAYOUT_ND,
                            .address = address,
                            .rows = rows,
                            .columns = columns,
                            .valid_rows = -1,
                            .valid_columns = -1,
                            .mutexes = 0};
  return tile;
}

static ascref_tile row_of(int64_t address, int64_t columns) {
  return tile_of(ASCREF_F32, ASCREF_UB, address, 1, columns);
}

static void tile_sorts(void) {
  start(NULL, ASCREF_DIALECT_TILE);
  const ascref_tile keys = row_of(KEYS, 64);
  const ascref_tile ids = tile_of(ASCREF_U32, ASCREF_UB, IDS, 1, 64);
  const ascref_tile runs = row_of(RUNS, 128);
  const ascref_tile out = row_of(OUT, 128);
  const ascref_tile tmp = row_of(TMP, 128);
  RUN(ascref_tile_sort32, &runs, &keys, &ids, NULL);
  const ascref_tile halves[] = {row_of(RUNS, 64), row_of(RUNS + 256, 64)};
  const ascref_tile* const sources[] = {&halves[0], &halves[1]};
  RUN(ascref_tile_mrgsort2, &out, &tmp, sources, 2, 0);
  check_records(OUT, 64);
  RUN(ascref_tile_mrgsort, &tmp, &runs, 32);
  const ascref_call vector = {.struct_size = sizeof vector,
                              .flags = ASCREF_CALL_SYNC | ASCREF_CALL_OUTSIDE_CUBE};
  OK(ascref_tile_move(core, &vector, &runs, &tmp));
  check_records(RUNS, 64);

  ascref_tile part = keys;
  RUN(ascref_tile_set_valid_shape, &part, 1, 40);
  RUN(ascref_tile_check, &part, 256);
  CHECK(part.valid_rows == 1 && part.valid_columns == 40);
}

static void tile_groups(void) {
  start(NULL, ASCREF_DIALECT_TILE);
  const ascref_tile first = row_of(0, 64);
  const ascref_tile_group_spec spec = {
      .struct_size = sizeof spec,
      .flags = ASCREF_GROUP_ADDRESS_LIST | ASCREF_GROUP_DEPTH | ASCREF_GROUP_MANUAL,
      .first = &first,
      .depth = 2,
      .addresses = (const int64_t[]){512, 0},
      .address_count = 2,
      .mutex_ids = (const int64_t[]){0, 1, 2, 3},
      .mutex_list_sizes = (const int64_t[]){2, 2},
      .mutex_list_count = 2};
  ascref_tile_group* group = NULL;
  RUN(ascref_tile_group_create, &spec, &group);
  CHECK(ascref_tile_group_depth(group) == 2);
  const ascref_tile_choice choices[] = {ASCREF_TILE_NEXT, ASCREF_TILE_CURRENT, ASCREF_TILE_PREVIOUS,
                                        ASCREF_TILE_AT};
  for (size_t i = 0; i < COUNT(choices); ++i) {
    ascref_tile* tile = NULL;
    RUN(ascref_tile_group_select, group, choices[i], 1, &tile);
    CHECK(tile->address == (i < 2 ? 512 : 0) && tile->columns == 64);
  }
  ascref_tile_group_destroy(group);

  const ascref_layout layouts[] = {ASCREF_LAYOUT_DN, ASCREF_LAYOUT_NZ, ASCREF_LAYOUT_ZN,
                                   ASCREF_LAYOUT_ZZ, ASCREF_LAYOUT_NN};
  for (size_t i = 0; i < COUNT(layouts); ++i) {
    ascref_tile tile = tile_of(ASCREF_F16, ASCREF_L1, 0, 32, 32);
    tile.layout = layouts[i];
    RUN(ascref_tile_check, &tile, -1);
  }
}

static void tile_product(void) {
  start(NULL, ASCREF_DIALECT_TILE);
  static float square[16][16];
  for (size_t i = 0; i < 16; ++i) square[i][i] = (float)i;
  const ascref_tensor_block block = {.struct_size = sizeof block,
                                     .type = ASCREF_F32,
                                     .data = ascref_operand_sized(square, sizeof square),
                                     .rank = 2,
                                     .shape = (const int64_t[]){16, 16},
                                     .offsets = (const int64_t[]){0, 0}};
  const ascref_tile staged = tile_of(ASCREF_F32, ASCREF_L1, 0, 16, 16);
  const ascref_tile left = tile_of(ASCREF_F32, ASCREF_L0A, 0, 16, 16);
  const ascref_tile right = tile_of(ASCREF_F32, ASCREF_L0B, 0, 16, 16);
  const ascref_tile product = tile_of(ASCREF_F32, ASCREF_L0C, 0, 16, 16);
  const ascref_call cube = {.struct_size = sizeof cube,
                            .flags = ASCREF_CALL_SYNC | ASCREF_CALL_OUTSIDE_VECTOR};
  OK(ascref_tile_load(core, &cube, &staged, &block));
  RUN(ascref_tile_move, &left, &staged);
  RUN(ascref_tile_move, &right, &staged);
  RUN(ascref_tile_matmul, &product, &left, &right);
  RUN(ascref_tile_store, &block, &product);
  CHECK(square[7][7] == 49 && square[7][8] == 0);
}

static void fuzzing(void) {
  start(NULL, ASCREF_DIALECT_C);
  const uint8_t bytes[] = {3, 1, 4, 1, 5};
  ascref_fuzz fuzz = ascref_fuzz_begin(bytes, sizeof bytes);
  const ascref_fuzz begun = {.data = fuzz.data, .size = fuzz.size, .state = fuzz.state};
  const uint32_t count = ascref_fuzz_length(&fuzz, 8, 64);
  CHECK(count >= 8 && count <= 64 && begun.data == bytes && fuzz.size < begun.size);
  OK(ascref_fuzz_scores(&fuzz, ASCREF_F32, ASCREF_FUZZ_INFINITIES | ASCREF_FUZZ_NANS, ub(KEYS),
                        count));
  RUN(ascref_golden_sort, ASCREF_F32, at(OUT), at(OUT_IDS), at(KEYS), ascref_operand_at(NULL),
      count, 8);
  ascref_fuzz_expect_topk(ASCREF_F32, ub(KEYS), count, ub(OUT), ub(OUT_IDS), 8);
  OK(ascref_fuzz_queue(&fuzz, ASCREF_F32, 0, ub(RUNS), 32, 100));
  for (size_t i = 1; i < 32; ++i)
    CHECK(pairs(RUNS)[i].score <= pairs(RUNS)[i - 1].score && pairs(RUNS)[i].index >= 100);
}

int main(void) {
  void (*const parts[])(void) = {
      basics,     options,        rules,        diagnostics, memory,       copies,
      pair_sorts, proposal_sorts, linked_sorts, value_sorts, vectors,      ordering,
      pool,       launch,         tile_sorts,   tile_groups, tile_product, fuzzing};
  for (size_t i = 0; i < COUNT(parts); ++i) parts[i]();
  finish();
  return puts("ok") < 0;
}
