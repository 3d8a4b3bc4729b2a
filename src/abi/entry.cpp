#include "abi/entry.h"

namespace ascref {

bool begin_call(Call& call, const ascref_call* described, Api api) {
  if (api != Api::kNone) ++call.core.totals.calls;
  if (described != nullptr) {
    const SizedStruct<ascref_call> given = call.read(described, "the call");
    if (!given) return false;
    call.site.file = given->file;
    call.site.line = given->line;
    call.site.function = given->function;
    if (given->name != nullptr) call.site.call = given->name;
    if (!call.has_known_flags(given->flags, 2 * ASCREF_CALL_AUTO_SYNC - 1) ||
        !call.in_range("the dialect", given->dialect, ASCREF_DIALECT_C, ASCREF_DIALECT_TILE)) {
      return false;
    }
    call.site.vendor = (given->flags & ASCREF_CALL_VENDOR) != 0;
    call.dialect = given->dialect;
    call.flags = given->flags;
  }
  if (api == Api::kC) call.dialect = ASCREF_DIALECT_C;
  if (api == Api::kAscendC) call.dialect = ASCREF_DIALECT_ASCENDC;
  if (api == Api::kTile) call.dialect = ASCREF_DIALECT_TILE;
  return api == Api::kNone || call.has_dialect();
}

}  // namespace ascref
