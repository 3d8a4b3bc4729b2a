/* The options parser, and diagnostics whose names are any bytes. */
#include <unistd.h>

#include "output.h"

enum { TEXT_SIZE = 16384 };

static void append(char* text, const char* more) {
  snprintf(text + strlen(text), TEXT_SIZE - strlen(text), "%s", more);
}

/* Items whose verdict is known, typed as people type them. */
static void check_known_items(decoder* d) {
  static const struct {
    const char *key, *value;
    bool valid;
  } items[] = {{"chip", "dav-3510", true},
               {"chip", "kirin", true},
               {"chip", "910", false},
               {"ub_bytes", "16777216", true},
               {"ub_bytes", "0x20", true},
               {"ub_bytes", "16777248", false},
               {"ub_bytes", "48", false},
               {"ub_bytes", "0", false},
               {"ub_bytes", "18446744073709551648", false},
               {"isa", "portable", true},
               {"isa", "mmx", false},
               {"on_error", "continue", true},
               {"tile_ties", "index", true},
               {"format", "json", true},
               {"format", "xml", false},
               {"warnings", "error", true},
               {"summary", "1", true},
               {"trace", "\"no such, trace\"", true},
               {"stacks", "off", true},
               {"stacks", "0", false},
               {"spin_limit", "1000", true},
               {"spin_limit", "999", false},
               {"trace", "''", false},
               {"trace", "t.json:chip=a2", false},
               {"trace", "none", true},
               {"suppressions", "none", true},
               {"suppressions", "\"no such, file\"", false},
               {"print_suppressions", "1", true},
               {"nan-key", "error", true},
               {"queue-empty", "off", true},
               {"misaligned", "warning", false},
               {"misaligned", "error", true},
               {"nan-key", "on", false},
               {"chips", "a2", false}};
  static const char* const separators[] = {",", ";", " ", " , ", "\t", "\r\n"};
  char text[TEXT_SIZE] = "";
  bool valid = true;
  for (int64_t count = pick(d, 4); count > 0; --count) {
    const int64_t i = pick(d, sizeof items / sizeof *items);
    char* start = text + strlen(text);
    append(text, items[i].key);
    append(text, one_in(d, 4) ? " = " : "=");
    append(text, items[i].value);
    for (char* c = start; *c != '\0' && *c != '"'; ++c) {
      if (!one_in(d, 8)) continue;
      *c = (char)(*c == '-' ? '_' : *c == '_' ? '-' : *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
    }
    append(text, separators[pick(d, 6)]);
    valid &= items[i].valid;
  }
  char error[64];
  expect_of(text,
            (ascref_options_check(text, error, sizeof error) == ASCREF_OK) == valid &&
                (*error == '\0') == valid,
            "the verdict is wrong");
  expect_of(text, access("no such, trace", F_OK) != 0, "parsing made a file");
}

static void check_hostile_name(const char* name) {
  const subject* on = rig_for((setup){.small_ub = true})->subjects;
  const ascref_call call = {.struct_size = sizeof call, .line = 1, .file = name, .name = name};
  ascref_buffer made = {0};
  ascref_buffer_alloc(on->core, &call, name, 64, &made);
  const ascref_operand local = {made.address, 0, name, 0, 0};
  ascref_copy_bytes(on->core, &call, ASCREF_GM_TO_UB, local, ascref_operand_at(on->gm), 64);
  ascref_copy_bytes(on->core, &call, ASCREF_UB_TO_UB, local, local, 32);
  ascref_pairs_bitsort(on->core, &call, ASCREF_F32, local, local,
                       (ascref_operand){NULL, 0, name, 0, 0}, 1);
  expect_of(name, ascref_diagnostic_count(on->core) >= 5, "diagnostics are missing");
  for (uint64_t i = 0; i < ascref_diagnostic_count(on->core); ++i)
    check_rendering(ascref_diagnostic_get(on->core, i));
  ascref_core_reset(on->core); /* it borrows the name until now */
}

void fuzz_options(const uint8_t* data, size_t size) {
  char text[TEXT_SIZE] = "";
  if (size != 0) memcpy(text, data, size < TEXT_SIZE ? size : TEXT_SIZE - 1);
  char error[8];
  expect_of(text,
            (ascref_options_check(text, error, sizeof error) == ASCREF_OK) == (*error == '\0'),
            "a refusal has no reason");
  text[NAME_SIZE] = '\0';
  check_hostile_name(text);
  decoder d = decoder_for(data, size);
  check_known_items(&d);
  fuzz_suppressions(data, size);
  if (one_in(&d, 8)) fuzz_option_values(data, size);
}
