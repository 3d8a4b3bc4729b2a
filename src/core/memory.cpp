#include "core/memory.h"

namespace ascref {

const Arena& Memory::arena(ascref_space space) {
  if (space == ASCREF_UB) return ub;
  auto& cube = cube_[space - ASCREF_L1];
  if (!cube) cube.emplace(kSpaces[space].bytes);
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

void Memory::release(const Region& buffer) {
  constexpr size_t kMostReleased = 256;
  buffers.release(buffer);
  size_t count = 0;
  const Region* oldest = &buffer;
  for (const Region& other : buffers) {
    count += other.released ? 1 : 0;
    if (other.released && other.id < oldest->id) oldest = &other;
  }
  if (count > kMostReleased) buffers.erase(*oldest);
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
  ub.mark_all_unwritten();
  buffers.clear();
  aliases.keep_first(0);
  for (auto& cube : cube_) cube.reset();
}

}  // namespace ascref
