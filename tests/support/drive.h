/* What the drivers share. A driver turns a step of its family into a call of the ABI. */
#ifndef ASCREF_SUPPORT_DRIVE_H
#define ASCREF_SUPPORT_DRIVE_H

#include <stdlib.h>
#include <string.h>

#include "rig.h"

ascref_operand operand_at(const subject* on, address_t address);

/* The operand at an address, in a function whose subject is `on`. */
#define AT(address) operand_at(on, address)

/* Runs a step whose arguments are `vector` as that row of the table. */
ascref_status drive_vector_op(subject* on, const ascref_call* call, const step* s,
                              ascref_vector_opcode opcode, int64_t out[4]);

/* `out` starts as zeros, and takes what the call returns. */
#define FAMILY(name, first) \
  ascref_status drive_##name(subject* on, const ascref_call* call, const step* s, int64_t out[4]);
#include "steps/rows.def"

#endif
