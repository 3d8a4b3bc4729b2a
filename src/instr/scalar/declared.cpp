// An instruction of the user's own: a footprint with no effect.
#include "check/footprint.h"
#include "instr/scalar/accesses.h"
#include "instr/sync/sync.h"

namespace ascref {
namespace {

static_assert(ASCREF_MAX_ACCESSES <= Footprint::kMaxOperands);

constexpr uint32_t kReadOrWrite = ASCREF_ACCESS_READ | ASCREF_ACCESS_WRITE;

void judge_access(Call& call, const ascref_access& access) {
  if (!call.is_valid(&access, "an access")) return;
  call.has_known_flags(access.flags, kReadOrWrite | ASCREF_ACCESS_MAY_OVERLAP);
  call.in_range("the space", access.space, ASCREF_UB, ASCREF_GM);
  if ((access.flags & kReadOrWrite) == 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "an access neither reads nor writes")
        .help("set ASCREF_ACCESS_READ, ASCREF_ACCESS_WRITE or both");
  }
  if (access.alignment > kDataBlock || (access.alignment & (access.alignment - 1)) != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "an alignment of %u is not a power of two up to 32",
                access.alignment)
        .help("use 0 for none");
  }
}

}  // namespace

void declare_access(Call& call, ascref_pipe pipe, const ascref_access* accesses, int64_t count) {
  judge_pipe(call, pipe);
  const size_t total = call.count("the number of accesses", count, ASCREF_MAX_ACCESSES);
  if (total != 0 && !call.is_given(accesses, "the list of accesses")) return;
  for (size_t i = 0; i < total && !call.refused(); ++i) judge_access(call, accesses[i]);
  if (call.refused()) return;

  Footprint footprint(call, from_abi(pipe));
  Operand* in_place[ASCREF_MAX_ACCESSES];
  size_t in_place_count = 0;
  for (size_t i = 0; i < total; ++i) {
    const ascref_access& access = accesses[i];
    if (access.size == 0) continue;
    Use use{access.operand,
            Extent::pieces(access.size, std::max<uint64_t>(access.count, 1), access.stride),
            (access.flags & ASCREF_ACCESS_WRITE) != 0};
    if (use.operand.name == nullptr) use.operand.name = use.is_write ? "an output" : "an input";
    Operand& operand = footprint.add(use.in(access.space).aligned(std::max(access.alignment, 1U)));
    if ((access.flags & ASCREF_ACCESS_MAY_OVERLAP) == 0) continue;
    for (size_t other = 0; other < in_place_count; ++other)
      footprint.allow_overlap(operand, *in_place[other]);
    in_place[in_place_count++] = &operand;
  }
  footprint.run_for_caller();
}

}  // namespace ascref
