// Runs a call once on each chip, and prints what became of it. page.py writes the calls.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "fronts.h"

using namespace AscendC;

constexpr const char* kChips[] = {"950", "a2", "310p", "kirin"};
constexpr uint32_t kRoom = 4096;  // bytes, for each operand

inline auto* const global_memory = static_cast<uint8_t*>(ascref_gm_alloc(16 * kRoom));

template <class T>
LocalTensor<T> local(uint32_t place) {
  return LocalTensor<T>(TPosition::VECCALC, place * kRoom, kRoom / sizeof(T));
}

template <class T>
T* pointer(uint32_t place) {
  return reinterpret_cast<T*>(ascref_current_address(place * kRoom));
}

template <class T>
GlobalTensor<T> global() {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<T*>(global_memory));
  return tensor;
}

inline Reg::MaskReg empty_mask() {
  Reg::MaskReg mask;
  *mask.value = {};
  return mask;
}

template <class Body>
void call_body(const Body* body) {
  (*body)();
}

template <class Body>
void in_thread(const Body& body) {
  asc_vf_call<call_body<Body>>(dim3(1), &body);
}

// What the probes name. Every byte of memory is 0.
struct Operands {
  LocalTensor<half> a = local<half>(0), b = local<half>(1), c = local<half>(2), d = local<half>(3);
  LocalTensor<float> floats = local<float>(4);
  LocalTensor<int32_t> ints = local<int32_t>(5);
  LocalTensor<uint32_t> indices = local<uint32_t>(6);
  LocalTensor<uint8_t> tmp = LocalTensor<uint8_t>(TPosition::VECCALC, 12 * kRoom, 4 * kRoom);
  GlobalTensor<half> far = global<half>();
  GlobalTensor<int32_t> far_ints = global<int32_t>();
  int32_t* word = far_ints.GetPhyAddr(0);
  half* rows[8] = {pointer<half>(8), pointer<half>(9), pointer<half>(8), pointer<half>(9),
                   pointer<half>(8), pointer<half>(9), pointer<half>(8), pointer<half>(9)};
  ascref_reg registers[6] = {};
  Reg::RegTensor<half> x, y;
  Reg::RegTensor<float> reals;
  Reg::RegTensor<int32_t> low, high;
  Reg::RegTensor<uint16_t> counts;
  Reg::MaskReg none = empty_mask(), other;
  Reg::UnalignReg link;
  uint16_t count = 0;
  uint32_t shape[2] = {1, 32};
  ascref_detail::Site site{__FILE__, __LINE__};
};

// Stands for any argument of the C API that is no operand.
struct Number {
  template <class T>
  operator T() const {
    static uint64_t result[8];
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<T>(result);
    } else if constexpr (std::is_scalar_v<T> || !std::is_default_constructible_v<T>) {
      return static_cast<T>(value);
    } else {
      return T{};
    }
  }

  int64_t value;
};

// Ordered so that the best outcome of several tries is the greatest.
enum Outcome { kRefused, kNotOnChip, kUnsupported, kRan };

struct Try {
  void (*call)(const Try&);
  ascref_type type;
  Number number;
  Outcome outcome = kRan;
};

inline void note(const ascref_diagnostic* found, void* user) {
  Outcome& outcome = static_cast<Try*>(user)->outcome;
  if (found->rule == ASCREF_RULE_UNSUPPORTED_ON_CHIP) outcome = kNotOnChip;
  if (found->severity != ASCREF_SEVERITY_ERROR || outcome != kRan) return;
  outcome = found->rule == ASCREF_RULE_UNSUPPORTED ? kUnsupported : kRefused;
  std::fprintf(stderr, "refused %s: %s\n", found->call, found->message);
}

inline ascref_core* core_of(size_t chip) {
  static ascref_core* cores[std::size(kChips)];
  char options[96];
  std::snprintf(options, sizeof options, "chip=%s,ub_bytes=%u,on_error=continue", kChips[chip],
                24 * kRoom);
  if (cores[chip] == nullptr && ascref_core_create(options, &cores[chip], nullptr, 0) != ASCREF_OK)
    std::abort();
  return cores[chip];
}

inline Outcome run(size_t chip, Try attempt) {
  const ascref_kernel kernel = [](ascref_core* /*block*/, void* user) {
    std::memset(pointer<void>(0), 0, 16 * kRoom);
    std::memset(global_memory, 0, 16 * kRoom);
    static_cast<Try*>(user)->call(*static_cast<Try*>(user));
  };
  ascref_core_set_handler(core_of(chip), note, &attempt);
  ascref_launch(core_of(chip), nullptr, 1, kernel, &attempt);
  ascref_diagnostic_clear(core_of(chip));
  return attempt.outcome;
}

inline void print_cell(const char* name, size_t chip, int64_t value) {
  std::fprintf(stderr, "cell %s %zu %lld\n", name, chip, static_cast<long long>(value));
}

inline void probe(const char* name, void (*call)(const Try&)) {
  for (size_t chip = 0; chip < std::size(kChips); ++chip)
    print_cell(name, chip, run(chip, {call, ASCREF_F16, {0}}));
}

// A form of the C API, with each usual type and number until one pair runs.
inline void probe_form(const char* name, void (*call)(const Try&)) {
  for (size_t chip = 0; chip < 2; ++chip) {
    Outcome best = kRefused;
    for (const int64_t number : {1, 32, 256, 2, 0, int{VV_ALL}}) {
      for (const ascref_type type : {ASCREF_F16, ASCREF_I32, ASCREF_U32, ASCREF_U16, ASCREF_U8}) {
        const Outcome outcome = best != kRan ? run(chip, {call, type, {number}}) : kRan;
        if (outcome > best) best = outcome;
      }
    }
    print_cell(name, chip, best);
  }
}

// For each row of the vector table, a bit for each type of source that it takes.
inline void print_vector_table() {
  for (ascref_vector_opcode opcode = 0; opcode < ASCREF_VECTOR_OPCODE_LIMIT; ++opcode) {
    const ascref_vector_info* row = ascref_vector_describe(opcode);
    for (int32_t chip = 0; row != nullptr && row->name != nullptr && chip < 4; ++chip) {
      uint32_t types = 0;
      for (ascref_type type = 1; type < 32; ++type) {
        for (ascref_type to = 1; to < 32; ++to) {
          const uint32_t modes = ascref_vector_modes(opcode, chip, ASCREF_DIALECT_ASCENDC, type, to,
                                                     ASCREF_LANES_COUNT);
          types |= (modes != 0 ? 1U : 0U) << type;
        }
      }
      std::fprintf(stderr, "types %s %d %u\n", row->name, chip, types);
    }
  }
}
