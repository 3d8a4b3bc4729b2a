// Replaces the global allocator, to count allocations and to fail each in turn.
#include <cstdlib>
#include <initializer_list>
#include <new>

#include "suite.h"

extern "C" {
#include "seeded.h"
#include "targets.h"
}

namespace {

long allocations, live;
long failing = -1;  // how many succeed before one fails

void* allocate(size_t size, size_t alignment) {
  void* memory = nullptr;
  if (failing-- == 0 || posix_memalign(&memory, alignment, size) != 0) return nullptr;
  ++allocations;
  ++live;
  return memory;
}

void release(void* memory) {
  live -= memory != nullptr ? 1 : 0;
  free(memory);
}

long failures;

// Fails the first allocation, then the second, until the call needs no more.
template <class Attempt>
ascref_status through_failures(const Attempt& attempt) {
  for (long allowed = 0;; ++allowed, ++failures) {
    failing = allowed;
    const ascref_status status = attempt();
    const bool failed = failing < 0;
    failing = -1;
    assert_int_equal(status == ASCREF_NO_MEMORY, failed);
    if (!failed) return status;
  }
}

}  // namespace

void* operator new(size_t size) {
  void* memory = allocate(size, 16);
  return memory != nullptr ? memory : throw std::bad_alloc();
}
void* operator new[](size_t size) { return operator new(size); }
void* operator new(size_t size, std::align_val_t alignment,
                   const std::nothrow_t& /*tag*/) noexcept {
  return allocate(size, static_cast<size_t>(alignment));
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete[](void* memory) noexcept { release(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { release(memory); }
void operator delete[](void* memory, size_t /*size*/) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { release(memory); }

// The rig then shows that the failed attempts changed nothing.
TEST(any_call_survives_each_failed_allocation) {
  // The first report of a process makes the table of symbols, which stays.
  ascref_pipe_barrier(ascref_current_core(), nullptr, ASCREF_PIPE_S);
  EXPECT(BAD_ARGUMENT, "");
  rig_driver = [](subject* on, const step* s, int64_t* out) {
    return through_failures([&] {
      const long before = live;
      const ascref_status status = drive(on, s, out);
      // A table may have grown, or a cube space been mapped, and the core keeps those.
      if (status == ASCREF_NO_MEMORY && live > before + 1)
        fail_msg("%s keeps %ld allocations", operation_of(s->op)->name, live - before);
      return status;
    });
  };
  run_seeded(fuzz_constraints, 2000);
  run_seeded(fuzz_sequences, 60);
  rig_driver = drive;
  assert_true(failures > 10000);
}

// A core that has run before has room in its tables already.
TEST(so_does_a_call_on_a_new_core) {
  rig_driver = [](subject* on, const step* s, int64_t* out) {
    return through_failures([&] { return drive(on, s, out); });
  };
  const auto on_a_new_core = [](const uint8_t* data, size_t size) {
    rig_forget_all();
    fuzz_constraints(data, size);
  };
  for (const step_op* op = all_operations; op != all_operations + operation_count; ++op) {
    if ((operation_of(*op)->roles & MANAGES) != 0) run_seeded_on(on_a_new_core, *op, 4);
  }
  rig* r = (rig_forget_all(), rig_for({}));
  step queue = {OP_POOL_QUEUE};
  queue.pool_queue.size = 32;
  queue.pool_queue.position = ASCREF_VECIN;
  queue.pool_queue.count = queue.pool_queue.depth = 5;
  for (const step& s : {step{OP_POOL_OPEN}, queue, step{OP_QUEUE_ALLOC}})
    assert_false(rig_run(r, &s).refused);
  rig_driver = drive;
}

static void wait_for_all(ascref_core* block, void* out_of_memory) {
  while (ascref_block_barrier(block, nullptr) == ASCREF_NO_MEMORY)
    *static_cast<bool*>(out_of_memory) = true;
}

TEST(cores_and_launches_survive_too_and_leak_nothing) {
  const long before = live;
  ascref_core* core = nullptr;
  assert_int_equal(through_failures([&] {
                     return ascref_core_create("chip=910b,nan-key=warning", &core, nullptr, 0);
                   }),
                   ASCREF_OK);
  assert_int_equal(through_failures([&] {
                     bool out_of_memory = false;
                     const ascref_status status =
                         ascref_launch(core, nullptr, 3, wait_for_all, &out_of_memory);
                     return out_of_memory ? ascref_status{ASCREF_NO_MEMORY} : status;
                   }),
                   ASCREF_OK);
  assert_int_equal(ascref_diagnostic_count(core), 0);
  ascref_core_destroy(core);
  assert_int_equal(live, before);
}

TEST(global_memory_is_null_when_there_is_none) {
  void* memory = nullptr;
  through_failures(
      [&] { return (memory = ascref_gm_alloc(64)) != nullptr ? ASCREF_OK : ASCREF_NO_MEMORY; });
  assert_int_equal(ascref_gm_free(ascref_current_core(), nullptr, memory), ASCREF_OK);
  assert_null(ascref_gm_alloc(UINT64_MAX));
}

TEST(an_instruction_that_reports_nothing_allocates_nothing) {
  rig_driver = [](subject* on, const step* s, int64_t* out) {
    const long before = allocations;
    const ascref_status status = drive(on, s, out);
    if (!(operation_of(s->op)->roles & ALLOCATES) && ascref_diagnostic_count(on->core) == 0 &&
        allocations != before)
      fail_msg("%s allocates", operation_of(s->op)->name);
    return status;
  };
  run_seeded(fuzz_results, 1000);
  run_seeded(fuzz_sequences, 200);
  rig_driver = drive;
}

TEST(bad_calls_take_bounded_memory) {
  ascref_core* core = ascref_current_core();
  long at_the_cap = 0;
  for (int i = 1; i <= 100000; ++i) {
    ascref_pipe_barrier(core, nullptr, ASCREF_PIPE_S);
    if (i == ASCREF_MAX_KEPT_DIAGNOSTICS) at_the_cap = live;
  }
  assert_int_equal(live, at_the_cap);
  assert_int_equal(ascref_diagnostic_count(core), ASCREF_MAX_KEPT_DIAGNOSTICS);
  assert_int_equal(core_info().dropped_diagnostics, 100000 - ASCREF_MAX_KEPT_DIAGNOSTICS);
  ascref_diagnostic_clear(core);
}
