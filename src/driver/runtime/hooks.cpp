// What instrumented code calls before each load and store, and in place of memcpy and memset.
#include "driver/runtime/hooks.h"

#include "ascref/current.h"
#include "ascref_detail/driver/prelude.h"
#include "driver/runtime/site.h"

// Nothing here uses a template of the standard library: the linker could choose the user's copy of
// it, which is instrumented.
namespace ascref::driver {
namespace {

// The elements that `tensor(i)` has checked as the vendor's compiler treats them.
struct Excused {
  uintptr_t begin;
  size_t size;
};

constexpr size_t kMostExcused = 32;
__thread Excused excused[kMostExcused];
__thread size_t excused_count;

bool is_excused(const void* address) {
  for (size_t i = 0; i < excused_count; ++i) {
    if (reinterpret_cast<uintptr_t>(address) - excused[i].begin < excused[i].size) return true;
  }
  return false;
}

}  // namespace

void check_slowly(const void* address, size_t size, uint32_t flags, const void* place) {
  if (size == 0 || is_excused(address)) return;
  // A handler, or the user's own operator new, may run meanwhile. Neither is the kernel.
  const void* const frame = ascref_kernel_frame;
  ascref_kernel_frame = nullptr;
  const ascref_call call =
      vendor_call((flags & kStore) != 0 ? "a plain store" : "a plain load", nullptr, 0);
  ascref_plain_access_check(ascref_current_core(), &call, address, size, flags, place);
  ascref_kernel_frame = frame;
}

}  // namespace ascref::driver

void ascref_cc_excuse(const void* element, size_t size) {
  using namespace ascref::driver;
  if (excused_count < kMostExcused)
    excused[excused_count++] = {reinterpret_cast<uintptr_t>(element), size};
}

// Blocks take turns on a thread, so the latest element is not always the first to go.
void ascref_cc_stop_excusing(const void* element) {
  using namespace ascref::driver;
  for (size_t i = excused_count; i-- != 0;) {
    if (excused[i].begin != reinterpret_cast<uintptr_t>(element)) continue;
    excused[i] = excused[--excused_count];
    return;
  }
}

// The prelude has the assembler call these in place of the C library's.
extern "C" void* ascref_cc_memmove(void* to, const void* from, size_t size) {
  return ascref::driver::copy(to, from, size);
}

extern "C" void* ascref_cc_memset(void* to, int byte, size_t size) {
  return ascref::driver::fill(to, byte, size);
}
