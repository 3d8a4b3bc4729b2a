#include "core/memory.h"

#include "core/host.h"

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

}  // namespace

Place Memory::locate_outside_ub(const ascref_operand& operand, ascref_space space, bool trusted) {
  const auto address = reinterpret_cast<uintptr_t>(operand.address);
  const auto within = [address](Place::Kind kind, ascref_space home, uintptr_t begin, uint64_t size,
                                const Region* region) {
    return Place{kind, home, false, false, region, address - begin, room_in(begin, size, address)};
  };
  for (ascref_space home = ASCREF_L1; home <= ASCREF_L0C; ++home) {
    const auto& cube = cube_[home - ASCREF_L1];
    if (cube && cube->claims(address))
      return within(Place::kCube, home, cube->begin(), cube->size(), nullptr);
  }
  if (const Region* range = attached.find(address)) {
    return within(Place::kAttached, range->space, range->begin, range->size, range);
  }
  if (const GlobalLookup::Span& span = globals_.find(address); span.is_region) {
    return within(Place::kGlobal, ASCREF_GM, span.begin, span.size, nullptr);
  }
  return locate_on_host(operand, space, trusted);
}

ByteRange Memory::surroundings(const Place& place, uintptr_t address) {
  if (place.region != nullptr) return {place.region->begin, place.region->end()};
  if (place.kind == Place::kUb && buffers.empty()) return {ub.begin(), ub.begin() + ub.size()};
  if (place.kind == Place::kUb || !attached.empty()) return {0, 0};
  const GlobalLookup::Span& span = globals_.find(address);
  if (span.is_region) return {span.begin, span.begin + span.size};
  if (has_address_sanitizer()) return {0, 0};
  constexpr uintptr_t kPage = 4096;  // no arena shares a page with host memory
  return {std::max(span.begin, address / kPage * kPage),
          std::min(span.end, (address / kPage + 1) * kPage)};
}

const Arena& Memory::arena(ascref_space space) {
  if (space == ASCREF_UB) return ub;
  auto& cube = cube_[space - ASCREF_L1];
  if (!cube) cube = std::make_unique<Arena>(kSpaces[space].bytes);
  return *cube;
}

bool Memory::is_arena(uintptr_t address, uint64_t size) const {
  const auto touches = [&](const Arena& arena) {
    return arena.claims(address) || arena.claims(address + size - 1) ||
           arena.begin() - address < size;
  };
  return touches(ub) || std::any_of(cube_.begin(), cube_.end(),
                                    [&](const auto& cube) { return cube && touches(*cube); });
}

ascref_buffer Memory::add_buffer(std::string label, uint64_t offset, uint64_t size) {
  if (++last_id_ == Aliases::kMark) last_id_ = 1;
  const Region& buffer =
      buffers.insert({ub.begin() + offset, size, std::move(label), ASCREF_UB, last_id_});
  ub.mark_unwritten(offset, offset + size);
  return describe(buffer);
}

ascref_buffer Memory::describe(const Region& buffer) const {
  const uint64_t offset = buffer.begin - ub.begin();
  return {ub.data() + offset, offset, buffer.size, buffer.id, 0};
}

uint64_t Memory::find_room(uint64_t size) const {
  for (const bool reuse_released : {false, true}) {
    uint64_t offset = 0;
    for (const Region& buffer : buffers) {
      if (buffer.released && reuse_released) continue;
      if (ub.begin() + offset + size <= buffer.begin) return offset;
      offset = round_up(buffer.end() - ub.begin(), kDataBlock);
    }
    if (offset + size <= ub.size()) return offset;
  }
  return kUnknown;
}

void Memory::reset() {
  ub.mark_unwritten(0, ub.size());
  buffers.clear();
  aliases.keep_first(0);
  cube_ = {};
}

}  // namespace ascref
