// The rewriter of ascref-cc, on any text: it keeps each line where it is, refuses only with a line,
// and leaves strings and comments alone.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "driver/command_line.h"
#include "driver/rewrite.h"
#include "targets.h"

namespace {

using namespace ascref::driver;

// clang-format off
constexpr std::string_view kPieces[] = {
    "__ubuf__ float a[8]", "__ubuf__ ", "__global__ void k(int a)", "__global__ ", "__mix__(1, 2)",
    "k<<<1>>>(a)", "<<<", ">>>", "<<<1, 0>>>(", "extern __ubuf__ T a[];", "void f() {", "{", "}", "(",
    ")", "[", "]", "<", ">", ",", ";", ";", "=", "*", "&", "::", ".", "...", " a ", " k ", "0", "{0}",
    " static ", " struct ", " namespace ", " for ", " template ", " operator", "alignas(8)",
    "[[a]]", "\n", "\n# 7 \"f\\101\" 3\n", "\"", "'", "R\"x(\n)x\"", "/*", "*/", "1'0",
    "__simd_vf__ ", " for (int a = 0;;)", "__loop_round__(1)",
};
// clang-format on

// A byte stands for a piece of a kernel, or says that the next stands for itself.
std::string spell(const uint8_t* data, size_t size) {
  std::string text;
  for (size_t i = 0; i < size; ++i) {
    if (data[i] < 16 && i + 1 < size) {
      text += static_cast<char>(data[++i]);
    } else {
      text += kPieces[data[i] % std::size(kPieces)];
    }
  }
  return text;
}

void require(bool holds, const char* what, const std::string& text) {
  if (holds) return;
  std::fprintf(stderr, "%s, for this text:\n%s\n", what, text.c_str());
  std::abort();
}

auto count_lines(const std::string& text) { return std::count(text.begin(), text.end(), '\n'); }

void check_any_text(const std::string& text, bool is_cpp) {
  try {
    const std::string rewritten = rewrite(text, is_cpp, true);
    require(count_lines(rewritten) == count_lines(text), "lines have moved", text);
    if (text.find("__") == std::string::npos && text.find("<<") == std::string::npos)
      require(rewritten == text, "plain code has changed", text);
  } catch (const SourceError& error) {
    require(std::string_view(error.what()).find(": error: ") != std::string_view::npos,
            "a refusal names no line", text);
  }
}

void check_quoted(const std::string& text, bool is_cpp) {
  std::string escaped;
  std::string comment;
  for (const char c : text) {
    escaped += c == '\n' ? "\\n" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    if (c != '/') comment += c;
  }
  std::string inert = "/*" + comment + "*/ \"" + escaped + "\"";
  if (text.find(")end\"") == std::string::npos) inert += " R\"end(" + text + ")end\"";
  const std::string program = "__global__ void k(char* s); void f() { k<<<1>>>(" + inert + "); }";
  const std::string rewritten = rewrite(program, is_cpp);
  const size_t kept = rewritten.rfind(inert);
  require(kept != std::string::npos, "a string or a comment has changed", program);
  require(rewritten.find("<<<") >= rewritten.find(inert), "a launch is left", program);
}

// Quoting words and splitting them again gives the same words.
void check_response_file(const std::string& text) {
  const Words words = split_response(text);
  std::string quoted;
  for (const std::string& word : words) {
    quoted += " '";
    for (const char c : word) quoted += std::string{'\\', c};
    quoted += "'";
  }
  require(split_response(quoted) == words, "a response file reads differently", text);
}

}  // namespace

void fuzz_rewriter(const uint8_t* data, size_t size) {
  const std::string text = spell(data, size);
  for (const bool is_cpp : {false, true}) {
    check_any_text(text, is_cpp);
    check_any_text("__global__ void k(int a) {" + text + ";}", is_cpp);
    check_any_text("__global__ void k(" + text + ") {}", is_cpp);
    check_any_text("__simt_vf__ __launch_bounds__(" + text + ") void f() {}", is_cpp);
    check_any_text("__simt_callee__ void f() { asc_any(a); do if (a) " + text + "; }", is_cpp);
    check_quoted(text, is_cpp);
  }
  check_response_file(text);
}
