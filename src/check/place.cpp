#include "check/place.h"

#include "base/sanitizers.h"
#include "core/host.h"
#include "device/device.h"
#include "report/symbols.h"

namespace ascref {
namespace {

Place locate_on_host(const ascref_operand& operand, ascref_space space, bool trusted) {
  const auto address = reinterpret_cast<uintptr_t>(operand.address);
  Place place;
  if (!trusted && !is_sized(operand)) return place;
  place.kind = Place::kHost;
  place.space = space;
  if (is_sized(operand)) place.room = std::min(operand.size, UINTPTR_MAX - address);
  if ((operand.flags & ASCREF_OPERAND_ALIGNED) != 0) place.offset = address;
  // The sanitizer knows the whole object, where the compiler may have seen one row of it.
  if (const HostObject object = trusted ? find_host_object(address) : HostObject{};
      object.begin != 0) {
    place.offset = address - object.begin;
    place.room = object.size - place.offset;
  }
  return place;
}

// The stretch around an address that has none of these regions.
ByteRange gap_in(const Regions& regions, uintptr_t address) {
  const auto next = regions.from(address);
  return {next != regions.begin() ? std::prev(next)->end() : 0,
          next != regions.end() ? next->begin : UINTPTR_MAX};
}

}  // namespace

Place locate_outside_ub(Core& core, const ascref_operand& operand, ascref_space space,
                        bool trusted) {
  const auto address = reinterpret_cast<uintptr_t>(operand.address);
  const auto within = [address](Place::Kind kind, ascref_space home, uintptr_t begin, uint64_t size,
                                const Region* region) {
    return Place{kind, home, false, false, region, address - begin, room_in(begin, size, address)};
  };
  for (ascref_space home = ASCREF_L1; home <= ASCREF_L0C; ++home) {
    const Arena* cube = core.memory.cube_in_use(home);
    if (cube != nullptr && cube->claims(address))
      return within(Place::kCube, home, cube->begin(), cube->size(), nullptr);
  }
  if (const Region* range = core.memory.attached.find(address))
    return within(Place::kAttached, range->space, range->begin, range->size, range);
  const GlobalSpan& span = core.device.globals.find(address);
  if (span.region == nullptr) {
    // A wild pointer would reach the memory of whoever contains the launch.
    if (trusted && space == ASCREF_GM && core.reporter.is_contained())
      trusted = is_in_a_binary(operand.address) || is_on_a_stack(core, address);
    return locate_on_host(operand, space, trusted);
  }
  Place place =
      within(Place::kGlobal, ASCREF_GM, span.region->begin, span.region->size, span.region);
  place.released = span.released;
  return place;
}

ByteRange surroundings(Core& core, const Place& place, uintptr_t address) {
  const Memory& memory = core.memory;
  if (place.released) return {0, 0};
  ByteRange alike = page_around(address);
  if (place.region != nullptr) alike = overlap(alike, {place.region->begin, place.region->end()});
  if (place.kind == Place::kUb) {
    alike = overlap(alike, {memory.ub.begin(), memory.ub.begin() + memory.ub.size()});
    return place.region != nullptr ? alike : overlap(alike, gap_in(memory.buffers, address));
  }
  if (place.kind == Place::kHost && has_address_sanitizer()) return {0, 0};
  // No arena or region of global memory shares a page with other memory.
  return place.kind == Place::kAttached ? alike : overlap(alike, gap_in(memory.attached, address));
}

bool is_on_a_stack(const Core& core, uintptr_t address) {
  return is_in_sanitizer_frame(address) || core.device.scheduler.has_on_a_stack(address) ||
         is_on_stack_of(pthread_self(), address);
}

}  // namespace ascref
