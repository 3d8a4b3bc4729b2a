// The scalar unit's own instructions, and the core's system registers.
#pragma once

#include "ascref/system.h"
#include "core/call.h"

namespace ascref {

void init_core(Call& call);
void read_system_register(Call& call, ascref_system_register which, int64_t& value);
void write_system_register(Call& call, ascref_system_register which, int64_t value);
void delay(Call& call, int64_t cycles);

void scalar_compute(Call& call, ascref_scalar_op op, uint64_t bits, int64_t index, int64_t& result);

}  // namespace ascref
