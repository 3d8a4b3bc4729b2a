/* Reads the lists of types that a vector call takes. */
#include <stdio.h>

#include "lanes.h"

static const struct {
  const char* name;
  int bits;
} types[] = {{"", 0},     {"f32", 32}, {"f16", 16}, {"bf16", 16}, {"s8", 8},   {"u8", 8},
             {"s16", 16}, {"u16", 16}, {"s32", 32}, {"u32", 32},  {"s64", 64}, {"u64", 64},
             {"bool", 8}, {"s4", 4},   {"f64", 64}, {"c32", 32},  {"c64", 64}, {"e4m3", 8},
             {"e5m2", 8}, {"e8m0", 8}, {"hif8", 8}, {"e2m1", 4},  {"e1m2", 4}};

int64_t bits_in(int64_t type) { return within(type, 0, ASCREF_FP4_E1M2) ? types[type].bits : 0; }

/* What follows the types in their word of the list, or null. */
static const char* find_word(const char* list, int64_t from, int64_t to) {
  char wanted[16];
  const int length = snprintf(wanted, sizeof wanted, from == to ? "%s" : "%s>%s", types[from].name,
                              types[to].name);
  for (const char* word = list; *word != '\0'; word += strspn(word, " ")) {
    if (strncmp(word, wanted, length) == 0 && strchr(":! ", word[length]) != NULL)
      return word + length;
    word += strcspn(word, " ");
  }
  return NULL;
}

static bool is_listed(const char* list, int traits, int64_t type, const vector_args* a,
                      bool has_mask) {
  const int64_t to = dst_type_of(type, a);
  if (list == NULL || bits_in(type) == 0 || bits_in(to) == 0 || !within(a->mode, 0, 7))
    return false;
  const char* rest = find_word(list, type, to);
  if (rest == NULL) return false;
  const size_t length = strcspn(rest, " ");
  const bool is_plain = (bits_in(type) == 16 || bits_in(type) == 32) && type != ASCREF_COMPLEX32;
  const bool needs_count = (traits & COUNT_ONLY) || memchr(rest, '!', length) != NULL ||
                           (type == to && !is_plain && !(traits & ANY_WIDTH));
  if (has_mask && needs_count) return false;
  return *rest == ':' ? memchr(rest, "NRFCAZOH"[a->mode], length) != NULL : a->mode == 0;
}

bool list_has(const char* list, int64_t type, int64_t dst_type, int64_t mode) {
  return is_listed(list, ANY_WIDTH, type, &(vector_args){.dst_type = dst_type, .mode = mode}, true);
}

bool takes(model* m, type_lists lists, int traits, int64_t known_flags, int64_t type,
           const vector_args* a) {
  enum { C_API = 4 };
  if (lists[C_API] == NULL) m->dialect = ASCREF_DIALECT_ASCENDC;
  if (lists[ASCREF_CHIP_950] == NULL) m->dialect = ASCREF_DIALECT_C;
  const bool in_c = m->dialect == ASCREF_DIALECT_C;
  const int chips = in_c ? C_CHIPS : m->dialect == ASCREF_DIALECT_TILE ? ON_950 : ANY_CHIP;
  if (!need(chips >> m->chip & 1, UNSUPPORTED_ON_CHIP) ||
      !need(within(a->form, 0, ASCREF_LANES_COUNT_OR_REGISTER) && (a->flags & ~known_flags) == 0,
            BAD_ARGUMENT) ||
      !need(!in_c || m->chip == ASCREF_CHIP_A2, UNSUPPORTED_ON_CHIP))
    return false;
  if (is_listed(lists[in_c ? C_API : m->chip], traits, type, a, has_strides(a))) return true;
  for (int other = 0; other <= C_API; ++other) {
    if (is_listed(lists[other], traits, type, a, false)) return need(false, UNSUPPORTED_ON_CHIP);
  }
  return need(false, BAD_ARGUMENT);
}
