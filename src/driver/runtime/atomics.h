// Defines the functions that the compiler calls in place of the atomic operations on one type.
#pragma once

#define ASCREF_ATOMIC_UPDATE(bits, T, operation, built_in)                                     \
  extern "C" T __tsan_atomic##bits##_##operation(volatile T* object, T value, int /*order*/) { \
    return built_in(object, value, __ATOMIC_SEQ_CST);                                          \
  }

#define ASCREF_ATOMIC_COMPARE(bits, T, strength)                                         \
  extern "C" int __tsan_atomic##bits##_compare_exchange_##strength(                      \
      volatile T* object, T* expected, T value, int /*success*/, int /*failure*/) {      \
    return __atomic_compare_exchange_n(object, expected, value, false, __ATOMIC_SEQ_CST, \
                                       __ATOMIC_SEQ_CST);                                \
  }

#define ASCREF_ATOMIC_HOOKS(bits, T)                                                               \
  extern "C" T __tsan_atomic##bits##_load(const volatile T* object, int /*order*/) {               \
    return __atomic_load_n(object, __ATOMIC_SEQ_CST);                                              \
  }                                                                                                \
  extern "C" void __tsan_atomic##bits##_store(volatile T* object, T value, int /*order*/) {        \
    __atomic_store_n(object, value, __ATOMIC_SEQ_CST);                                             \
  }                                                                                                \
  ASCREF_ATOMIC_UPDATE(bits, T, exchange, __atomic_exchange_n)                                     \
  ASCREF_ATOMIC_UPDATE(bits, T, fetch_add, __atomic_fetch_add)                                     \
  ASCREF_ATOMIC_UPDATE(bits, T, fetch_sub, __atomic_fetch_sub)                                     \
  ASCREF_ATOMIC_UPDATE(bits, T, fetch_and, __atomic_fetch_and)                                     \
  ASCREF_ATOMIC_UPDATE(bits, T, fetch_or, __atomic_fetch_or)                                       \
  ASCREF_ATOMIC_UPDATE(bits, T, fetch_xor, __atomic_fetch_xor)                                     \
  ASCREF_ATOMIC_UPDATE(bits, T, fetch_nand, __atomic_fetch_nand)                                   \
  ASCREF_ATOMIC_COMPARE(bits, T, strong)                                                           \
  ASCREF_ATOMIC_COMPARE(bits, T, weak)                                                             \
  extern "C" T __tsan_atomic##bits##_compare_exchange_val(volatile T* object, T expected, T value, \
                                                          int success, int failure) {              \
    __tsan_atomic##bits##_compare_exchange_strong(object, &expected, value, success, failure);     \
    return expected;                                                                               \
  }
