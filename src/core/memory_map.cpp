#include "core/memory_map.h"

#include "report/text.h"

namespace ascref {

std::string describe_place(const Place& place, uintptr_t address) {
  if (place.region != nullptr) {
    return format("%s + %" PRId64, place.region->label.c_str(),
                  static_cast<int64_t>(address - place.region->begin));
  }
  const auto offset = static_cast<int64_t>(place.offset);
  if (place.kind == Place::kHost || place.kind == Place::kNowhere) {
    return format("host memory at 0x%" PRIxPTR, address);
  }
  return format("%s offset %" PRId64, kSpaces[place.space].name, offset);
}

std::string draw_buffers(const Memory& memory, uint64_t begin, uint64_t end) {
  constexpr size_t kMostLines = 64;
  const uintptr_t base = memory.ub.begin();
  const auto is_touched = [&](const Region& region) {
    return region.begin - base < end && begin < region.end() - base;
  };
  // One more buffer on each side shows how much room there is.
  std::vector<const Region*> shown;
  auto buffer = memory.buffers.from(base + std::min<uint64_t>(begin, memory.ub.size()));
  if (buffer != memory.buffers.begin()) --buffer;
  for (; buffer != memory.buffers.end(); ++buffer) {
    shown.push_back(&*buffer);
    if (buffer->begin - base >= end) break;
  }
  for (const Region& alias : memory.aliases.all()) {
    if (is_touched(alias)) shown.push_back(&alias);
  }
  if (shown.empty()) return {};
  // Ids put a pool before its buffers, and those in the order that they were made.
  std::sort(shown.begin(), shown.end(), [](const Region* a, const Region* b) {
    return std::pair(a->begin, a->id) < std::pair(b->begin, b->id);
  });
  shown.resize(std::min(shown.size(), kMostLines));

  const bool is_whole = begin == 0 && end == memory.ub.size();
  std::string text = is_whole ? "UB buffers:"
                              : format("UB buffers, with > on those that have any of bytes %" PRIu64
                                       " .. %" PRIu64 ":",
                                       begin, end);
  size_t left =
      static_cast<size_t>(memory.buffers.end() - memory.buffers.begin()) + memory.aliases.count();
  for (const Region* region : shown) {
    text +=
        format("\n%c %7" PRIuPTR " .. %-7" PRIuPTR " %s%s",
               !is_whole && is_touched(*region) ? '>' : ' ', region->begin - base,
               region->end() - base, region->label.c_str(), region->released ? " (released)" : "");
    --left;
  }
  return left != 0 ? text + format("\n  and %zu more", left) : text;
}

std::string draw_buffers(const Memory& memory, const Region& buffer, uint64_t offset,
                         uint64_t size) {
  const uint64_t begin = buffer.begin - memory.ub.begin() + offset;
  return draw_buffers(memory, begin, begin + size);
}

}  // namespace ascref
