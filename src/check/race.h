// The words that every report of two accesses shares.
#pragma once

#include "core/memory_map.h"
#include "report/diagnostic.h"

namespace ascref {

inline std::string describe_call(const Site& kept) {
  const Site site = surviving(kept);
  return printable(site.call) + " at " + location(site.file, site.line);
}

inline std::string describe_side(const std::string& which, const RaceSide& side) {
  return format("%s: %s: %s %s %s on pipe %s", which.c_str(),
                location(side.site.file, side.site.line).c_str(), printable(side.site.call).c_str(),
                side.writes ? "writes" : "reads", printable(side.operand).c_str(),
                kPipeNames[side.pipe]);
}

// Such as "12 bytes from a GmAlloc region + 20". `place` is that of `address`.
inline std::string describe_bytes(Place place, uintptr_t address, const ByteRange& bytes) {
  place.offset += bytes.begin - address;
  const uint64_t size = bytes.end - bytes.begin;
  return format("%" PRIu64 " byte%s from %s", size, size == 1 ? "" : "s",
                describe_place(place, bytes.begin).c_str());
}

}  // namespace ascref
