/* Bends a legal step at a boundary, going by the list of its fields. */
#include "program.h"

static int64_t bend_number(decoder* d, int64_t x) {
  if (!within(x, INT32_MIN + 32, INT32_MAX - 32)) return x;
  if (one_in(d, 2)) return x + PICK_FROM(d, -1, 1, -1, 1, -32, 32);
  return PICK_FROM(d, -1, 0, 0, 1, 2, 3, 4, 6, 7, 8, 15, 31, 32, 33, 64, 65, 128, 255, 256, 4095,
                   4096, 8160, 8192, 65535, 65536, (1 << 21) - 1, 1 << 21, INT32_MAX, INT32_MIN);
}

static int64_t size_placed(const decoder* d, const int64_t* field) {
  for (int i = d->placed_count - 1; i >= 0; --i) {
    if (d->placed[i].field == field) return d->placed[i].bytes;
  }
  return 0;
}

static int64_t bend_address(decoder* d, const int64_t* field, const int64_t* other) {
  const int64_t at = *field;
  const int64_t size = size_placed(d, field);
  const int64_t nudge = PICK_FROM(d, 0, 0, 1, -1, 8, 16, 32, -32);
  const bool global = at >= GM(0);
  if (at == NIL || *other == NIL) return 0;
  switch (pick(d, 8)) {
    case 0: return at + nudge;
    case 1:
      return (global ? GM(GM_BYTES) - size : d->rig->oracle->ub_bytes - up_to(size, 32)) + nudge;
    case 2: return *other + size_placed(d, other) + nudge;
    case 3: return *other - size + nudge;
    case 4: return *other + nudge;
    case 5: return global ? 0 : GM(0);
    case 6: return PICK_FROM(d, NIL, -32, 1 << 20);
    default: /* a buffer that just holds it, or just does not, and may have been released */
      if (!global &&
          rig_run(d->rig, &(step){OP_PLACE, .place = {.size = size + nudge, .offset = at}})
                  .out[2] != 0 &&
          one_in(d, 4)) {
        rig_run(d->rig, &(step){OP_FREE, .release = {.buffer = d->rig->oracle->buffer_count}});
      }
      return at;
  }
}

/* The index of a field whose kind is in the set, or -1. */
static int pick_field(decoder* d, const field_list* fields, int kinds) {
  int found[STEP_WORDS];
  int count = 0;
  for (int i = 0; i < fields->count; ++i) {
    if (kinds >> fields->of[i].kind & 1) found[count++] = i;
  }
  return count != 0 ? found[pick(d, count)] : -1;
}

static void move_operand(decoder* d, int64_t* field, const int64_t* other, bool is_offset) {
  const int64_t at = bend_address(d, field, other);
  if (!is_offset)
    *field = within(at, 1 << 24, GM(-1)) ? GM(0) : at; /* keep to what the model maps */
  else if (within(at, 0, 1 << 24))
    *field = at;
}

void bend(decoder* d, step* s) {
  enum { PLACES = 1 << ADDRESS_FIELD | 1 << OFFSET_FIELD, NUMBERS = ~(1 << ADDRESS_FIELD) };
  const field_list* fields = fields_of(s->op);
  const int64_t kind = pick(d, 16);
  const int operand = pick_field(d, fields, PLACES);
  const int number = pick_field(d, fields, NUMBERS);
  if (kind == 15) {
    s->type = (ascref_type)pick(d, 14);
  } else if (kind == 14) {
    s->dialect = (ascref_dialect)pick(d, 4);
  } else if (kind >= 7 && operand >= 0) {
    move_operand(d, &s->words[operand], &s->words[pick_field(d, fields, PLACES)],
                 fields->of[operand].kind == OFFSET_FIELD);
  } else if (number >= 0) {
    s->words[number] = bend_number(d, s->words[number]);
  }
}
