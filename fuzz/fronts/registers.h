// What the two tables of register calls share. Each has registers of its own, with the same names.
#pragma once

#include <initializer_list>

#include "spelling.h"

namespace spy {

inline ascref_reg_op on;
inline ascref_reg_move move;
inline half* cursor;

// The spy knows a register by its first byte.
inline void number(std::initializer_list<void*> registers) {
  uint8_t next = 0;
  for (void* each : registers) *static_cast<uint8_t*>(each) = ++next;
}

// Where the last call left the cursor, in bytes from its start.
inline void note_cursor() { note(reinterpret_cast<char*>(cursor) - at<char>(src0)); }

}  // namespace spy

// clang-format off
#define SECOND on.src1 = of(right)
#define UNMASKED on.mask = nullptr

// A load or a store of `to` at the cursor, which it then leaves that many bytes on.
#define MOVES(function, LAYOUT, bytes, ...)                                                         \
  IS_ALL(move = {.layout = ASCREF_LAYOUT_##LAYOUT, .element_size = 2, .at = src0, .reg = of(to)},   \
         __VA_ARGS__ __VA_OPT__(, ) ABI(function, &move), note(bytes))
#define LOADS(...) MOVES(ascref_reg_load, __VA_ARGS__)
#define STORES(...) MOVES(ascref_reg_store, __VA_ARGS__)
#define MASKED move.mask = of(mask)
#define BOTH move.second = of(other)
#define OF_FLAGS move.reg = of(flags), move.is_mask = 1, move.element_size = 1
#define LINKED move.unaligned = &link
#define AT_THE_EDGE move.reg = nullptr, LINKED
#define BY_INDEX move.index = of(indices), move.index_size = 2, MASKED
// clang-format on
