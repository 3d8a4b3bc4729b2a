#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "output.h"

#include <sys/mman.h>
#include <unistd.h>

static FILE *real_stdout, *real_stderr;
static char* captured;
static size_t captured_size;

void capture_output(void) {
  free(captured);
  real_stdout = stdout, real_stderr = stderr;
  stdout = stderr = open_memstream(&captured, &captured_size);
}

const char* captured_output(void) {
  fclose(stdout);
  stdout = real_stdout, stderr = real_stderr;
  real_stderr = NULL;
  return captured;
}

void expect_of(const char* text, bool holds, const char* what) {
  if (holds) return;
  FILE* log = real_stderr != NULL ? real_stderr : stderr;
  fprintf(log, "%s:\nconst char* text = \"", what);
  for (; *text != '\0'; ++text)
    fprintf(log, *text >= ' ' && *text < 127 && !strchr("\"\\?", *text) ? "%c" : "\\%03o",
            (uint8_t)*text);
  fputs("\";\n", log);
  abort();
}

void pick_name(decoder* d, char name[NAME_SIZE]) {
  /* NOLINTBEGIN(misc-misleading-bidirectional) */
  static const char* const pieces[] = {"keys",
                                       "%s",
                                       "%n",
                                       "%",
                                       "\"",
                                       "\\",
                                       "\\u0041",
                                       "\n",
                                       "\r",
                                       "\t",
                                       "\033[2J",
                                       "\x7F",
                                       "\",\"x\":\"",
                                       "}]",
                                       ": ",
                                       "/",
                                       "\xE6\x8E\x92",
                                       "\xF0\x9F\x98\x80",
                                       "\xC2\x9B",
                                       "\xE2\x80\xAE",
                                       "\xE2\x80\xA8",
                                       "\xEF\xBB\xBF",
                                       "\xC0\x80",
                                       "\xED\xA0\x80",
                                       "\xF4\x90\x80\x80",
                                       "\xE0\x9F\xBF",
                                       "\xE6\x8E"};
  /* NOLINTEND(misc-misleading-bidirectional) */
  int length = 0;
  for (int64_t count = 1 + pick(d, 4); count > 0; --count) {
    length += one_in(d, 4)
                  ? sprintf(name + length, "%c", (int)(1 + pick(d, 255)))
                  : sprintf(name + length, "%s", pieces[pick(d, sizeof pieces / sizeof *pieces)]);
  }
}

static bool is_utf8(const char* text) {
  json_t* string = json_string(text);
  json_decref(string);
  return string != NULL;
}

/* Of UTF-8: ASCII's controls and the C1 ones, the marks that break or reorder a line, and a BOM. */
static bool starts_with_control(const char* text) {
  const uint8_t* c = (const uint8_t*)text;
  return c[0] < ' ' || c[0] == 0x7F || (c[0] == 0xC2 && c[1] < 0xA0) ||
         (c[0] == 0xE2 && c[1] == 0x80 && c[2] >= 0xA8 && c[2] <= 0xAE) ||
         strncmp(text, "\xEF\xBB\xBF", 3) == 0;
}

void expect_inert(const char* text) {
  expect_of(text, is_utf8(text), "the text is not UTF-8");
  for (const char* c = text; *c != '\0'; ++c)
    expect_of(text, *c == '\n' || !starts_with_control(c), "the text has a control character");
}

void expect_member(const json_t* object, const char* key, const char* value) {
  const char* found = json_string_value(json_object_get(object, key));
  expect_of(key, found != NULL, "the JSON lacks a string");
  expect_of(value,
            is_utf8(value) ? strcmp(found, value) == 0 : strstr(found, "\xEF\xBF\xBD") != NULL,
            "the JSON changed a string");
}

/* A negative number stands for null. */
static void expect_number(const json_t* object, const char* key, int64_t value) {
  const json_t* found = json_object_get(object, key);
  expect_of(key,
            value < 0 ? json_is_null(found)
                      : json_is_integer(found) && json_integer_value(found) == value,
            "the JSON changed a number");
}

static void expect_side(const json_t* side, const ascref_race_access* access) {
  static const char* const pipes[] = {
      "S", "V", "M", "MTE1", "MTE2", "MTE3", [ASCREF_PIPE_FIX] = "FIX"};
  expect_of("", json_is_null(side) == (access == NULL), "the JSON has the wrong sides");
  if (access == NULL) return;
  expect_member(side, "file", access->file);
  expect_number(side, "line", access->line);
  expect_member(side, "call", access->call);
  expect_member(side, "operand", access->operand);
  expect_member(side, "pipe", pipes[access->pipe]);
  expect_of("", json_object_get(side, "writes") == json_boolean(access->writes),
            "the JSON mixes up a read and a write");
}

static void expect_frames(const json_t* list, const ascref_frame* frames, uint32_t depth) {
  expect_of("", json_is_array(list) && json_array_size(list) == depth, "the JSON has other frames");
  for (uint32_t i = 0; i < depth; ++i) {
    const json_t* frame = json_array_get(list, i);
    expect_member(frame, "function", frames[i].function);
    expect_member(frame, "file", frames[i].file);
    expect_number(frame, "line", frames[i].line);
    if (*frames[i].file != '\0') continue;
    expect_member(frame, "binary", frames[i].binary);
    expect_number(frame, "offset", (int64_t)frames[i].offset);
  }
}

static int times_in(const char* text, const char* part) {
  int count = 0;
  for (; (text = strstr(text, part)) != NULL; ++text) ++count;
  return count;
}

