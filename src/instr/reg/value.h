// A register's value, and what is known of where it came from.
//
// A load may run past the end of its buffer, or into bytes whose store it may overtake. The bytes
// from there are stray, and so is whatever is worked out from them. They are no mistake until a
// call uses them: see report_strays().
#pragma once

#include "core/call.h"
#include "instr/reg/bits.h"

namespace ascref::reg {

// What ascref_reg::origin holds. A register that nothing has written holds anything at all.
struct Origin {
  static constexpr uint64_t kHasStrays = 0xD1CE57A7B17E5EED;

  uint64_t latest_load = 0;  // the number of the last load that the value depends on
  uint64_t mark = 0;         // kHasStrays if the rest means anything
  const char* file = nullptr;
  uint32_t line = 0;        // of the load that strayed
  uint32_t overtaking = 0;  // its number, if the load may overtake a store
  Bits strays;              // of a mask, its bits

  bool has_strays() const { return mark == kHasStrays; }

  // Takes in a source, which may be null.
  Origin& add(const ascref_reg* source) {
    if (source == nullptr) return *this;
    latest_load = std::max(latest_load, source->origin[0]);
    if (source->origin[1] == kHasStrays) take_site(*source);
    return *this;
  }

  void write_to(ascref_reg& dst, const Bits& stray_bytes = {}) const {
    dst.origin[0] = latest_load;
    dst.origin[1] = 0;
    if (!has_strays() || !stray_bytes.any()) return;
    Origin own = *this;
    own.strays = stray_bytes;
    std::memcpy(dst.origin, &own, sizeof own);
  }

 private:
  void take_site(const ascref_reg& source) {
    mark = kHasStrays;
    std::memcpy(static_cast<void*>(&file), &source.origin[2], sizeof file);
    line = static_cast<uint32_t>(source.origin[3]);
    overtaking = std::max(overtaking, static_cast<uint32_t>(source.origin[3] >> 32));
  }
};
static_assert(sizeof(Origin) == sizeof(ascref_reg::origin));

inline Bits strays_of(const ascref_reg* reg) {
  if (reg == nullptr || reg->origin[1] != Origin::kHasStrays) return {};
  return {load<std::array<uint64_t, 4>>(&reg->origin[4])};
}

inline Bits bits_of(const ascref_reg* mask) {
  return mask != nullptr ? Bits{load<std::array<uint64_t, 4>>(mask->bytes)} : Bits::all();
}

inline void write_mask(ascref_reg& dst, const Bits& bits, const Origin& origin = {},
                       const Bits& strays = {}) {
  store(dst.bytes, bits.words);
  origin.write_to(dst, strays);
}

// stray-lanes or missing-mem-bar, if any of the bytes `used` is stray. `use` is what the call does
// with them.
void report_strays(Call& call, const ascref_reg* reg, const Bits& used, const char* use);

inline void judge_strays(Call& call, const ascref_reg* reg, const Bits& used, const char* use) {
  if (reg != nullptr && reg->origin[1] == Origin::kHasStrays) report_strays(call, reg, used, use);
}

// The same, for the selected lanes of a source and for the mask that selects them.
inline void judge_selected(Call& call, const ascref_reg* reg, const ascref_reg* mask, size_t size,
                           const char* use) {
  judge_strays(call, reg, bits_of(mask).lanes(size), use);
  judge_strays(call, mask, Bits::all().starts(size), "selects by");
}

}  // namespace ascref::reg
