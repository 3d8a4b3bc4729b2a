// unflushed-store: bytes that an unaligned store held back never reach UB.
#include "core/vector_function.h"

#include "core/call.h"

namespace ascref {

void report_unflushed(Call& call, const VectorFunction::Tail& tail, const char* why) {
  constexpr ascref_rule kRule = ASCREF_RULE_UNFLUSHED_STORE;
  if (!call.watches(kRule)) return;
  call.report_as(
          kRule, call.severity(kRule), surviving(tail.site),
          format("the last %" PRIu64 " bytes of this store are never written: %s", tail.size, why))
      .help(
          "follow the last store with StoreUnAlignPost or asc_storeunalign_post, at the address "
          "where it ended and with the same unalign register");
}

void judge_flushed(Call& call, const char* why) {
  for (const VectorFunction::Tail& tail : call.core.function.tails) {
    if (tail.link != 0) report_unflushed(call, tail, why);
  }
}

}  // namespace ascref
