// Shields arithmetic from a caller that flushes subnormals, rounds another way or traps.
#pragma once

#include <cfenv>
#include <cstdint>

namespace ascref {

// The whole environment, with that of long double. It costs some hundred cycles.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&saved_); }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
  std::fenv_t saved_{};
};

#if defined(__x86_64__) || defined(__aarch64__)

// The mode of float and double alone. It writes the register only if it has to.
class DefaultFloatMode {
 public:
  DefaultFloatMode() : saved_(read()) {
    if ((saved_ & ~kFlags) != kDefault) write(kDefault);
  }
  ~DefaultFloatMode() {
    if (read() != saved_) write(saved_);
  }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

 private:
#ifdef __x86_64__
  using Word = uint32_t;
  static constexpr Word kDefault = 0x1F80;
  static constexpr Word kFlags = 0x3F;
  static Word read() {
    Word word = 0;
    asm volatile("stmxcsr %0" : "=m"(word) : : "memory");
    return word;
  }
  static void write(Word word) { asm volatile("ldmxcsr %0" : : "m"(word) : "memory"); }
#else
  using Word = uint64_t;
  static constexpr Word kDefault = 0;
  static constexpr Word kFlags = 0;
  static Word read() {
    Word word = 0;
    asm volatile("mrs %0, fpcr" : "=r"(word) : : "memory");
    return word;
  }
  static void write(Word word) { asm volatile("msr fpcr, %0" : : "r"(word) : "memory"); }
#endif

  Word saved_;
};

#else
using DefaultFloatMode = DefaultFloatEnvironment;
#endif

}  // namespace ascref
