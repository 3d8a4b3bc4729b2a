// Preprocessed text as tokens, and edits to them that leave every token on its line.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ascref::driver {

// The position of a token. Any position outside the text, kNone among them, holds an empty token.
using Index = std::ptrdiff_t;
inline constexpr Index kNone = -1;

// Its message starts with the user's file and line.
struct SourceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Source {
 public:
  Source(std::string_view text, bool is_cpp);

  bool is_cpp() const { return is_cpp_; }
  Index size() const { return static_cast<Index>(tokens_.size()); }
  std::string_view operator[](Index at) const;
  bool is_any(Index at, std::initializer_list<std::string_view> words) const;
  bool is_name(Index at) const;  // a keyword is a name too

  Index find(Index begin, Index end, std::string_view word) const;  // or kNone

  // Where each of the vendor's qualifiers stands, and each `<<` that a `<` follows.
  const std::vector<Index>& marks() const { return marks_; }

  // The other end of a round, square or curly bracket.
  Index partner(Index at) const { return token(at).partner; }
  // The opening bracket of the innermost pair around a token.
  Index enclosing(Index at) const { return token(at).enclosing; }
  // The other end of a list of template arguments, if this `<` or `>` can be one end.
  Index angle_partner(Index at) const;

  // The neighbour of a token, or of the bracketed group that it opens or closes.
  Index after(Index at) const { return std::max(at, partner(at)) + 1; }
  Index before(Index at) const {
    return (partner(at) != kNone ? std::min(at, partner(at)) : at) - 1;
  }

  // The `,` or `;` that ends the list item at `begin`, or else the bracket that ends the list.
  Index item_end(Index begin) const;

  // The tokens as they stand now, on one line.
  std::string spell(Index begin, Index end) const;

  void replace(Index at, std::string text) { edits_[at].text = std::move(text); }
  void erase(Index begin, Index end);
  void insert_before(Index at, const std::string& text) { edits_[at].before += text; }
  void insert_after(Index at, const std::string& text) { edits_[at].after += text; }
  std::string edited() const;

  [[noreturn]] void fail(Index at, const std::string& message) const;

 private:
  struct Token {
    const char* begin = "";
    size_t size = 0;
    Index partner = kNone;
    Index enclosing = kNone;
  };
  struct Edit {
    std::string before;
    std::optional<std::string> text;
    std::string after;
  };

  const Token& token(Index at) const;
  std::string edited(Index at) const;

  std::string_view text_;
  bool is_cpp_;
  std::vector<Token> tokens_;
  std::vector<Index> marks_;
  std::map<Index, Edit> edits_;
};

// The qualifiers that the driver keeps through preprocessing, and then takes out.
inline constexpr std::string_view kQualifiers[] = {
    "__global__",  "__ubuf__",       "__vector__",  "__cube__",        "__mix__",
    "__simd_vf__", "__loop_round__", "__simt_vf__", "__simt_callee__", "__launch_bounds__"};

}  // namespace ascref::driver
