// The functions of the prelude, as calls of the library on the thread's current core.
#include <algorithm>
#include <climits>
#include <cstdlib>
#include <exception>

#include "ascref/current.h"
#include "ascref/launch.h"
#include "ascref/local.h"
#include "ascref/operator.h"
#include "ascref/reg.h"
#include "ascref/simt.h"
#include "ascref_detail/driver/prelude.h"
#include "driver/runtime/site.h"

using ascref::driver::vendor_call;

namespace {

// Under on_error=continue a kernel goes on with an array that was refused, so it gets host memory:
// as much as any UB has, which costs nothing until it is touched.
void* stand_in(void*& kept, size_t size) {
  constexpr size_t kAlignment = 4096;
  constexpr size_t kLeast = size_t{16} << 20;
  if (kept == nullptr)
    kept = std::aligned_alloc(kAlignment, (std::max(size, kLeast) / kAlignment + 1) * kAlignment);
  if (kept == nullptr) std::abort();
  return kept;
}

void* place(uint32_t flags, void** key, size_t size, size_t alignments, const volatile void* value,
            const char* name, const char* file, unsigned line) {
  ascref_local_array array{};
  array.struct_size = sizeof array;
  array.flags = flags;
  array.key = key;
  array.name = name;
  array.size = size;
  array.alignment = uint64_t{1} << (63 - __builtin_clzll(alignments));
  array.value = const_cast<const void*>(value);
  const ascref_call call = vendor_call("__ubuf__", file, line);
  void* address = nullptr;
  ascref_local_enter(ascref_current_core(), &call, &array, &address);
  if (address != nullptr) return address;
  address = stand_in(*key, size);
  if (array.value != nullptr) __builtin_memcpy(address, array.value, size);
  return address;
}

}  // namespace

void ascref_cc_launch(const char* name, const char* file, unsigned line, void (*block)(void*),
                      long blocks, long dynamic_bytes, void* /*stream*/, void* arguments) {
  const ascref_call call = vendor_call(name, file, line);
  std::exception_ptr thrown;
  auto run_block = [&](ascref_core* core) {
    if (ascref_kernel_prepare(core, &call, __builtin_dwarf_cfa(), dynamic_bytes) != ASCREF_OK)
      return;
    try {
      block(arguments);
    } catch (...) {
      thrown = std::current_exception();
    }
    if (thrown) ascref_launch_stop(core);
  };
  const ascref_launch_spec spec = {
      sizeof spec, 0, blocks,
      [](ascref_core* core, void* user) { (*static_cast<decltype(run_block)*>(user))(core); },
      &run_block};
  ascref_launch_kernel(ascref_current_core(), &call, &spec);
  if (thrown) std::rethrow_exception(thrown);
}

void ascref_cc_launch_threads(const char* name, const char* file, unsigned line,
                              void (*thread)(void*), const unsigned shapes[6], long dynamic_bytes,
                              const void* arguments, size_t argument_bytes) {
  struct Block {
    ascref_call call;
    ascref_simt_function function;
  } block = {vendor_call(name, file, line),
             {sizeof block.function,
              {shapes[3], shapes[4], shapes[5]},
              {shapes[0], shapes[1], shapes[2]},
              thread,
              arguments,
              argument_bytes}};
  const auto run_block = [](void* erased) {
    const Block& own = *static_cast<const Block*>(erased);
    ascref_core* const core = ascref_current_core();
    ascref_kernel_enter(core, &own.call, __builtin_dwarf_cfa());
    if (ascref_simt_run(core, &own.call, &own.function) != ASCREF_OK) ascref_launch_stop(core);
    ascref_kernel_leave(core);
  };
  long blocks = 0;
  if (__builtin_mul_overflow(uint64_t{shapes[0]} * shapes[1], shapes[2], &blocks))
    blocks = LONG_MAX;
  ascref_cc_launch(name, file, line, run_block, blocks, dynamic_bytes, nullptr, &block);
}

int ascref_cc_is_within_bound(long most, const char* file, unsigned line) {
  const ascref_dim3& thread = ascref_thread_index;
  if ((thread.x | thread.y | thread.z) != 0) return 1;  // the first thread asks for all
  const ascref_call call = vendor_call("__launch_bounds__", file, line);
  return ascref_simt_bound(ascref_current_core(), &call, most) == ASCREF_OK;
}

int ascref_cc_is_launched_for(int cube_cores, int vector_cores) {
  const ascref_call call = vendor_call("the kernel", nullptr, 0);
  if (cube_cores + vector_cores == 0) return 1;  // the kernel does not say
  return ascref_kernel_declare_cores(ascref_current_core(), &call, cube_cores, vector_cores) ==
         ASCREF_OK;
}

int ascref_cc_enter_kernel(void* frame, const char* name, const char* file, unsigned line) {
  const ascref_call call = vendor_call(name, file, line);
  return ascref_kernel_enter(ascref_current_core(), &call, frame);
}

void ascref_cc_leave_kernel(const int* /*entered*/) { ascref_kernel_leave(ascref_current_core()); }

int ascref_cc_enter_function(const char* name, const char* file, unsigned line) {
  const ascref_call call = vendor_call(name, file, line);
  return ascref_reg_function_begin(ascref_current_core(), &call) == ASCREF_OK;
}

void ascref_cc_leave_function(const int* entered) {
  const ascref_call call = vendor_call("__simd_vf__", nullptr, 0);
  if (*entered != 0) ascref_reg_function_end(ascref_current_core(), &call);
}

void* ascref_cc_enter_array(void** key, size_t size, size_t alignments, const volatile void* value,
                            const char* name, const char* file, unsigned line) {
  return place(0, key, size, alignments, value, name, file, line);
}

void ascref_cc_leave_array(void* const* address) {
  ascref_local_leave(ascref_current_core(), *address);
}

void* ascref_cc_static_array(void** key, size_t size, size_t alignments, const volatile void* value,
                             const char* name, const char* file, unsigned line) {
  return place(ASCREF_LOCAL_STATIC, key, size, alignments, value, name, file, line);
}

void* ascref_cc_dynamic_array(const char* name, const char* file, unsigned line) {
  static void* kept = nullptr;
  const ascref_call call = vendor_call("__ubuf__", file, line);
  void* address = nullptr;
  ascref_local_dynamic(ascref_current_core(), &call, name, &address);
  return address != nullptr ? address : stand_in(kept, 0);
}

void ascref_cc_report_index(const volatile void* array, size_t count, long index, const char* file,
                            unsigned line, const char* function) {
  ascref_call call = vendor_call("a subscript", file, line);
  call.function = function;
  ascref_local_subscript(ascref_current_core(), &call, const_cast<const void*>(array), index,
                         count);
}