static char* rendered(const ascref_diagnostic* diagnostic, ascref_format format) {
  const size_t length = ascref_diagnostic_format(diagnostic, format, NULL, 0);
  char* text = malloc(length + 1);
  ascref_diagnostic_format(diagnostic, format, text, length + 1);
  expect_of(text, length != 0 && strlen(text) == length && text[length - 1] == '\n',
            "the length is wrong");
  return text;
}

static const char* severity_of(const ascref_diagnostic* d) {
  return d->severity == ASCREF_SEVERITY_ERROR ? "error" : "warning";
}

static void check_json(const ascref_diagnostic* d) {
  char* text = rendered(d, ASCREF_FORMAT_JSON);
  expect_inert(text);
  json_t* json = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
  expect_of(text, json_object_size(json) == 19 && times_in(text, "\n") == 1,
            "the JSON is not one line with the known members");
  expect_member(json, "rule", ascref_rule_describe(d->rule)->name);
  expect_number(json, "number", d->rule);
  expect_member(json, "severity", severity_of(d));
  expect_member(json, "file", d->file);
  expect_number(json, "line", d->line);
  expect_member(json, "call", d->call);
  expect_member(json, "operand", d->operand);
  expect_number(json, "block", d->block);
  expect_number(json, "ub_begin", d->ub_begin);
  expect_number(json, "ub_end", d->ub_end);
  expect_member(json, "message", d->message);
  expect_member(json, "detail", d->detail);
  expect_member(json, "help", d->help);
  expect_side(json_object_get(json, "earlier"), d->earlier);
  expect_side(json_object_get(json, "later"), d->later);
  expect_member(json, "function", d->function);
  expect_member(json, "suppression", d->suppression);
  expect_frames(json_object_get(json, "stack"), d->stack, d->stack_depth);
  expect_frames(json_object_get(json, "earlier_stack"), d->earlier_stack, d->earlier_stack_depth);
  json_decref(json);
  free(text);
}

/* A name that is plain ASCII stands in the text as it is. */
static void expect_shown(const char* text, const char* name) {
  for (const char* c = name; *c != '\0'; ++c) {
    if ((uint8_t)*c < ' ' || (uint8_t)*c > '~') return;
  }
  expect_of(text, strstr(text, name) != NULL, "the text lacks a name");
}

/* Returns how many lines they take. */
static int expect_frames_shown(const char* text, const ascref_frame* frames, uint32_t depth) {
  if (depth < 2) return 0;
  for (uint32_t i = 0; i < depth; ++i) {
    expect_shown(text, frames[i].function);
    expect_shown(text, frames[i].file);
    expect_shown(text, frames[i].binary);
  }
  return 1 + (int)depth;
}

static void remove_colours(char* text) {
  char* kept = text;
  for (const char* c = text; *c != '\0'; ++c) {
    if (*c == '\033') {
      c += 2 + strspn(c + 2, "0123456789;");
    } else {
      *kept++ = *c;
    }
  }
  *kept = '\0';
}

static void check_text(const ascref_diagnostic* d) {
  char* text = rendered(d, ASCREF_FORMAT_TEXT);
  expect_inert(text);
  char part[64];
  const int length = sprintf(part, " [%s]\n", ascref_rule_describe(d->rule)->name);
  expect_of(text,
            strchr(text, '\n') + 1 - text > length &&
                memcmp(strchr(text, '\n') + 1 - length, part, length) == 0,
            "the first line does not end with the rule");
  sprintf(part, ":%u: %s: ", d->line, severity_of(d));
  const char* const shown[] = {*d->file != '\0' ? part : "ascref: ", d->file, d->call, d->message,
                               d->help};
  for (size_t i = 0; i < sizeof shown / sizeof *shown; ++i) expect_shown(text, shown[i]);

  /* No name may start a line of its own. */
  const int lines = 1 + (*d->detail != '\0') + times_in(d->detail, "\n") + (*d->help != '\0') +
                    expect_frames_shown(text, d->stack, d->stack_depth) +
                    expect_frames_shown(text, d->earlier_stack, d->earlier_stack_depth) +
                    times_in(text, "\n  note: compile");
  expect_of(text, times_in(text, "\n") == lines && times_in(text, "\n  ") == lines - 1,
            "the lines are not those of the fields");
  expect_of(text, strstr(text, "(null)") == NULL, "the text has a null string");

  char* coloured = rendered(d, ASCREF_FORMAT_COLOUR);
  expect_of(coloured, strchr(coloured, '\033') != NULL, "there is no colour");
  remove_colours(coloured);
  expect_of(coloured, strcmp(coloured, text) == 0, "colour changed the text");
  free(coloured);
  free(text);
}

void check_rendering(const ascref_diagnostic* diagnostic) {
  check_json(diagnostic);
  check_text(diagnostic);
}

static int trace_file(void) {
  static int file = -1;
  if (file < 0) file = memfd_create("trace", MFD_CLOEXEC);
  return file;
}

const char* trace_option(void) {
  static char option[64];
  if (ftruncate(trace_file(), 0) != 0) abort();
  snprintf(option, sizeof option, "trace=/proc/self/fd/%d", trace_file());
  return option;
}

json_t* read_trace(void) {
  const off_t size = lseek(trace_file(), 0, SEEK_END);
  if (size == 0) return NULL;
  char* text = calloc(size + 1, 1);
  if (pread(trace_file(), text, size, 0) != size) abort();
  json_t* trace = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
  expect_of(text, json_is_array(json_object_get(trace, "traceEvents")), "the trace does not parse");
  free(text);
  return trace;
}
