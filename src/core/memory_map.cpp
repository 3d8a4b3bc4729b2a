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
  constexpr int kMostLines = 12;
  const Regions& buffers = memory.buffers;
  if (buffers.empty()) return {};
  const uintptr_t base = memory.ub.begin();
  auto buffer = buffers.from(base + std::min<uint64_t>(begin, memory.ub.size()));
  if (buffer != buffers.begin()) --buffer;
  std::string text = "UB buffers:";
  for (int lines = 0; buffer != buffers.end() && lines < kMostLines; ++lines) {
    const uint64_t first = buffer->begin - base;
    const bool touched = first < end && begin < first + buffer->size;
    text +=
        format("\n%c %7" PRIu64 " .. %-7" PRIu64 " %s%s", touched ? '>' : ' ', first,
               first + buffer->size, buffer->label.c_str(), buffer->released ? " (released)" : "");
    ++buffer;
    if (first >= end) break;
  }
  if (buffer != buffers.end()) text += format("\n  and %td more", buffers.end() - buffer);
  return text;
}

}  // namespace ascref
