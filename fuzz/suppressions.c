/* The reader of suppressions files, and the lines that reports print for it. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <ascref/ascref.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "targets.h"

enum { NAME_SIZE = 48, ERROR_SIZE = 2048 };

static void expect(bool holds, const char* what, const void* bytes, size_t size) {
  if (holds) return;
  fprintf(stderr, "%s:\nconst char text[] = \"", what);
  for (size_t i = 0; i < size; ++i) fprintf(stderr, "\\%03o", ((const uint8_t*)bytes)[i]);
  fputs("\";\n", stderr);
  abort();
}

/* The option that names a file of these bytes. The path is always the same. */
static const char* option_for(const void* bytes, size_t size) {
  static int file = -1;
  static char option[64];
  if (file < 0) file = memfd_create("suppressions", MFD_CLOEXEC);
  if (ftruncate(file, 0) != 0 || (size != 0 && pwrite(file, bytes, size, 0) != (ssize_t)size))
    abort();
  snprintf(option, sizeof option, "ub_bytes=32,suppressions=/proc/self/fd/%d", file);
  return option;
}

/* Any bytes get a verdict, and the same one as Windows would save them. */
static void check_reading(const uint8_t* data, size_t size) {
  char reason[ERROR_SIZE];
  const bool is_read =
      ascref_options_check(option_for(data, size), reason, ERROR_SIZE) == ASCREF_OK;
  unsigned line = 0;
  unsigned lines = 1;
  static uint8_t saved[3 + 2 * MAX_INPUT] = {0xEF, 0xBB, 0xBF};
  size_t length = size >= 3 && memcmp(data, saved, 3) == 0 ? 0 : 3;
  for (size_t i = 0; i < size; ++i) {
    lines += data[i] == '\n' || data[i] == '\r';
    if (data[i] == '\n' && (i == 0 || data[i - 1] != '\r')) saved[length++] = '\r';
    saved[length++] = data[i];
  }
  expect(is_read || (sscanf(reason, "/proc/self/fd/%*d:%u: ", &line) == 1 && line - 1 < lines),
         "a refusal names no line of the file", data, size);
  for (const char* c = reason; *c != '\0'; ++c)
    expect((uint8_t)*c >= ' ', "a refusal has a control character", data, size);
  char again[ERROR_SIZE];
  ascref_options_check(option_for(saved, length), again, ERROR_SIZE);
  expect(strcmp(reason, again) == 0, "a mark or CRLF changed the verdict", data, size);
}

/* Returns whether the finding was reported, and then gives the line that would suppress it. */
static bool is_reported(const char* options, const ascref_call* call, char line[ERROR_SIZE]) {
  ascref_core* core = NULL;
  expect(ascref_core_create(options, &core, NULL, 0) == ASCREF_OK, "a printed line is refused",
         line, strlen(line));
  uint16_t counts[4];
  ascref_merge_read_counts(core, call, counts);
  const ascref_diagnostic* found = ascref_diagnostic_get(core, 0);
  if (found != NULL) snprintf(line, ERROR_SIZE, "%s", found->suppression);
  ascref_core_destroy(core);
  return found != NULL;
}

/* Whatever a site is called, its printed line accepts it, and not its neighbour. */
static void check_printed_line(const uint8_t* data, size_t size) {
  char name[NAME_SIZE + 1] = "";
  if (size != 0) memcpy(name, data, size < NAME_SIZE ? size : NAME_SIZE);
  ascref_call call = ASCREF_CALL_INIT;
  call.file = size % 2 == 0 ? name : NULL;
  call.function = name;
  char line[ERROR_SIZE] = "";
  expect(is_reported("ub_bytes=32", &call, line), "there is no finding", data, size);
  if (*line == '\0') return;
  const char* options = option_for(line, strlen(line));
  expect(!is_reported(options, &call, line), "a printed line does not match", data, size);
  ++call.line;
  call.function = strcmp(line, "counts-unavailable function=f") == 0 ? "g" : "f";
  expect(is_reported(options, &call, line), "a printed line matches too much", data, size);
}

/* Bytes choose among the format's own words, so that short inputs reach deep. */
static void check_words(const uint8_t* data, size_t size) {
  static const char* const words[] = {"\nmissing-sync ",
                                      "\r\nTMP_SIZE\t",
                                      "\nub-overflow ",
                                      "version ",
                                      " file=",
                                      " line=",
                                      " function=",
                                      " file=a.c",
                                      "\"",
                                      "\\",
                                      "x4",
                                      "1",
                                      "../",
                                      "f<int>",
                                      " #",
                                      " "};
  char text[MAX_INPUT] = "";
  size_t length = 0;
  for (size_t i = 0; i < size && i < 12; ++i)
    length += (size_t)sprintf(text + length, "%s", words[data[i] % 16]);
  check_reading((const uint8_t*)text, length);
}

void fuzz_suppressions(const uint8_t* data, size_t size) {
  check_reading(data, size < MAX_INPUT ? size : MAX_INPUT);
  check_words(data, size);
  check_printed_line(data, size);
}
