/* Prints steps as C, and rules by name. */
#include <inttypes.h>
#include <stdio.h>

#include "rig.h"

static void print_field(const field* f, int64_t x) {
  fprintf(stderr, "%s = ", f->name);
  if (x == INT64_MIN)
    fputs(f->kind == ADDRESS_FIELD ? "NIL" : "INT64_MIN", stderr);
  else if (f->kind == ADDRESS_FIELD && x >= GM(0))
    fprintf(stderr, "GM(%" PRId64 ")", x - GM(0));
  else
    fprintf(stderr, f->kind == BITS_FIELD && x > 9 ? "0x%" PRIX64 : "%" PRId64, x);
}

void print_step(const step* s) {
  const operation* o = operation_of(s->op);
  const field_list* fields = fields_of(s->op);
  fprintf(stderr, "{OP_%s", o->name);
  if (s->type != 0) fprintf(stderr, ", .type = %d", s->type);
  if (s->dialect != 0) fprintf(stderr, ", .dialect = %d", s->dialect);
  if (s->sync) fputs(", .sync = true", stderr);
  if (fields->count != 0) fprintf(stderr, ", .%s = {", o->arguments);
  for (int i = 0; i < fields->count; ++i) {
    if (i != 0 && s->words[i] == 0) continue;
    if (i != 0) fputs(", ", stderr);
    print_field(&fields->of[i], s->words[i]);
  }
  fputs(fields->count != 0 ? "}}" : "}", stderr);
}

void print_rules(rule_set rules) {
  for (ascref_rule rule = 1; ascref_rule_describe(rule) != NULL; ++rule) {
    if (rules >> rule & 1) fprintf(stderr, " %s", ascref_rule_describe(rule)->name);
  }
  fputs(rules != 0 ? "\n" : " nothing\n", stderr);
}
