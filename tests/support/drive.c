/* Hands a step to the driver of its family. */
#include "drive.h"

ascref_operand operand_at(const subject* on, address_t address) {
  if (address == NIL) return ascref_operand_at(NULL);
  const uintptr_t base = address >= GM(0) ? (uintptr_t)on->gm - GM(0) : (uintptr_t)on->ub;
  return ascref_operand_at((const void*)(base + (uintptr_t)address));
}

ascref_status drive(subject* on, const step* s, int64_t out[4]) {
  static ascref_status (*const families[])(subject*, const ascref_call*, const step*, int64_t*) = {
#define FAMILY(name, first) [first / FAMILY_SIZE] = drive_##name,
#include "steps/rows.def"
  };
  const ascref_call call = {.struct_size = sizeof call,
                            .flags = s->sync ? ASCREF_CALL_SYNC : 0,
                            .dialect = s->dialect,
                            .line = s->op,
                            .file = "steps"};
  memset(out, 0, 4 * sizeof *out);
  return families[s->op / FAMILY_SIZE](on, &call, s, out);
}
