/* The tables of operations and of their fields. The fields are read from the text of their own
 * declarations, so that each is named once. */
#include "step.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ARGUMENTS(name, ...) \
  _Static_assert(sizeof(name##_args) <= sizeof(int64_t[STEP_WORDS]), "raise STEP_WORDS");
#include "steps/rows.def"

const step_op all_operations[] = {
#define OPERATION(name, ...) OP_##name,
#include "steps/rows.def"
};
const int operation_count = sizeof all_operations / sizeof *all_operations;

const operation* operation_of(int number) {
  static const operation operations[OP_LIMIT] = {
#define OPERATION(name, number, arguments, ...) [number] = {#name, #arguments, __VA_ARGS__},
#include "steps/rows.def"
  };
  return number < OP_LIMIT && operations[number].name != NULL ? &operations[number] : NULL;
}

typedef struct {
  const char *name, *declarations;
  field_list* fields;
} shape;

static shape shapes[] = {{"number_t", "", &(field_list){1, {{"", NUMBER_FIELD}}}},
                         {"bits_t", "", &(field_list){1, {{"", BITS_FIELD}}}},
                         {"address_t", "", &(field_list){1, {{"", ADDRESS_FIELD}}}},
                         {"offset_t", "", &(field_list){1, {{"", OFFSET_FIELD}}}},
                         {"none", ""},
#define FIELDS(name, ...) {#name, #__VA_ARGS__},
#define ARGUMENTS(name, ...) {#name, #__VA_ARGS__},
#include "steps/rows.def"
                         {NULL}};

static const field_list* fields_named(const char* name) {
  for (const shape* s = shapes; s->name != NULL && s->fields != NULL; ++s) {
    if (strcmp(s->name, name) == 0) return s->fields;
  }
  fprintf(stderr, "steps/ uses %s, which is no type of field and no earlier row\n", name);
  abort();
}

/* The declarator is "name" or "name[length]". */
static void add_fields(field_list* list, const field_list* type, const char* declarator) {
  const int name_length = (int)strcspn(declarator, "[");
  const bool is_array = declarator[name_length] != '\0';
  const long length = is_array ? strtol(declarator + name_length + 1, NULL, 10) : 1;
  if (length < 1) abort(); /* it must be written in digits */
  for (long i = 0; i < length; ++i) {
    char subscript[24] = "";
    if (is_array) snprintf(subscript, sizeof subscript, "[%ld]", i);
    for (const field* part = type->of; part != type->of + type->count; ++part) {
      field* added = &list->of[list->count++];
      added->kind = part->kind;
      if (snprintf(added->name, sizeof added->name, ".%.*s%s%s", name_length, declarator, subscript,
                   part->name) >= (int)sizeof added->name)
        abort();
    }
  }
}

static field_list* parse(const char* declarations) {
  field_list* list = calloc(1, sizeof *list);
  char* text = strdup(declarations);
  char* rest = text;
  for (char* line = NULL; (line = strtok_r(rest, ";", &rest)) != NULL;) {
    const field_list* type = fields_named(strtok_r(line, " ", &line));
    for (const char* name = NULL; (name = strtok_r(line, ", ", &line)) != NULL;)
      add_fields(list, type, name);
  }
  free(text);
  return list;
}

const field_list* fields_of(step_op op) {
  static const field_list* known[OP_LIMIT];
  if (known[op] != NULL) return known[op];
  for (shape* s = shapes; s->name != NULL; ++s) {
    if (s->fields == NULL) s->fields = parse(s->declarations);
  }
  return known[op] = fields_named(operation_of(op)->arguments);
}
