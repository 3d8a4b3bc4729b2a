// The checks of a footprint that need no history: place, bounds, alignment and overlap.
#include "base/sanitizers.h"
#include "check/footprint.h"
#include "check/place.h"
#include "core/host.h"
#include "core/memory_map.h"

namespace ascref {
namespace {

constexpr uint32_t kOperandFlags =
    ASCREF_OPERAND_SIZED | ASCREF_OPERAND_ALIGNED | ASCREF_OPERAND_NOMINAL;

// The bytes from an operand to the end of UB, or of the memory that the library was given there.
uint64_t owned_room(Core& core, const Operand& operand) {
  const Arena& ub = core.memory.ub;
  if (operand.place.kind == Place::kUb) return room_in(ub.begin(), ub.size(), operand.address());
  Place whole;
  locate(core, ascref_operand_at(operand.operand.address), operand.space, false, whole);
  return whole.exists() ? whole.room : 0;
}

// How much of a host operand AddressSanitizer lets the program use. Gaps are not looked at.
uint64_t addressable_room(const Operand& operand, uint64_t needed) {
  if (!has_address_sanitizer()) return needed;
  uint64_t room = needed;
  ByteSet{operand.extent, operand.ranges}.for_each_range([&](const ByteRange& piece) {
    if (piece.begin >= room) return;
    const uint64_t size = std::min(piece.end, room) - piece.begin;
    const uint64_t good = addressable_bytes(operand.address() + piece.begin, size);
    if (good < size) room = piece.begin + good;
  });
  return room;
}

// A device works through its operands from front to back. An output that starts and ends no later
// than an input never overtakes it; any other may destroy what has yet to be read.
bool has_known_effect(const Operand& a, const Operand& b) {
  if (a.is_write == b.is_write) return !a.is_write;
  const Extent output = (a.is_write ? a : b).bytes().outline;
  const Extent input = (a.is_write ? b : a).bytes().outline;
  return output.begin <= input.begin && output.end() <= input.end();
}

}  // namespace

const Finding& about(const Finding& finding, const Operand& operand) {
  const Place& place = operand.place;
  if (place.kind == Place::kUb && place.offset < kHuge / 2) {
    const uint64_t end = place.offset + std::min(operand.extent.end(), kHuge);
    finding.ub_range(static_cast<int64_t>(place.offset + operand.extent.begin),
                     static_cast<int64_t>(end));
  }
  return finding.operand(operand.name())
      .detail(printable(operand.name()) + " is " + describe_place(place, operand.address()));
}

void Footprint::report_wrong_space(const Operand& operand) const {
  const Place& place = operand.place;
  const ascref_rule rule =
      operand.space == ASCREF_GM ? ASCREF_RULE_NOT_IN_GM : ASCREF_RULE_NOT_IN_UB;
  about(call_.report(rule, "%s is not in %s", operand.name(), kSpaces[operand.space].name), operand)
      .help(place.kind == Place::kNowhere
                ? "use memory of the core, attach the range, or give the operand's size"
            : place.exists()
                ? format("it is in %s; check the order of the arguments", kSpaces[place.space].name)
                : "the pointer is before the start of UB; look for a negative offset");
}

// Returns whether the call goes on all the same.
bool Footprint::report_overrun(const Operand& operand, uint64_t needed, uint64_t room) const {
  const Place& place = operand.place;
  const bool is_scratch = operand.too_small == ASCREF_RULE_TMP_SIZE;
  const ascref_rule rule =
      place.ends_with_ub && !is_scratch ? ASCREF_RULE_UB_OVERFLOW : operand.too_small;
  const std::string size = needed < kHuge ? std::to_string(needed) : "more than 2^62";
  const bool can_run = operand.extent.end() <= owned_room(call_.core, operand);
  const Finding finding =
      call_.report({rule, can_run}, "%s needs %s bytes but has %" PRIu64 "%s", operand.name(),
                   size.c_str(), room, place.ends_with_ub ? " before the end of UB" : "");
  about(finding, operand)
      .help(operand.size_help != nullptr ? operand.size_help
                                         : format("give %s %s bytes, or do less in this call",
                                                  operand.name(), size.c_str()));
  if (place.kind == Place::kUb) {
    finding.detail(draw_buffers(call_.core.memory, place.offset, place.offset + needed));
  }
  return can_run && call_.accepts(rule);
}

bool Footprint::judge_bounds(Operand& operand) const {
  const Place& place = operand.place;
  const uint64_t end = operand.extent.end();
  const bool is_host = place.kind == Place::kHost;
  // A device rounds each array up to 32 bytes, and the host does not.
  const uint64_t needed = end - (is_host || place.kind == Place::kAttached ? operand.padding : 0);
  uint64_t room = std::min(place.room, kHuge - 1);
  if (is_host && place.room == kUnknown) ++call_.core.totals.unbounded_operands;
  if (is_host && call_.site.vendor && needed <= room) {
    if (const uint64_t good = addressable_room(operand, needed); good < needed) room = good;
  }
  if (needed > room) return report_overrun(operand, needed, room);
  if (place.room == kUnknown || end > room) {  // keep only the padding that is known to fit
    const uint64_t missing = end - (place.room == kUnknown ? needed : room);
    operand.padding -= static_cast<uint32_t>(missing);
    if (operand.bytes().piece_count() == 1) operand.extent.size -= missing;
  }
  return true;
}

void Footprint::report_unusable(const Operand& operand) const {
  call_.is_given(operand.operand.address, operand.name(), ASCREF_RULE_NULL_OPERAND);
  call_.has_known_flags(operand.operand.flags, kOperandFlags);
}

void Footprint::report_released(const Operand& operand) const {
  const bool is_global = operand.place.kind == Place::kGlobal;
  about(call_.report(ASCREF_RULE_USE_AFTER_FREE, "%s is in %s", operand.name(),
                     is_global ? "global memory that was freed" : "a buffer that was released"),
        operand)
      .help(is_global
                ? "free memory after the last kernel that uses it"
                : "allocate it again; TPipe::Reset and the end of a TPipe release every buffer");
  // The user has accepted that, and the memory is still mapped.
  if (is_global && !call_.refused()) unpoison(operand.operand.address, operand.place.room);
}

void Footprint::report_misaligned(const Operand& operand) const {
  const Place& place = operand.place;
  about(call_.report(ASCREF_RULE_MISALIGNED, "%s is %" PRIu64 " bytes past a multiple of %u",
                     operand.name(), place.offset % operand.alignment, operand.alignment),
        operand)
      .help(format("start it at a multiple of %u bytes%s", operand.alignment,
                   place.kind == Place::kHost ? " in an array declared __ubuf__" : ""));
}

void Footprint::judge_place(Operand& operand) {
  const ascref_operand& given = operand.operand;
  if (given.address == nullptr || (given.flags & ~kOperandFlags) != 0)
    return report_unusable(operand);
  const Place& place = operand.place;
  is_global_ |= operand.space == ASCREF_GM;
  locate(call_.core, given, operand.space, call_.site.vendor, operand.place);
  if (!place.exists() || place.space != operand.space) return report_wrong_space(operand);
  if (place.released) report_released(operand);
  if (place.offset != kUnknown && (place.offset & (operand.alignment - 1)) != 0)
    report_misaligned(operand);
  if (const uint64_t end = operand.extent.end(); place.kind == Place::kUb && end <= place.room) {
    call_.core.memory.ub.expect_use(place.offset + end);
  } else if (!judge_bounds(operand)) {
    return;
  }
  operand.data = static_cast<uint8_t*>(const_cast<void*>(given.address));
}

Operand& Footprint::add_part(Operand& whole, const Extent& extent, bool is_write) {
  Operand& part = *new (begin() + count_++) Operand(whole);
  part.only(ByteSet{extent});
  part.is_write = is_write;
  allow_overlap(whole, part);
  return part;
}

void Footprint::allow_overlap(Operand& a, Operand& b) {
  a.may_overlap |= 1U << (&b - begin());
  b.may_overlap |= 1U << (&a - begin());
}

void Footprint::judge_overlaps() {
  overlaps_judged_ = true;
  for (Operand* a = begin(); a != end(); ++a) {
    if (a->data == nullptr || (reads_may_share_ && !a->is_write)) continue;
    const uintptr_t a_end = a->address() + a->extent.end();
    for (Operand* b = begin(); b != end(); ++b) {
      const bool has_had_its_turn = b <= a && (b->is_write || !reads_may_share_);
      if (has_had_its_turn || b->address() >= a_end ||
          b->address() + b->extent.end() <= a->address())
        continue;
      if (b->data != nullptr && (a->may_overlap >> (b - begin()) & 1) == 0) judge_overlap(*a, *b);
    }
  }
}

// Whatever order the effect takes, it then sees the input as a device would.
void Footprint::read_from_copy(Operand& input) {
  input.data = copies_.emplace_front(input.data, input.data + input.extent.end()).data();
}

void Footprint::judge_overlap(Operand& a, Operand& b) {
  const std::optional<ByteRange> shared = first_shared(a.bytes(), b.bytes());
  if (!shared) return;
  const Finding finding = call_.report({ASCREF_RULE_OPERAND_OVERLAP, has_known_effect(a, b)},
                                       "%s overlaps %s in %" PRIu64 " bytes", a.name(), b.name(),
                                       shared->end - shared->begin);
  about(about(finding, b), a)
      .help("give them separate memory; a device may overwrite input that it has yet to read");
  if (a.place.kind == Place::kUb) {
    const Memory& memory = call_.core.memory;
    const ByteRange offsets = {shared->begin - memory.ub.begin(), shared->end - memory.ub.begin()};
    finding.ub_range(static_cast<int64_t>(offsets.begin), static_cast<int64_t>(offsets.end))
        .detail(draw_buffers(memory, offsets.begin, offsets.end));
  }
  if (!call_.refused() && a.is_write != b.is_write) read_from_copy(a.is_write ? b : a);
}

}  // namespace ascref
