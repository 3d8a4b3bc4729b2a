// Accesses that the kernel makes by itself.
#pragma once

#include "ascref/access.h"
#include "core/call.h"

namespace ascref {

void declare_access(Call& call, ascref_pipe pipe, const ascref_access* accesses, int64_t count);

// One element, and the variable that it is loaded into or stored from.
struct ScalarMove {
  ascref_space space;
  ascref_operand element;
  void* value;
  uint64_t size;
  bool is_write;
};

inline void move_element(void* element, void* value, uint64_t size, bool is_write) {
  void* to = is_write ? element : value;
  const void* from = is_write ? value : element;
  if (size == 2 || size == 4) {
    store_bits(to, size, load_bits(from, size));
  } else {
    std::memmove(to, from, size);
  }
}

inline ScalarKind kind_of_plain_access(const void* instruction, bool is_write) {
  return {instruction, 0, 0, is_write ? 1U : 0U};
}

// With a `kind`, later accesses of that kind may pass through a window; see scalar_windows.h.
void scalar_access(Call& call, const ScalarMove& move, const ScalarKind* kind);
void uncached_access(Call& call, const ScalarMove& move);
void plain_access(Call& call, const void* address, uint64_t size, const ScalarKind& kind,
                  bool is_threads_flag);

}  // namespace ascref
