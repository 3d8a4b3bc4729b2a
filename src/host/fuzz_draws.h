// The fuzz kit's lengths and scores: drawn from a fuzzer's bytes, and turned back into bytes.
#pragma once

#include <string>
#include <vector>

#include "ascref/fuzz.h"
#include "kernels/sort/records.h"

namespace ascref {

// A length, or one score of an array.
struct Choice {
  uint32_t draw;     // the number of the call that drew it
  ascref_type type;  // none for a length
  uint32_t value;
  uint32_t least;
  uint32_t most;

  bool is_length() const { return type == ASCREF_TYPE_NONE; }
};

using Choices = std::vector<Choice>;

// The draws of one run.
class Draws {
 public:
  // What is drawn goes into `log`. With a `script`, each draw gives what that has for it, as far
  // as that fits, and otherwise its least value.
  explicit Draws(Choices* log = nullptr, const Choices* script = nullptr)
      : log_(log), script_(script) {}

  uint32_t length(ascref_fuzz& fuzz, uint32_t least, uint32_t most);
  // Each score fills its whole record.
  void scores(ascref_fuzz& fuzz, const Layout& layout, uint32_t flags, uint8_t* data,
              uint32_t count);

 private:
  uint32_t settle(Choice choice, size_t position);

  Choices* log_;
  const Choices* script_;
  uint32_t count_ = 0;
};

inline bool is_fuzzed_type(ascref_type type) { return type == ASCREF_F32 || type == ASCREF_F16; }
uint32_t bits_of_one(const TypeInfo& type);

std::vector<uint8_t> bytes_that_draw(const Choices& choices);

// To follow a colon: a few scores on the same line, or many on lines of their own.
std::string show_scores(const Layout& layout, const uint8_t* data, size_t count);
// A line or more for each draw.
std::string describe(const Choices& choices);

}  // namespace ascref
