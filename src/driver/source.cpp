#include "driver/source.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace ascref::driver {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || c == '_' || (c >= 'A' && c <= 'Z') || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

// Finds tokens. Directives and comments lie between them, like blanks.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

  // Empty at the end of the text.
  std::string_view next() {
    skip_blanks();
    const char* const begin = at_;
    if (at_ != end_) skip_token();
    return {begin, static_cast<size_t>(at_ - begin)};
  }

 private:
  char peek(std::ptrdiff_t ahead) const { return end_ - at_ > ahead ? at_[ahead] : '\0'; }

  void skip_past(std::string_view closing) {
    at_ = std::search(at_, end_, closing.begin(), closing.end());
    if (at_ != end_) at_ += closing.size();
  }

  void skip_blanks() {
    while (at_ != end_) {
      if (*at_ == ' ' || (*at_ >= '\t' && *at_ <= '\r')) {
        ++at_;
      } else if (*at_ == '#' || (*at_ == '/' && peek(1) == '/')) {
        skip_past("\n");
      } else if (*at_ == '/' && peek(1) == '*') {
        at_ += 2;
        skip_past("*/");
      } else {
        return;
      }
    }
  }

  void skip_token() {
    if (is_letter(*at_)) return skip_name();
    if (is_digit(*at_)) return skip_number();
    if (*at_ == '"' || *at_ == '\'') return skip_quoted();
    const char first = *at_++;
    const char second = peek(0);
    if (first == '.' && second == '.' && peek(1) == '.') {
      at_ += 2;
    } else if ((second == first && (first == ':' || first == '<' || first == '&')) ||
               (second == '=' && (first == '<' || first == '>' || first == '=')) ||
               (second == '>' && first == '-')) {
      ++at_;
    }
  }

  void skip_name() {
    const char* const begin = at_;
    while (at_ != end_ && (is_letter(*at_) || is_digit(*at_))) ++at_;
    if (peek(0) != '"') return;
    const std::string_view prefix(begin, static_cast<size_t>(at_ - begin));
    if (prefix != "R" && prefix != "LR" && prefix != "uR" && prefix != "UR" && prefix != "u8R")
      return;
    const char* const delimiter = at_ + 1;
    at_ = std::find(delimiter, end_, '(');
    skip_past(")" + std::string(delimiter, at_) + "\"");
  }

  void skip_number() {
    const auto is_part = [](char c) { return is_letter(c) || is_digit(c); };
    while (is_part(peek(0)) || peek(0) == '.' || (peek(0) == '\'' && is_part(peek(1)))) ++at_;
  }

  void skip_quoted() {
    const char quote = *at_++;
    while (at_ != end_ && *at_ != '\n') {
      const char c = *at_++;
      if (c == quote) return;
      if (c == '\\' && at_ != end_) ++at_;
    }
  }

  const char* at_;
  const char* end_;
};

bool closes(char opening, char closing) {
  return (opening == '(' && closing == ')') || (opening == '[' && closing == ']') ||
         (opening == '{' && closing == '}');
}

// The name in a line marker, which escapes as a string literal does.
std::string unquote(std::string_view text) {
  std::string name;
  for (size_t i = 0; i < text.size() && text[i] != '"'; ++i) {
    if (text[i] != '\\' || ++i == text.size()) {
      name += text[std::min(i, text.size() - 1)];
    } else if (is_digit(text[i])) {
      name += static_cast<char>(std::strtol(std::string(text.substr(i, 3)).c_str(), nullptr, 8));
      i += 2;
    } else {
      name += text[i];
    }
  }
  return name;
}

}  // namespace

Source::Source(std::string_view text, bool is_cpp) : text_(text), is_cpp_(is_cpp) {
  tokens_.reserve(text.size() / 4);
  Scanner scanner(text);
  Index open = kNone;
  for (Index at = 0;; ++at) {
    const std::string_view word = scanner.next();
    Token found{word.data(), word.size(), kNone, open};
    if (found.size == 0) return;
    const char first = *found.begin;
    if (first == '(' || first == '[' || first == '{') {
      open = at;
    } else if ((first == ')' || first == ']' || first == '}') &&
               closes(*token(open).begin, first)) {
      tokens_[open].partner = at;
      found.partner = open;
      found.enclosing = open = tokens_[open].enclosing;
    } else if (first == '<' && (*this)[at - 1] == "<<") {
      marks_.push_back(at - 1);
    } else if (first == '_' && found.begin[found.size - 1] == '_' &&
               std::count(std::begin(kQualifiers), std::end(kQualifiers), word) != 0) {
      marks_.push_back(at);
    }
    tokens_.push_back(found);
  }
}

