#include "host/fuzz_draws.h"

#include <algorithm>
#include <cstddef>

#include "report/text.h"

namespace ascref {
namespace {

// A score starts with a byte: its sign in bit 0, and above that one of these or a special
// magnitude.
constexpr uint32_t kAnyMagnitude = 9;
constexpr uint32_t kSameAgain = 13;

std::array<uint64_t, kAnyMagnitude> special_magnitudes(const TypeInfo& type) {
  const uint64_t step = uint64_t{1} << type.fraction_bits;
  const uint64_t one = bits_of_one(type);
  return {0,
          1,
          step - 1,
          one,
          one + step,
          type.infinity() - 1,
          type.infinity(),
          type.infinity() + 1,
          type.sign_bit() - 1};
}

uint32_t draw_byte(ascref_fuzz& fuzz) {
  fuzz.state = fuzz.state * 6364136223846793005U + 1442695040888963407U;
  if (fuzz.size == 0) return static_cast<uint32_t>(fuzz.state >> 56);
  --fuzz.size;
  fuzz.state += *fuzz.data;
  return *fuzz.data++;
}

uint32_t draw_word(ascref_fuzz& fuzz) {
  uint32_t word = 0;
  for (int i = 0; i < 4; ++i) word = word << 8 | draw_byte(fuzz);
  return word;
}

uint32_t draw_score(ascref_fuzz& fuzz, const TypeInfo& type, uint32_t flags, uint32_t previous) {
  const uint32_t choice = draw_byte(fuzz);
  const uint32_t kind = choice / 2 % 16;
  if (kind >= kSameAgain) return previous;
  uint64_t magnitude =
      kind < kAnyMagnitude ? special_magnitudes(type)[kind] : draw_word(fuzz) % type.infinity();
  const uint32_t needed = magnitude > type.infinity() ? ASCREF_FUZZ_NANS : ASCREF_FUZZ_INFINITIES;
  if (magnitude >= type.infinity() && (flags & needed) == 0) magnitude = bits_of_one(type);
  return static_cast<uint32_t>((choice % 2 != 0 ? type.sign_bit() : 0) | magnitude);
}

void add_word(std::vector<uint8_t>& bytes, uint32_t word) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<uint8_t>(word >> shift));
}

}  // namespace

uint32_t bits_of_one(const TypeInfo& type) {
  return static_cast<uint32_t>(type.infinity() / 2 - (uint64_t{1} << type.fraction_bits) / 2);
}

uint32_t Draws::settle(Choice choice, size_t position) {
  if (script_ != nullptr) {
    const auto wanted = std::partition_point(
        script_->begin(), script_->end(), [&](const Choice& other) { return other.draw < count_; });
    const bool is_given = position < static_cast<size_t>(script_->end() - wanted);
    const Choice* given = is_given ? &*wanted + position : nullptr;
    const bool fits = given != nullptr && given->draw == count_ && given->type == choice.type;
    choice.value = std::clamp(fits ? given->value : 0, choice.least, choice.most);
  }
  choice.draw = count_;
  if (log_ != nullptr) log_->push_back(choice);
  return choice.value;
}

uint32_t Draws::length(ascref_fuzz& fuzz, uint32_t least, uint32_t most) {
  uint32_t value = least;
  if (most > least) {
    const uint32_t choice = draw_byte(fuzz) % 8;
    const int64_t any = least + draw_word(fuzz) % (int64_t{most} - least + 1);
    const int64_t group = any / 32 * 32;
    const int64_t lengths[] = {
        any, any, group - 1, group, group + 1, least + any % 3, most - any % 3, least + any % 64};
    value = static_cast<uint32_t>(std::clamp<int64_t>(lengths[choice], least, most));
  }
  value = settle({0, ASCREF_TYPE_NONE, value, least, std::max(least, most)}, 0);
  ++count_;
  return value;
}

void Draws::scores(ascref_fuzz& fuzz, const Layout& layout, uint32_t flags, uint8_t* data,
                   uint32_t count) {
  uint32_t score = 0;
  for (size_t i = 0; i < count; ++i) {
    score = draw_score(fuzz, type_info(layout.type), flags, score);
    store_bits(data + i * layout.stride, layout.stride,
               settle({0, layout.type, score, 0, UINT32_MAX}, i));
  }
  ++count_;
}

std::vector<uint8_t> bytes_that_draw(const Choices& choices) {
  std::vector<uint8_t> bytes;
  for (const Choice& choice : choices) {
    if (choice.is_length()) {
      if (choice.most == choice.least) continue;
      bytes.push_back(0);
      add_word(bytes, choice.value - choice.least);
      continue;
    }
    const TypeInfo& type = type_info(choice.type);
    const auto magnitude = static_cast<uint32_t>(choice.value & (type.sign_bit() - 1));
    const auto specials = special_magnitudes(type);
    const auto kind = std::find(specials.begin(), specials.end(), magnitude) - specials.begin();
    bytes.push_back(static_cast<uint8_t>(2 * kind + (choice.value != magnitude ? 1 : 0)));
    if (kind == kAnyMagnitude) add_word(bytes, magnitude);
  }
  return bytes;
}

std::string show_scores(const Layout& layout, const uint8_t* data, size_t count) {
  constexpr size_t kInALine = 8;
  constexpr size_t kMostShown = 256;
  std::string text;
  for (size_t i = 0; i < std::min(count, kMostShown); ++i) {
    if (i % kInALine == 0 && count > kInALine) text += format("\n    [%zu]", i);
    text += ' ' + show_number(layout.type, layout.score(data, i), kExactDigits);
  }
  if (count > kMostShown) text += format("\n    and %zu more", count - kMostShown);
  return text;
}

std::string describe(const Choices& choices) {
  std::string text;
  for (auto first = choices.begin(); first != choices.end();) {
    const auto last = std::find_if(first, choices.end(),
                                   [&](const Choice& next) { return next.draw != first->draw; });
    if (first->is_length()) {
      text += format("  length %u, of %u to %u\n", first->value, first->least, first->most);
    } else {
      const auto count = static_cast<size_t>(last - first);
      const Layout values{first->type, sizeof(Choice), offsetof(Choice, value)};
      text +=
          format("  %zu %s score%s:", count, type_info(first->type).name, count == 1 ? "" : "s") +
          show_scores(values, reinterpret_cast<const uint8_t*>(&*first), count) + '\n';
    }
    first = last;
  }
  return text;
}

}  // namespace ascref
