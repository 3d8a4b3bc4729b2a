// __float2int_rn, Simt::Cast and their like: the vector unit's conversions, on one value.
#include <utility>

#include "ascref/vector.h"
#include "instr/simt/simt.h"
#include "instr/vector/control.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/functions.h"

namespace ascref {
namespace {

bool is_real(ascref_type type) { return type >= ASCREF_F32 && type <= ASCREF_BF16; }
bool is_wide_integer(ascref_type type) { return type >= ASCREF_I32 && type <= ASCREF_U64; }

// The suffix counts only when a float gets narrower, and only while CTRL leaves the choice open.
bool saturates_floats(const Core& core, ascref_type to, ascref_type from, bool has_suffix) {
  const bool widens = to == from || (from == ASCREF_F16 && to == ASCREF_BF16);
  const bool may_choose = (core.registers.control >> ASCREF_CONTROL_GLOBAL_SATURATION & 1) == 0;
  return may_choose && !widens ? has_suffix : lane_modes(core).saturates_floats;
}

}  // namespace

void convert_in_thread(Call& call, ascref_type to, ascref_type from, ascref_rounding rounding,
                       bool saturates, uint64_t& bits) {
  call.in_range("the rounding", rounding, ASCREF_ROUND_NONE, ASCREF_ROUND_ODD);
  if (is_real(to) ? !is_real(from) && !is_wide_integer(from)
                  : !is_real(from) || !is_wide_integer(to)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "a thread cannot convert %s to %s", type_info(from).name,
                type_info(to).name)
        .help("convert a float, half or bfloat16, or an integer of 32 or 64 bits to one of those");
  }
  if (call.refused()) return;

  const DefaultFloatMode mode;
  LaneModes modes;
  modes.saturates_floats = to != ASCREF_F32 && saturates_floats(call.core, to, from, saturates);
  const uint64_t value = std::exchange(bits, 0);
  const auto* const source = reinterpret_cast<const uint8_t*>(&value);
  (to == from ? lane::round_whole : lane::convert)(
      {reinterpret_cast<uint8_t*>(&bits), source, source, 1, from, to, rounding, modes});
}

}  // namespace ascref