const Source::Token& Source::token(Index at) const {
  static const Token kEmpty;
  return at >= 0 && at < size() ? tokens_[at] : kEmpty;
}

std::string_view Source::operator[](Index at) const { return {token(at).begin, token(at).size}; }

bool Source::is_any(Index at, std::initializer_list<std::string_view> words) const {
  return std::find(words.begin(), words.end(), (*this)[at]) != words.end();
}

bool Source::is_name(Index at) const {
  return is_letter(*token(at).begin) && (*this)[at].back() != '"';
}

Index Source::find(Index begin, Index end, std::string_view word) const {
  for (Index at = begin; at < end; ++at) {
    if ((*this)[at] == word) return at;
  }
  return kNone;
}

Index Source::angle_partner(Index at) const {
  if (!is_cpp_ || !is_any(at, {"<", ">"})) return kNone;
  const bool forwards = (*this)[at] == "<";
  int depth = 0;
  for (Index i = at; enclosing(i) == enclosing(at) && !is_any(i, {"", ";", "="});
       i = forwards ? after(i) : before(i)) {
    if (is_any(i, {"<", ">"})) depth += (*this)[i] == (*this)[at] ? 1 : -1;
    if (depth == 0) return is_name(std::min(i, at) - 1) ? i : kNone;
  }
  return kNone;
}

Index Source::item_end(Index begin) const {
  Index at = begin;
  while (!is_any(at, {"", ",", ";", ")", "]", "}"})) {
    const Index angle = (*this)[at] == "<" ? angle_partner(at) : kNone;
    // In `a < b, c > d` an operand follows, which it cannot after template arguments.
    const bool compares = is_name(angle + 1) || is_digit(*token(angle + 1).begin);
    at = angle != kNone && !compares ? angle + 1 : after(at);
  }
  return at;
}

std::string Source::spell(Index begin, Index end) const {
  std::string text;
  for (Index at = begin; at < end; ++at) {
    if (at != begin && token(at - 1).begin + token(at - 1).size != token(at).begin) text += ' ';
    text += edited(at);
  }
  // Only a raw string can hold one, and a copy of it would move every later line.
  if (text.find('\n') != std::string::npos) fail(begin, "a string here must be on one line");
  return text;
}

void Source::erase(Index begin, Index end) {
  for (Index at = begin; at < end; ++at) {
    const std::string_view word = (*this)[at];
    std::string blanks(word.size(), ' ');  // the compiler's columns stay right
    for (size_t i = 0; i < word.size(); ++i) {
      if (word[i] == '\n') blanks[i] = '\n';
    }
    edits_[at] = {"", std::move(blanks), ""};
  }
}

std::string Source::edited(Index at) const {
  const auto found = edits_.find(at);
  if (found == edits_.end()) return std::string((*this)[at]);
  const Edit& edit = found->second;
  return edit.before + edit.text.value_or(std::string((*this)[at])) + edit.after;
}

std::string Source::edited() const {
  std::string text;
  const char* copied = text_.data();
  for (const auto& [at, edit] : edits_) {
    const Token& old = tokens_.at(at);
    text.append(copied, old.begin).append(edited(at));
    copied = old.begin + old.size;
  }
  return text.append(copied, text_.data() + text_.size());
}

void Source::fail(Index at, const std::string& message) const {
  std::string file = "<stdin>";
  uint64_t line = 1;
  std::string_view rest = text_.substr(0, static_cast<size_t>(tokens_.at(at).begin - text_.data()));
  for (size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;
       rest.remove_prefix(end + 1)) {
    const std::string_view text = rest.substr(0, end);
    const size_t quote = text.find('"');
    if (text.substr(0, 2) == "# " && quote != std::string_view::npos && is_digit(text[2])) {
      line = std::strtoull(std::string(text.substr(2, quote)).c_str(), nullptr, 10);
      file = unquote(text.substr(quote + 1));
    } else {
      ++line;
    }
  }
  throw SourceError(file + ":" + std::to_string(line) + ": error: " + message);
}

}  // namespace ascref::driver
