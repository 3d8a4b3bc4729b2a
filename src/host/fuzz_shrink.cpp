#include "host/fuzz_shrink.h"

#include <algorithm>
#include <tuple>

namespace ascref {
namespace {

// The simplest first.
std::array<uint32_t, 5> simple_scores(ascref_type type) {
  const TypeInfo& info = type_info(type);
  const auto minus = static_cast<uint32_t>(info.sign_bit());
  const uint32_t one = bits_of_one(info);
  const uint32_t two = one + (1U << info.fraction_bits);
  return {0, one, minus | one, two, minus | two};
}

size_t rank_of(const Choice& score) {
  const auto simple = simple_scores(score.type);
  return static_cast<size_t>(std::find(simple.begin(), simple.end(), score.value) - simple.begin());
}

// Each step makes this smaller, so shrinking ends.
auto weight_of(const Choices& choices) {
  uint64_t lengths = 0;
  uint64_t ranks = 0;
  for (const Choice& choice : choices) {
    lengths += choice.is_length() ? choice.value : 0;
    ranks += choice.is_length() ? 0 : rank_of(choice);
  }
  return std::tuple(choices.size(), lengths, ranks);
}

class Shrinker {
 public:
  Shrinker(Choices failing, const Trial& trial, const std::function<bool()>& may_go_on)
      : best_(std::move(failing)), trial_(trial), may_go_on_(may_go_on) {}

  Choices finish() {
    for (bool has_shrunk = true; has_shrunk && may_go_on_();) {
      const auto before = weight_of(best_);
      for (size_t at = 0; at < best_.size(); ++at) shorten(at);
      for (size_t at = 0; at < best_.size(); ++at) drop_scores_of(at);
      simplify_scores();
      has_shrunk = weight_of(best_) < before;
    }
    return best_;
  }

 private:
  template <class Edit>
  bool attempt(const Edit& edit) {
    if (!may_go_on_()) return false;
    Choices script = best_;
    edit(script);
    if (!(weight_of(script) < weight_of(best_))) return false;
    std::optional<Choices> drawn = trial_(script);
    if (!drawn || !(weight_of(*drawn) < weight_of(best_))) return false;
    best_ = std::move(*drawn);
    return true;
  }

  // How far a length is above its least; 0 for anything else.
  uint32_t slack(size_t at) const {
    return at < best_.size() && best_[at].is_length() ? best_[at].value - best_[at].least : 0;
  }

  // A bug may need a certain tail, so the steps are powers of two, which keep the low bits.
  static uint32_t first_step(size_t room) {
    return room != 0 ? 1U << (31 - __builtin_clz(static_cast<uint32_t>(room))) : 0;
  }

  void shorten(size_t at) {
    if (slack(at) == 0 || attempt([&](Choices& script) { script[at].value = script[at].least; }))
      return;
    for (uint32_t step = first_step(slack(at)); step != 0; step /= 2) {
      while (slack(at) >= step && attempt([&](Choices& script) { script[at].value -= step; }))
        continue;
    }
  }

  // Takes `count` scores from position `first` out of each later array that has the length at `at`.
  static void drop(Choices& script, size_t at, uint32_t first, uint32_t count) {
    const uint32_t length = script[at].value;
    script[at].value -= count;
    for (auto array = script.begin() + static_cast<ptrdiff_t>(at); array != script.end();) {
      const auto size = std::find_if(array, script.end(),
                                     [&](const Choice& next) { return next.draw != array->draw; }) -
                        array;
      const bool has_it = !array->is_length() && size == length;
      const auto next = array - script.begin() + size - (has_it ? count : 0);
      if (has_it) script.erase(array + first, array + first + count);
      array = script.begin() + next;
    }
  }

  // Shortening cuts an array at its end, and the scores that matter may be there.
  void drop_scores_of(size_t at) {
    if (slack(at) == 0) return;
    Choices probe = best_;
    drop(probe, at, 0, 1);
    if (probe.size() == best_.size()) return;
    for (uint32_t count = first_step(slack(at)); count != 0; count /= 2) {
      for (uint32_t first = 0; slack(at) >= count && first + count < best_[at].value;) {
        if (!attempt([&](Choices& script) { drop(script, at, first, count); })) first += count;
      }
    }
  }

  void simplify_scores() {
    for (size_t count = 2 * size_t{first_step(best_.size())}; count != 0; count /= 2) {
      for (size_t first = 0; first < best_.size() && may_go_on_(); first += count) {
        for (size_t rank = 0; rank < simple_scores(ASCREF_F32).size(); ++rank) {
          const bool has_shrunk = attempt([&](Choices& script) {
            for (size_t at = first; at < std::min(first + count, script.size()); ++at) {
              Choice& choice = script[at];
              if (!choice.is_length() && rank_of(choice) > rank)
                choice.value = simple_scores(choice.type)[rank];
            }
          });
          if (has_shrunk) break;
        }
      }
    }
  }

  Choices best_;
  const Trial& trial_;
  const std::function<bool()>& may_go_on_;
};

}  // namespace

Choices shrink(Choices failing, const Trial& trial, const std::function<bool()>& may_go_on) {
  return Shrinker(std::move(failing), trial, may_go_on).finish();
}

}  // namespace ascref
