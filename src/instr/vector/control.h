// The registers that steer the vector unit: the mask, CTRL and DEQSCALE. Pipe S sets them, and they
// hold for every later call.
#pragma once

#include "check/footprint.h"
#include "kernels/lanes/work.h"

namespace ascref {

void set_control(Call& call, int64_t first, int64_t last, uint64_t value);
void get_control(Call& call, int64_t first, int64_t last, uint64_t& value);

void set_deq_scale(Call& call, uint64_t scale);
void set_deq_table(Call& call, Given table, const uint64_t* scales);

// Judges that DEQSCALE holds what a call needs. Returns the table that it names, if one is wanted.
const Operand* judge_deq_scale(Call& call, Footprint& footprint, bool wants_table);

LaneModes lane_modes(const Core& core, bool is_cast = false);

}  // namespace ascref
