#include "instr/reg/value.h"

#include "check/vector_function.h"

namespace ascref::reg {

void report_strays(Call& call, const ascref_reg* reg, const Bits& used, const char* use) {
  const Bits strays = strays_of(reg) & used;
  if (!strays.any()) return;
  const Origin origin = Origin().add(reg);
  if (origin.overtaking != 0) return report_overtaking(call, origin.overtaking);
  size_t first = 0;
  while (!strays.has(first)) ++first;
  call.report(ASCREF_RULE_STRAY_LANES,
              "the call %s lanes that come from past the end of a buffer, by the load at %s", use,
              location(surviving(origin.file), origin.line).c_str())
      .detail(format("the first is at byte %zu of the register", first))
      .help("mask those lanes away, or make the buffer a whole number of registers");
}

}  // namespace ascref::reg
