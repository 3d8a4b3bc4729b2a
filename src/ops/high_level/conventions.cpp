#include "ops/high_level/conventions.h"

#include "check/place.h"
#include "instr/vector/lanes.h"

namespace ascref {
namespace {

std::string list_types(TypeSet set) {
  std::string names;
  for_each_bit(set, [&](size_t type) {
    names += names.empty() ? "" : ", ";
    names += type_info(static_cast<ascref_type>(type)).name;
  });
  return names;
}

// The vendor's code splits its work by tmp's GetSize(), and not by the buffer around it.
uint64_t room_of(Call& call, Given tmp, uint64_t least) {
  if (tmp.address == nullptr) return 0;
  Place place;
  locate(call.core, tmp, ASCREF_UB, call.site.vendor, place);
  if (!place.exists() || place.room == kUnknown) return 0;
  if ((tmp.flags & ASCREF_OPERAND_NOMINAL) == 0) return place.room;
  if (tmp.size < least && least <= place.room) {
    call.report(ASCREF_RULE_TMP_SIZE, "%s needs %" PRIu64 " bytes but has GetSize() %" PRIu64,
                tmp.name, least, tmp.size)
        .operand(tmp.name)
        .help("give it at least what the call's host function advises");
  }
  return std::min(tmp.size, place.room);
}

}  // namespace

bool judge_listed_type(Call& call, ascref_type type, const TypesByChip& types) {
  const TypeSet here = types[call.chip().id];
  const TypeSet wanted = type_info(type).size != 0 ? 1U << type : 0;
  if ((here & wanted) != 0) return true;
  if (!call.on_chip(here != 0, "choose a chip that has this call, or write it with basic calls"))
    return false;
  const bool is_elsewhere =
      std::any_of(types.begin(), types.end(), [&](TypeSet set) { return (set & wanted) != 0; });
  call.report(is_elsewhere ? ASCREF_RULE_UNSUPPORTED_ON_CHIP : ASCREF_RULE_BAD_ARGUMENT,
              "the type is %s, but on chip %s this call takes %s", type_info(type).name,
              call.chip().name, list_types(here).c_str())
      .help("Cast the operands to one of those first");
  return false;
}

bool judge_whole_blocks(Call& call, const char* name, int64_t count, uint64_t element_size) {
  const auto unit = static_cast<int64_t>(kDataBlock / element_size);
  if (count % unit == 0) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "%s is %" PRId64 ", not a multiple of %" PRId64, name,
              count, unit)
      .help("pad it to a whole number of 32-byte blocks");
  return false;
}

bool judge_element_size(Call& call, int64_t size) {
  if (is_element_size(size)) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "an element has %" PRId64 " bytes, not 1, 2, 4 or 8", size)
      .help("use a tensor of integers or floats");
  return false;
}

uint64_t free_ub_bytes(const Core& core) {
  const uint64_t taken = core.pool.used_bytes + core.chip().ub_reserved_for_messages;
  return core.memory.ub.size() - std::min(taken, core.memory.ub.size());
}

Tmp::Tmp(Call& call, Footprint& footprint, uint32_t flags, Given tmp, const TmpUse& use) {
  if (use.least == 0) return;
  const bool in_free_ub = (flags & ASCREF_HIGH_FREE_UB) != 0;
  const uint64_t room = in_free_ub ? free_ub_bytes(call.core) : room_of(call, tmp, use.least);
  used_ = &add_tmp(call, footprint, tmp, in_free_ub, std::max(use.least, std::min(use.most, room)));
}

void excuse_in_place(Call& call, Footprint& footprint, Operand& dst, Operand& src) {
  if (dst.data == nullptr || dst.data != src.data) return;
  footprint.allow_overlap(dst, src);
  about(call.report(ASCREF_RULE_TOLERATED_LIMIT, "%s is %s, which the manual forbids", dst.name(),
                    src.name()),
        dst)
      .help("give them separate memory; the vendor's code happens to work in place today");
}

void allow_in_place(Footprint& footprint, Operand& dst, Operand& src) {
  if (dst.data == src.data) footprint.allow_overlap(dst, src);
}

void leave_full_mask(Core& core) {
  if (works_on_registers(core.chip())) return;
  core.registers.mask_counts = false;
  core.registers.mask = first_lanes(128);
}

}  // namespace ascref
