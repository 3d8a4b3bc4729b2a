/* A kernel's printf against the C library's, and its dumps against the values that were stored. */
#include <inttypes.h>

#include "output.h"

enum { TEXT_SIZE = 1 << 15, MOST_ARGUMENTS = 5, MOST_ELEMENTS = 96 };

#define APPEND(text, ...) snprintf((text) + strlen(text), TEXT_SIZE - strlen(text), __VA_ARGS__)

static float float_of(uint32_t bits) {
  float value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static uint64_t pick_word(decoder* d) {
  if (one_in(d, 2))
    return (uint64_t)PICK_FROM(d, 0, 1, -1, 127, 128, INT32_MIN, 0x7F800000, 0x3F80, INT64_MIN,
                               INT64_MAX);
  return (uint64_t)pick(d, 1LL << 32) << 32 | (uint64_t)pick(d, 1LL << 32);
}

/* Adds a conversion that suits its argument. Returns whether a device has it. */
static bool add_conversion(decoder* d, char* pattern, char* expected,
                           ascref_print_argument* argument, char string[NAME_SIZE]) {
  static const char* const styles[] = {"", "", "", "", "8", "-12", "012", "+", "#", ".3", " 9.2"};
  static const char* const lengths[] = {"", "", "l", "ll", "h", "z"};
  const char letter = "diuxXofFeGsp"[pick(d, 12)];
  const bool is_integer = strchr("diuxXo", letter) != NULL;
  const bool is_float = strchr("fFeG", letter) != NULL;
  const char* style = styles[pick(d, is_integer || is_float ? 11 : 6)];
  const char* length = is_integer ? lengths[pick(d, 6)] : "";
  APPEND(pattern, "%%%s%s%c", style, length, letter);

  char conversion[16];
  sprintf(conversion, "%%%s%s%c", style, is_integer ? "j" : "", letter);
  *argument = (ascref_print_argument){pick_word(d), (ascref_print_kind)pick(d, 2), 0};
  if (is_integer) {
    APPEND(expected, conversion, (uintmax_t)argument->bits);
  } else if (is_float) {
    *argument = (ascref_print_argument){(uint32_t)argument->bits, ASCREF_PRINT_FLOAT, 0};
    APPEND(expected, conversion, (double)float_of((uint32_t)argument->bits));
  } else if (letter == 's') {
    pick_name(d, string);
    *argument = (ascref_print_argument){(uintptr_t)string, ASCREF_PRINT_STRING, 0};
    APPEND(expected, conversion, string);
  } else {
    argument->kind = ASCREF_PRINT_POINTER;
    APPEND(expected, argument->bits != 0 ? conversion : "0", (void*)(uintptr_t)argument->bits);
  }
  return *style == '\0' && strchr("oeG", letter) == NULL && (*length == '\0' || *length == 'l');
}

static void expect_warnings(ascref_core* core, uint64_t count, const char* pattern) {
  expect_of(pattern, ascref_diagnostic_count(core) == count, "the number of warnings is wrong");
  for (uint64_t i = 0; i < count; ++i) {
    const ascref_diagnostic* found = ascref_diagnostic_get(core, i);
    expect_of(pattern, found->rule == ASCREF_RULE_TOLERATED_LIMIT, "a format breaks another rule");
    check_rendering(found);
  }
}

static void expect_output(const char* expected) {
  const char* printed = captured_output();
  if (strcmp(printed, expected) != 0) fprintf(stderr, "It printed:\n%s\n", printed);
  expect_of(expected, strcmp(printed, expected) == 0, "It should have printed");
}

static void check_known_pattern(decoder* d, ascref_core* core) {
  static char pattern[TEXT_SIZE];
  static char expected[TEXT_SIZE];
  *pattern = *expected = '\0';
  APPEND(expected, "[AIV Block 0/1] ");
  ascref_print_argument arguments[MOST_ARGUMENTS];
  char strings[MOST_ARGUMENTS][NAME_SIZE];
  uint64_t warnings = 0;
  const int64_t count = pick(d, MOST_ARGUMENTS + 1);
  for (int64_t i = 0; i < count; ++i) {
    pick_name(d, strings[i]);
    for (const char* c = strings[i]; *c != '\0'; ++c)
      APPEND(pattern, *c == '%' ? "%%%c" : "%c", *c);
    APPEND(expected, "%s", strings[i]);
    warnings += !add_conversion(d, pattern, expected, &arguments[i], strings[i]);
  }
  if (one_in(d, 8)) { /* the output ends where an argument is missing */
    APPEND(pattern, "%%s lost");
    ++warnings;
  }
  capture_output();
  ascref_debug_print(core, NULL, pattern, arguments, count);
  expect_output(expected);
  expect_warnings(core, warnings, pattern);
}

/* No format makes the library follow a number as a pointer, write through one, or print without
 * end. */
static void check_any_pattern(decoder* d, ascref_core* core) {
  static const char marks[] = "%%%%sn*$.-#09999hlLjcdfpaSm\n\033\xFF";
  char pattern[16] = "";
  for (int64_t i = pick(d, sizeof pattern); i-- != 0;)
    pattern[i] = marks[pick(d, sizeof marks - 1)];
  ascref_print_argument arguments[MOST_ARGUMENTS];
  for (int i = 0; i < MOST_ARGUMENTS; ++i)
    arguments[i] =
        (ascref_print_argument){pick_word(d), (ascref_print_kind)pick(d, ASCREF_PRINT_STRING), 0};
  capture_output();
  const ascref_status status =
      ascref_debug_print(core, NULL, pattern, arguments, pick(d, MOST_ARGUMENTS + 1));
  const char* printed = captured_output();
  expect_of(pattern,
            status == ASCREF_OK && strncmp(printed, "[AIV Block 0/1] ", 16) == 0 &&
                strncmp(printed + 16, pattern, strcspn(pattern, "%")) == 0 &&
                strlen(printed) < 1100 * (size_t)MOST_ARGUMENTS,
            "a format is refused or misprinted");
  expect_warnings(core, ascref_diagnostic_count(core), pattern);
}

static const struct dumped_type {
  ascref_type type;
  const char* name;
} dumped_types[] = {{ASCREF_F32, "float32"}, {ASCREF_F16, "float16"}, {ASCREF_BF16, "bfloat16"},
                    {ASCREF_I8, "int8"},     {ASCREF_U8, "uint8"},    {ASCREF_I16, "int16"},
                    {ASCREF_U16, "uint16"},  {ASCREF_I32, "int32"},   {ASCREF_U32, "uint32"},
                    {ASCREF_I64, "int64"},   {ASCREF_U64, "uint64"},  {ASCREF_BOOL, "bool"}};

static void append_element(char* text, ascref_type type, uint64_t bits) {
  const unsigned unused = 64 - 8 * ascref_type_size(type);
  bits = bits << unused >> unused;
  if (type == ASCREF_F32 || type == ASCREF_BF16) {
    APPEND(text, "%f", (double)float_of((uint32_t)bits << (type == ASCREF_BF16 ? 16 : 0)));
  } else if (type == ASCREF_F16) {
    APPEND(text, "%f", (double)ascref_half_to_float((uint16_t)bits));
  } else if (type == ASCREF_I8 || type == ASCREF_I16 || type == ASCREF_I32 || type == ASCREF_I64) {
    APPEND(text, "%" PRId64, (int64_t)(bits << unused) >> unused);
  } else {
    APPEND(text, "%" PRIu64, type == ASCREF_BOOL ? bits != 0 : bits);
  }
}

/* The brackets nest as the axes do. Returns the next element. NOLINTNEXTLINE(misc-no-recursion) */
static int64_t append_axis(char* text, const ascref_dump* dump, const uint64_t* values,
                           int64_t axis, int64_t next) {
  const bool is_last = axis + 1 == dump->rank;
  for (uint32_t i = 0; i < dump->shape[axis]; ++i) {
    APPEND(text, i == 0 ? "[" : is_last ? "," : ",\n");
    if (!is_last) {
      next = append_axis(text, dump, values, axis + 1, next);
    } else if (next++ < dump->count) {
      append_element(text, dump->type, values[next - 1]);
    } else {
      APPEND(text, "-");
    }
  }
  APPEND(text, "]");
  return next;
}

static void append_shaped(char* text, const ascref_dump* dump, const uint64_t* values) {
  int64_t total = 1;
  for (int64_t axis = 0; axis < dump->rank; ++axis) total *= dump->shape[axis];
  for (int64_t axis = 0; axis < dump->rank && total != dump->count; ++axis)
    APPEND(text, "%s%u", axis == 0 ? "shape is [" : ", ", dump->shape[axis]);
  if (total != dump->count) {
    APPEND(text, "], dumpSize is %" PRId64 ", %s.\n", dump->count,
           total < dump->count ? "dumpSize is greater than shapeSize" : "data is not enough");
  }
  append_axis(text, dump, values, 0, 0);
  APPEND(text, "\n");
}

static void check_dump(decoder* d, const subject* on) {
  const struct dumped_type* type =
      &dumped_types[pick(d, sizeof dumped_types / sizeof *dumped_types)];
  uint32_t shape[ASCREF_DUMP_MAX_RANK] = {0};
  for (int axis = 0; axis < 3; ++axis) shape[axis] = 1 + (uint32_t)pick(d, 4);
  const int64_t size = ascref_type_size(type->type);
  const bool in_ub = one_in(d, 2);
  ascref_dump dump = {.struct_size = sizeof dump,
                      .type = type->type,
                      .label = (uint32_t)pick_word(d),
                      .shape = shape,
                      .rank = pick(d, 4)};
  dump.space = one_in(d, 2) ? ASCREF_DUMP_ANY_SPACE : in_ub ? ASCREF_UB : ASCREF_GM;
  dump.count = one_in(d, 2) ? 1 + pick(d, MOST_ELEMENTS) : (int64_t)shape[0] * shape[1];
  /* It may end with its memory, or one block past that. */
  const int64_t last = (in_ub ? SMALL_UB : GM_BYTES) - (dump.count * size + 31) / 32 * 32;
  const int64_t offset = PICK_FROM(d, 0, 96, last, last + (dump.count * size > 32 ? 32 : 0));
  uint8_t* data = (in_ub ? on->ub : on->gm) + offset;
  dump.data = ascref_operand_at(data);
  uint64_t values[MOST_ELEMENTS] = {0};
  for (int64_t i = 0; i < dump.count && offset <= last; ++i) {
    values[i] = pick_word(d);
    memcpy(data + i * size, &values[i], size);
  }

  static char expected[TEXT_SIZE];
  *expected = '\0';
  APPEND(
      expected,
      "[AIV Block 0] DumpTensor: desc=%u, addr=0x%x, data_type=%s, position=%s, dump_size=%" PRId64
      "\n",
      dump.label, (uint32_t)(in_ub ? (uintptr_t)offset : (uintptr_t)data), type->name,
      in_ub ? "UB" : "GM", dump.count);
  if (dump.rank != 0) append_shaped(expected, &dump, values);
  for (int64_t i = 0; dump.rank == 0 && i < dump.count; ++i) {
    if (i == 0) APPEND(expected, "[");
    append_element(expected, dump.type, values[i]);
    APPEND(expected, i + 1 == dump.count ? "]\n" : i != 0 && i % 30 == 0 ? ", \n" : ", ");
  }
  capture_output();
  const ascref_status status = ascref_debug_dump(on->core, NULL, &dump);
  expect_output(offset <= last ? expected : "");
  expect_of(expected,
            (status == ASCREF_OK) == (offset <= last) &&
                ascref_diagnostic_count(on->core) == (offset > last),
            "a dump has the wrong bounds");
}

void fuzz_printing(const uint8_t* data, size_t size) {
  decoder d = decoder_for(data, size);
  const subject* on = rig_for((setup){.small_ub = true})->subjects;
  switch (pick(&d, 3)) {
    case 0: check_known_pattern(&d, on->core); break;
    case 1: check_any_pattern(&d, on->core); break;
    default: check_dump(&d, on);
  }
}
